"""WebKit and Firefox through Selenium, with a window for each device."""

import os
import re
from functools import partial
from pathlib import Path

from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.common.proxy import Proxy

from tests.platforms.programs import required
from tests.services import eventually

os.environ["SE_OFFLINE"] = "true"  # Selenium would otherwise download drivers, and report its use.

_FIND = r"""
const [label, among] = arguments, within = document.querySelector('dialog[open]') ?? document;
const words = new RegExp(`(^|\\s)${label}(\\s|,|$)`);
return [...within.querySelectorAll(among)].find((control) =>
  control.getClientRects().length && words.test(control.ariaLabel ?? control.innerText));
"""
_CATCH_ERRORS = """
window.caught ??= addEventListener('error', ({ message }) => (localStorage.errors += message)) ?? 1;
"""
_AIM = """
const [control] = arguments;
control.scrollIntoView({ block: 'center' });
sessionStorage.landed = '';
control.addEventListener('click', () => (sessionStorage.landed = 'yes'));
"""
_IS_IDLE = """
const busy = document.querySelector('html.busy, html.just-tapped, .htmx-request');
return document.readyState === 'complete' && !busy;
"""
_NOT_YET = (
    *(exceptions.StaleElementReferenceException, exceptions.ElementClickInterceptedException),
    *(exceptions.ElementNotInteractableException, exceptions.JavascriptException),
    exceptions.NoSuchFrameException,
)


def webkit(proxy, display, home):
    options = webdriver.WebKitGTKOptions()
    found = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), "MiniBrowser")
    options.binary_location = required(str(found))
    options.add_argument("--automation")
    options.proxy = Proxy({"httpProxy": f"127.0.0.1:{proxy}", "sslProxy": f"127.0.0.1:{proxy}"})
    variables = {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "DISPLAY": display,
        "LANG": "C.UTF-8",
        "NO_AT_BRIDGE": "1",
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # There is no graphics card to do it.
    }
    service = webdriver.WebKitGTKService(required("WebKitWebDriver"), env=variables)
    return webdriver.WebKitGTK(options=options, service=service)


def firefox(proxy, display, home):
    options = webdriver.FirefoxOptions()
    options.binary_location = required("firefox-esr")
    options.add_argument("-headless")
    options.proxy = Proxy({"httpProxy": f"127.0.0.1:{proxy}", "sslProxy": f"127.0.0.1:{proxy}"})
    options.set_preference("network.proxy.failover_direct", False)
    options.set_preference("network.proxy.allow_bypass", False)
    variables = {"PATH": os.environ["PATH"], "HOME": str(home)}
    service = webdriver.FirefoxService(required("firefox/bin/geckodriver"), env=variables)
    return webdriver.Firefox(options=options, service=service)


class Device:
    def __init__(self, driver, name, path, size):
        driver.switch_to.new_window("window")
        self._driver, self._window = driver, driver.current_window_handle
        driver.set_window_size(*size)
        driver.get(f"http://{name}.test{path}")
        self.run(_CATCH_ERRORS)

    @property
    def driver(self):
        if self._driver.current_window_handle != self._window:
            self._driver.switch_to.window(self._window)
        return self._driver

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def _until(self, condition):
        obstacles = set()

        def attempt():
            try:
                return condition()
            except _NOT_YET as error:
                obstacles.add(repr(error) + str(error.msg))

        try:
            return eventually(attempt)
        except AssertionError as error:
            error.add_note(f"{obstacles}: {self.text('body')}")
            raise

    def text(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.innerText)"
        return " ".join(" ".join(self.run(script, selector)).split())

    def shows(self, selector, pattern):
        self._until(lambda: re.search(pattern, self.text(selector), re.IGNORECASE))

    def tap(self, *labels):
        for label in labels:
            self._until(lambda: self.run(_IS_IDLE))
            self._until(partial(self._lands, re.sub(r"([$?.])", r"\\\1", label)))
            self._until(lambda: self.run(_CATCH_ERRORS + _IS_IDLE))

    def _lands(self, words):
        """A page ignores taps just after its rows move, so check that this one arrives."""
        if control := self.run(_FIND, words, "button, a, summary"):
            self.run(_AIM, control)
            control.click()
        return control and self.run("return sessionStorage.landed")

    def choose(self, name, value):
        self.driver.find_element("css selector", f"[name={name}] [value={value}]").click()

    def type(self, selector, text):
        fields = self._until(lambda: self.driver.find_elements("css selector", selector))
        fields[0].send_keys(text.replace("\n", Keys.ENTER))

    def faults(self):
        """Its scripts' errors, and any sideways scrolling."""
        return self.run(
            "const { scrollWidth, clientWidth } = document.documentElement;"
            "return [localStorage.errors, scrollWidth > clientWidth && 'It scrolls sideways.']"
            ".filter(Boolean)"
        )
