"""Debian's chromium, worked as a person would: by the words that are on the page."""

import os
import shutil
import socket
import time
from contextlib import contextmanager, suppress

from selenium import webdriver
from selenium.common.exceptions import ElementClickInterceptedException, StaleElementReferenceException

from tests.hardware import waiting

CHROMIUM, DRIVER = shutil.which("chromium"), shutil.which("chromedriver")
LOCAL_NAME = f"{socket.gethostname().lower()}.local"  # unlike localhost, it is not trusted like HTTPS
PHONE, LAPTOP = (390, 844), (1280, 800)
# A modal sheet hides all else. A control is known by its label, or by the first line of its text.
FIND = """
const root = document.querySelector("dialog[open]") ?? document;
const firstLine = (it) => (it.labels?.[0] ?? it).innerText?.trim().split("\\n")[0];
const names = (it) => [it.ariaLabel, it.firstChild?.ariaLabel, firstLine(it)];
const found = [...root.querySelectorAll("a, button:enabled, input, select, [role=button]")]
  .filter((it) => names(it).includes(arguments[0])).at(arguments[1]);
found?.scrollIntoView({block: "nearest"});
return found;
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

    def resize(self, size, scale=1):
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": scale, "mobile": size == PHONE}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def forget(self):
        self.driver.get("about:blank")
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
        with suppress(AssertionError):
            return eventually(lambda: self.run(FIND, name, nth), 30)
        raise AssertionError(f"no control {name!r} in {self.text!r}")

    def tap(self, *names, nth=0):
        def tapped(name):
            with suppress(ElementClickInterceptedException, StaleElementReferenceException):
                self.control(name, nth).click()
                return True

        for name in names:
            eventually(lambda name=name: tapped(name))

    def type(self, name, keys):
        self.control(name).send_keys(keys)

    def choose_files(self, *paths):
        self.type("Choose a film, photos or a game file", "\n".join(map(str, paths)))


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
        browser = Browser(driver)
        browser.resize(PHONE)
        yield browser
