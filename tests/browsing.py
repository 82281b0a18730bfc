"""Headless Chromium, for pages that are opened as local files."""

import os
import shutil

import pytest

_FLAGS = """headless disable-gpu disable-quic no-first-run disable-background-networking
disable-component-update disable-sync""".split()  # noqa: SIM905


def start_chromium():
    browser, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (browser and driver):
        pytest.skip("needs chromium and chromedriver on PATH")
    webdriver = pytest.importorskip("selenium.webdriver")
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    for flag in _FLAGS:
        options.add_argument(f"--{flag}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


class Tab:
    """A page, and what a reader can do with it."""

    def __init__(self, browser, path, width=1280, height=800):
        self.browser, self.run = browser, browser.execute_script
        screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 500}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        browser.get(path.as_uri())

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return self.run(script, selector)

    def text(self, selector):
        return " ".join(self.find(selector).text.split())

    def click(self, selector):
        self.find(selector).click()

    def choose(self, selector, label):
        from selenium.webdriver.support.select import Select

        Select(self.find(selector)).select_by_visible_text(label)

    def press(self, *names):
        from selenium.webdriver import Keys

        self.find("#tree").send_keys(*(getattr(Keys, name, name) for name in names))

    def titles(self):
        """Of the nodes that are drawn."""
        return self.texts("[data-node] > text[font-size='13']")

    def box(self, selector):
        """Where it is once any move has been painted."""
        script = """const [selector, done] = arguments; requestAnimationFrame(() =>
            done(document.querySelector(selector).getBoundingClientRect().toJSON()))"""
        return self.browser.execute_async_script(script, selector)
