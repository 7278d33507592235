"""Debian's chromium, worked as a person would: by the words that are on the page."""

import os
import shutil
import socket
import time
from contextlib import contextmanager, suppress

from selenium import webdriver
from selenium.webdriver import Keys

from companion.language import _
from tests.hardware import waiting

CHROMIUM, DRIVER = shutil.which("chromium"), shutil.which("chromedriver")
LOCAL_NAME = f"{socket.gethostname().lower()}.local"  # unlike localhost, it is not trusted like HTTPS
SMALL_PHONE, PHONE, LAPTOP = (360, 640), (390, 844), (1280, 800)
THOUGHT_SECONDS = 2.0  # between two taps, as the page is told
# The old view outlasts a tap on a link by a moment, and may have a control of the name that is wanted next.
NOTE_LEAVING = """
navigation.addEventListener("navigate", (event) => (window.leaving ||= event.hashChange));
addEventListener("hashchange", () => (window.leaving = false));
"""
# A modal sheet hides all else. A control is known by its label, or by the first line of its text.
FIND = """
if (window.leaving) return null;
const root = document.querySelector("dialog[open]") ?? document;
const firstLine = (it) => (it.labels?.[0] ?? it).innerText?.trim().split("\\n")[0];
const names = (it) => [it.ariaLabel, it.firstChild?.ariaLabel, firstLine(it)];
const found = [...root.querySelectorAll("a, button:enabled, input, select, summary, [role=button]")]
  .filter((it) => it.checkVisibility() && names(it).includes(arguments[0])).at(arguments[1]);
"""
SCROLL = 'found?.scrollIntoView({block: "nearest"});'
# Its middle, if all of it is in the window and nothing lies over it there.
PLACE = """
const {x, y, width, height} = found?.getBoundingClientRect() ?? {};
const [across, down] = [x + width / 2, y + height / 2];
const inside = y > -1 && y + height < innerHeight + 1;
return inside && found.contains(document.elementFromPoint(across, down)) && [across, down];
"""


def eventually(condition, seconds=30):
    """Asks ever more seldom, since each question takes the CPU from an upload's worker, which gives way."""
    began = time.monotonic()
    return waiting.eventually(
        lambda: condition() or time.sleep(0.02 + (time.monotonic() - began) / 10), seconds
    )


class Browser:
    def __init__(self, driver):
        self.driver, self.run = driver, driver.execute_script
        self._last_tap = 0.0

    def resize(self, size, scale=1):
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": scale, "mobile": size != LAPTOP}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def forget(self):
        self.driver.get("about:blank")
        self.resize(PHONE)
        self._last_tap = 0.0
        self.driver.execute_cdp_cmd("Network.clearBrowserCookies", {})

    def download_to(self, folder):
        self.driver.execute_cdp_cmd(
            "Page.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(folder)}
        )

    def open(self, url):
        self.driver.get(url)

    @property
    def text(self):
        return self.run("return document.body?.innerText ?? ''")

    @property
    def faults(self):
        """Since it was last asked. A refused request is the server's doing, and no fault of the page."""
        log = self.driver.get_log("browser")
        return [
            entry["message"] for entry in log if entry["level"] == "SEVERE" and entry["source"] != "network"
        ]

    def count(self, selector):
        return self.run("return document.querySelectorAll(arguments[0]).length", selector)

    def wait_for(self, words, seconds=30):
        with suppress(AssertionError):
            return eventually(lambda: words in self.text, seconds)
        raise AssertionError(f"no {words!r} in {self.text!r}")

    def control(self, name, nth=0):
        return self._find(SCROLL + "return found", name, nth)

    def place(self, name, nth=0):
        """Where a control is, which must be in view without scrolling."""
        return self._find(PLACE, name, nth)

    def shows(self, selector):
        """Without scrolling."""
        return self.run("const found = document.querySelector(arguments[0]);" + PLACE, selector)

    def tap(self, *names, nth=0):
        for name in names:
            place = self._find(SCROLL + PLACE, name, nth)
            self.tap_at(place, max(time.time(), self._last_tap) + THOUGHT_SECONDS)
        return place

    def tap_again(self, place):
        """The second half of a double tap, however long the test has waited since the first."""
        self.tap_at(place, self._last_tap + 0.15)

    def tap_at(self, place, when):
        """The page goes by a tap's own time, so a test neither sleeps nor has to be quick."""
        self._last_tap = when
        tap = {"x": place[0], "y": place[1], "button": "left", "clickCount": 1, "timestamp": when}
        for type in ("mousePressed", "mouseReleased"):
            self.driver.execute_cdp_cmd("Input.dispatchMouseEvent", tap | {"type": type})

    @contextmanager
    def sending_nothing(self):
        """A tap's request is made before the tap returns, so there is nothing to wait for."""
        self.run("window.sent = []; window.real = fetch; fetch = (...it) => (sent.push(it[0]), real(...it))")
        yield
        assert self.run("fetch = real; return sent") == []

    def type(self, name, keys, nth=0):
        """In place of what the field held."""
        (field := self.control(name, nth)).send_keys(Keys.CONTROL, "a")
        field.send_keys(keys)

    def value(self, name, nth=0):
        return self.control(name, nth).get_property("value")

    def _find(self, script, name, nth):
        with suppress(AssertionError):
            return eventually(lambda: self.run(FIND + script, name, nth), 30)
        raise AssertionError(f"no control {name!r} in reach, in {self.text!r}")

    def choose_files(self, *paths):
        self.control(_("Choose a film, photos or a game file")).send_keys("\n".join(map(str, paths)))


@contextmanager
def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = CHROMIUM
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    # It may reach loopback alone, so a page that fetched from outside would be seen to fail.
    flags = [
        "headless=new",
        "disable-gpu",
        "disable-dev-shm-usage",
        "no-proxy-server",
        "force-prefers-reduced-motion",
    ]
    flags += [f"host-resolver-rules=MAP {LOCAL_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    flags += ["no-sandbox"] * (os.geteuid() == 0)  # chromium will not start as root without it
    for flag in flags:
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(options, webdriver.ChromeService(DRIVER)) as driver:
        driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": NOTE_LEAVING})
        browser = Browser(driver)
        browser.resize(PHONE)
        yield browser
