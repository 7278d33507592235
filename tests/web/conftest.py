import pytest

from tests.web.site import serving


@pytest.fixture
def site():
    with serving() as site:
        yield site
