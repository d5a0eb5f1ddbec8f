"""Firefox and WebKitGTK as Debian ships them. Playwright drives neither, so Selenium does."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.tools import program

PATIENCE = 120


@contextmanager
def firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "apt-get install firefox-esr")
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)  # the folder named next
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.alwaysOpenPanel", False)  # it would keep the focus
    driver = program("geckodriver", "micromamba install -c conda-forge geckodriver")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield Page(browser)


@contextmanager
def webkit(_downloads):
    driver = program("WebKitWebDriver", "apt-get install webkit2gtk-driver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    command = [program("Xvfb", "apt-get install xvfb"), "-displayfd", "1"]
    command += ["-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(driver, env=environment)
            with webdriver.WebKitGTK(options, service) as browser:
                yield Page(browser)
        finally:
            screen.terminate()


class Page:
    """As much of Playwright's page as `Notebook` uses, and a real pointer."""

    def __init__(self, browser):
        self.browser = browser
        browser.set_window_size(1366, 950)
        browser.set_script_timeout(PATIENCE)

    def on(self, _event, _listener):
        """WebDriver has no events."""

    def evaluate(self, script, arg=None):
        return self.browser.execute_script(
            f"const it = ({script}); return it instanceof Function ? it(arguments[0]) : it", arg
        )

    def wait_for_function(self, script, arg=None, **_timing):
        return self.until(lambda: self.evaluate(script, arg), script)

    def until(self, condition, name=""):
        wait = WebDriverWait(self.browser, PATIENCE, 0.2, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), name)

    def find(self, within, selector, text=""):
        """Wait for a shown element, and bring it into view."""

        def shown():
            found = within.find_elements(By.CSS_SELECTOR, selector)
            is_shown = "element => element.getClientRects().length > 0"
            named = (each for each in found if text in each.get_property("textContent"))
            return next((each for each in named if self.evaluate(is_shown, each)), None)

        element = self.until(shown, f"{selector} {text}")
        self.evaluate("element => element.scrollIntoView({block: 'center'})", element)
        return element

    def click(self, within, selector, text=""):
        self.find(within, selector, text).click()

    def drag(self, element, start, end):
        """Between two points, in pixels from the element's middle."""
        pointer = webdriver.ActionChains(self.browser)
        pointer.move_to_element_with_offset(element, *start).click_and_hold()
        pointer.move_to_element_with_offset(element, *end).release().perform()
