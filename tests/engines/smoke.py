"""`make smoke`: the app in Firefox and in WebKit. Its file name keeps it out of `make test`."""

import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import staleness_of
from selenium.webdriver.support.wait import WebDriverWait

from support.browser import RUN_PYTHON, WAIT_FOR_SNAPSHOT
from support.deploys import Host
from tankards.site.build import build_site

TIMEOUT_S = 120


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    return path or pytest.fail(f"{names[0]} is not on PATH; see docs/build.md.", pytrace=False)


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    # WebKitGTK has no headless mode. Xvfb prints the number of a free display.
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            service.env = {**service.env, "DISPLAY": f":{screen.stdout.readline().strip()}"}
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


def find(driver, selector):
    found = WebDriverWait(driver, TIMEOUT_S).until(
        lambda _: driver.find_elements(By.CSS_SELECTOR, selector)
    )
    return found[0]


def call(driver, function, argument):
    return driver.execute_script(f"return ({function})(arguments[0])", argument)


def wait_until_ready(driver):
    outcome = find(driver, "html[data-ready], #cannot-start:not([hidden])")
    assert outcome.tag_name == "html", outcome.text


def roll(driver, expression):
    find(driver, "main form input").send_keys(expression, Keys.ENTER)


def totals(driver):
    shown = driver.find_elements(By.CSS_SELECTOR, "[role=log] .total")
    return [int(total.get_attribute("textContent")) for total in shown]


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_it_starts_rolls_saves_and_reloads_with_no_signal(engine):
    with Host(build_site()) as host, engine() as driver:
        driver.set_script_timeout(TIMEOUT_S)
        driver.get(host.url + "#/roll")
        wait_until_ready(driver)
        roll(driver, "1d6+100")
        [first] = totals(driver)
        assert first in range(101, 107)

        call(driver, WAIT_FOR_SNAPSHOT, TIMEOUT_S * 1000)
        host.close()
        # Not `refresh()`, which in Firefox is the kind of reload that skips a service worker.
        page = find(driver, "html")
        driver.execute_script("setTimeout(() => location.reload())")
        WebDriverWait(driver, TIMEOUT_S).until(staleness_of(page))
        wait_until_ready(driver)
        assert call(driver, RUN_PYTHON, "import sys; 'tankards.ui.warm_up' in sys.modules") is True
        roll(driver, "1d6+200")
        second, kept = totals(driver)
        assert (second in range(201, 207), kept) == (True, first)
