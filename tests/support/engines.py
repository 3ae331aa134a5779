"""Firefox and WebKit under Selenium, and playing the app in them by the names of its controls."""

import shutil
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from selenium import webdriver
from selenium.common import (
    ElementClickInterceptedException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import staleness_of
from selenium.webdriver.support.wait import WebDriverWait

TIMEOUT_S = 120
FIND_CONTROL = """(name) => {
  const scope = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
  const found = [...scope.querySelectorAll("a, button")].find((each) =>
    each.getClientRects().length &&
    (each.getAttribute("aria-label") ?? each.textContent).trim().startsWith(name));
  found?.scrollIntoView({ block: "center" });
  return found;
}"""
TEXT_OF = "(selector) => document.querySelector(selector)?.textContent ?? ''"


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    return path or pytest.fail(
        f"{names[0]} is not on PATH; see docs/developing/build.md.", pytrace=False
    )


@contextmanager
def firefox(folder):
    """Firefox, which puts its downloads in `folder`."""
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr")
    options.add_argument("--headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(folder))
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        driver.set_script_timeout(TIMEOUT_S)
        yield driver


@contextmanager
def webkit(folder):
    """WebKitGTK, which puts its downloads in `folder`."""
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    # WebKitGTK has no headless mode. Xvfb prints the number of a free display.
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = f":{screen.stdout.readline().strip()}"
            service.env = {**service.env, "DISPLAY": display, "HOME": str(folder)}
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                driver.set_script_timeout(TIMEOUT_S)
                yield driver
        finally:
            screen.terminate()


def wait_until(driver, condition, failure=""):
    """The value of `condition()` once it is true. A redraw in its midst is no failure."""
    redrawn = (StaleElementReferenceException, ElementClickInterceptedException)
    try:
        return WebDriverWait(driver, TIMEOUT_S, 0.1, redrawn).until(lambda _: condition())
    except TimeoutException:
        page = driver.execute_script("return `${location.hash}\\n${document.body.innerText}`")
        pytest.fail(f"{failure}, at {page}")


def find(driver, selector):
    return wait_until(driver, lambda: driver.find_elements(By.CSS_SELECTOR, selector), selector)[0]


def call(driver, function, *arguments):
    return driver.execute_script(f"return ({function})(...arguments)", *arguments)


def as_page(driver):
    """A stand-in for a Playwright page, for the helpers that only run scripts in one."""
    return SimpleNamespace(evaluate=lambda function, *values: call(driver, function, *values))


def wait_until_ready(driver):
    outcome = find(driver, "html[data-ready], #cannot-start:not([hidden])")
    assert outcome.tag_name == "html", outcome.text


def start(driver, address):
    driver.get(address)
    wait_until_ready(driver)


def reload(driver):
    # Not `refresh()`, which in Firefox is the kind of reload that skips a service worker.
    page = find(driver, "html")
    driver.execute_script("setTimeout(() => location.reload())")
    WebDriverWait(driver, TIMEOUT_S).until(staleness_of(page))
    wait_until_ready(driver)


def control(driver, name):
    """The first link or button whose name starts so, once there is one."""
    return wait_until(driver, lambda: call(driver, FIND_CONTROL, name), f"No control “{name}”")


def tap(driver, *names):
    for name in names:
        wait_until(driver, lambda name=name: control(driver, name).click() is None, name)


def shows(driver, selector, text):
    """Waits until the first element that `selector` finds has this text in it."""
    wait_until(driver, lambda: text in call(driver, TEXT_OF, selector), f"{selector}: {text}")
