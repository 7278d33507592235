import pytest

from tests.web.browser import CHROMIUM, DRIVER, chromium
from tests.web.site import serving


@pytest.fixture
def site():
    with serving() as site:
        yield site


@pytest.fixture(scope="session")
def one_browser():
    if not (CHROMIUM and DRIVER):
        pytest.skip("chromium and chromium-driver are not installed")
    with chromium() as browser:
        yield browser


@pytest.fixture
def browser(one_browser):
    """Phone-sized, with no cookies. A script's error or a breach of the page's policy fails the test."""
    yield one_browser
    faults = one_browser.faults
    one_browser.forget()
    assert faults == []
