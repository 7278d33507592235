import pytest

from companion.language import set_language
from tests.cli.running import runner


@pytest.fixture
def companion(capsys, monkeypatch):
    """Runs a command in this process. A fault in the program is raised, not put in one line."""
    monkeypatch.setenv("COMPANION_DEBUG", "1")
    yield runner(capsys)
    set_language("en")
