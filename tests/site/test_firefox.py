"""A cell link, a copy and a calculator in Firefox, which Playwright cannot drive as Debian builds it."""

import shutil
import socket

import pytest

from tests.site.tools import need

pytestmark = pytest.mark.xdist_group("firefox")

SHOWS = """
const shows = node => {
  const range = document.createRange();
  range.selectNodeContents(node);
  const { left, right, top, height } = range.getClientRects()[0] ?? {};
  const onTop = x => node.contains(document.elementFromPoint(x, top + height / 2));
  return height && onTop(left + 1) && onTop(right - 1);
};
return [...document.querySelectorAll(arguments[0])].find(shows)?.textContent ?? null;
"""


@pytest.fixture(scope="module")
def firefox(npm_packages, tmp_path_factory):
    from marionette_driver.marionette import Marionette

    program = shutil.which("firefox-esr") or shutil.which("firefox")
    need(program, "Firefox on the PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    folder = tmp_path_factory.mktemp("firefox")
    driver = Marionette(
        bin=program, port=port, headless=True, workspace=str(folder), gecko_log=str(folder / "firefox.log")
    )
    try:
        driver.start_session()
        driver.timeout.implicit = 30
        driver.set_window_rect(width=500, height=800)
        yield driver
    finally:
        driver.cleanup()


def wait_to_read(firefox, selector, words):
    from marionette_driver import Wait
    from marionette_driver.errors import JavascriptException

    # A script fails if the page is replaced while it runs.
    Wait(firefox, timeout=120, ignored_exceptions=JavascriptException).until(
        lambda _: words in (firefox.execute_script(SHOWS, [selector]) or ""),
        message=f"{words!r} never showed in {selector}",
    )


def test_a_cell_link(firefox, site_url):
    firefox.navigate(site_url + "t/risk-take-chance/?row=15&col=10")
    wait_to_read(firefox, "td.chosen", "%")
    wait_to_read(firefox, "tr:has(td.chosen) th", "15")
    # The headings themselves, or their pinned copy once they have scrolled away.
    wait_to_read(firefox, "#risk-take-chance thead [data-key='10']", "10")
    wait_to_read(firefox, "#risk-take-chance thead .pc-across span", "Defenders")


def test_a_copy(firefox, site_url):
    from marionette_driver.keys import Keys

    firefox.navigate(site_url + "mafia/variants/vanilla/#vanilla-grid")
    firefox.find_element("xpath", "//*[@id='vanilla-grid']//button[.='Copy for…']").click()
    firefox.find_element("xpath", "//*[@role='dialog']//button[.='phpBB']").click()
    firefox.find_element("xpath", "//*[@role='status'][.='Copied for phpBB.']")
    box = firefox.execute_script("return document.body.appendChild(document.createElement('textarea'))")
    box.send_keys(Keys.META if firefox.session_capabilities["platformName"] == "mac" else Keys.CONTROL, "v")
    assert all(part in box.get_property("value") for part in ("[code]", "35.21%", site_url))


def test_a_calculator(firefox, site_url):
    firefox.navigate(site_url + "calculators/bag/?tokens=52&marked=4&draws=5&row=1&col=exactly#answer")
    wait_to_read(firefox, "td.chosen", "29.95%")  # one ace in a poker hand
    wait_to_read(firefox, ".pc-exact", "3243/10829")
