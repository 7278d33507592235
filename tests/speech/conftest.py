import pytest

from companion.language import set_language


@pytest.fixture(autouse=True)
def english_again():
    yield
    set_language("en")
