"""Tables on a phone, judged by what shows at the text's own position. test_reading sweeps every page's."""

import json

import pytest
from playwright.sync_api import expect

from tests.site.tabs import sweep
from tests.site.tools import ROOT, is_readable, phone

WIDTHS = (412, 360, 320)
CALCULATORS = sorted({path.stem for path in ROOT.glob("docs/calculators/*.md")} - {"index"})
FINDER = "mafia-setups-9-players"


def sweep_calculator(page, url):
    page.set_viewport_size(phone(WIDTHS[-1])["viewport"])
    page.goto(url)
    page.wait_for_selector("#answer.pc-live")
    return sweep(page)


@pytest.mark.parametrize("name", CALCULATORS)
def test_a_calculators_table_is_as_readable(mobile, site_url, name):
    assert sweep_calculator(mobile, f"{site_url}calculators/{name}/") == {"checked": ["answer"], "faults": []}


def test_a_calculators_long_and_wide_table_is_folded_and_readable(mobile, site_url):
    url = site_url + "calculators/dice/?roll=d20&roll=3d6&roll=2d10&roll=d100&roll=4d6kh3"
    assert sweep_calculator(mobile, url) == {"checked": ["answer"], "faults": []}
    expect(mobile.get_by_text("Show all 100 rows")).to_be_visible()


def test_the_sweep_notices_each_fault(mobile, site_url):
    mobile.goto(site_url + "t/risk-take-chance/")
    mobile.wait_for_selector(".pc-live")
    for sabotage, fault in [
        (".pc-headings { display: none }", "the heading is hidden"),
        (".pc-across span { position: static !important }", "the column title is hidden"),
        (".pc-scroll { scroll-snap-type: none !important }", "only the end of"),
        (".pc-rows::after { content: none !important }", "nothing signals the columns"),
        (".pc-scroll { max-height: 9em }", "rows are hidden in a box"),
    ]:
        style = mobile.add_style_tag(content=sabotage)
        assert any(fault in each for each in sweep(mobile)["faults"]), fault
        style.evaluate("style => style.remove()")
    assert sweep(mobile)["faults"] == []


@pytest.mark.parametrize("width", [*WIDTHS, 375])
def test_a_linked_cell_among_the_folded_rows_is_read_whole(mobile, site_url, width):
    mobile.set_viewport_size(phone(width)["viewport"])
    mobile.goto(f"{site_url}t/{FINDER}/?row=vanilla_7-v-2&col=town-s-ev")
    # Handles, as every use of a locator would search this long page again.
    cell = mobile.wait_for_selector(f"#{FINDER} td.chosen")
    headers = cell.query_selector_all("xpath=../th")
    heading = cell.query_selector_all("xpath=ancestor::figure//thead//*[@data-key='town-s-ev']")
    assert cell.text_content() == "29.84%"
    assert headers
    assert all(map(is_readable, [cell, *headers, mobile.wait_for_selector(".pc-exact")]))
    assert any(map(is_readable, heading))


@pytest.mark.parametrize("scripts", [True, False])
def test_the_finder_opens_on_the_balanced_setups_and_holds_the_rest(
    mobile, open_page, site, site_url, scripts
):
    bands = [row[3] for row in json.loads((site / f"t/{FINDER}.json").read_bytes())["rows"]]
    page = mobile if scripts else open_page(**phone(), java_script_enabled=False)
    page.goto(f"{site_url}t/{FINDER}/")
    shown = page.locator(f"#{FINDER} tbody tr:visible td:nth-child(4)")
    expect(shown).to_have_text(["Balanced"] * bands.count("Balanced"))
    page.locator(f"#{FINDER}").get_by_text(f"Show all {len(bands)} rows").tap()
    expect(shown).to_have_text(bands)


def swipe(page, across, down):
    session = page.context.new_cdp_session(page)

    def touch(kind, *points):
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})

    for step in range(11):
        touch(
            "touchMove" if step else "touchStart",
            {"x": 250 + across * step / 10, "y": 330 + down * step / 10},
        )
    page.wait_for_timeout(200)  # a finger at rest gives no fling
    touch("touchEnd")


def test_a_finger_leaves_whole_columns_under_their_headings(mobile, site_url):
    mobile.set_viewport_size(phone(height=420)["viewport"])
    mobile.goto(site_url + "t/risk-take-chance/")
    table = mobile.locator("#risk-take-chance.pc-live")
    table.wait_for()
    mobile.wait_for_load_state()
    swipe(mobile, 0, -220)
    swipe(mobile, -100, 0)
    row = table.locator("tbody tr").nth(10)
    mobile.wait_for_function(
        """row => {
            const edge = row.cells[0].getBoundingClientRect().right;
            const starts = [...row.cells].slice(2).map(cell => cell.getBoundingClientRect().left);
            return starts.some(start => Math.abs(start - edge) < 1);
        }""",
        arg=row.element_handle(),
    )
    columns = [at for at, cell in enumerate(row.locator("> *").all()) if is_readable(cell)]
    headings = table.locator(".pc-headings tr:last-child th").all()
    assert columns[0] == 0
    assert columns[1] > 1
    assert all(is_readable(headings[at]) for at in columns)
    assert is_readable(table.locator(".pc-headings .pc-across th"))


def test_back_finds_a_table_as_it_was_left(mobile, site_url):
    mobile.goto(f"{site_url}t/{FINDER}/")
    mobile.locator(f"#{FINDER}.pc-live .pc-fold summary").tap()
    link = mobile.locator(f"#{FINDER} tbody a").last
    link.tap()
    mobile.wait_for_url(lambda url: FINDER not in url)
    mobile.go_back()
    expect(link).to_be_in_viewport()

    mobile.goto(site_url + "t/risk-take-chance/")
    box = mobile.locator("#risk-take-chance.pc-live .pc-scroll")
    swiped = box.evaluate("box => { box.scrollLeft = 150; return box.scrollLeft }")
    mobile.goto(site_url)
    mobile.go_back()
    expect(box).to_have_js_property("scrollLeft", swiped)
    assert swiped > 0


def test_a_popups_controls_are_apart_and_large_enough_for_a_finger(mobile, site_url):
    mobile.set_viewport_size(phone(320, 568)["viewport"])
    mobile.goto(site_url + "t/vanilla-grid/?row=10&col=2")
    controls = mobile.locator(".pc-popup :is(button, a)")
    for opener in (None, "Copy for…", "Download"):
        if opener:
            mobile.keyboard.press("Escape")
            mobile.locator("#vanilla-grid").get_by_role("button", name=opener).tap()
        expect(controls.first).to_have_css("padding-left", "7px")
        assert all(is_readable(each) and each.bounding_box()["height"] >= 32 for each in controls.all())


def test_a_sections_arrow_in_the_menu_leads_to_its_pages(mobile, site_url):
    mobile.goto(site_url)
    mobile.locator('.md-header [for="__drawer"]').tap()
    mobile.locator(".md-nav--primary").get_by_role("link", name="Mafia", exact=True).tap()
    mobile.wait_for_url(site_url + "mafia/")
    mobile.locator('.md-nav--primary a[href*="find-a-setup"]').tap()
    mobile.wait_for_url(site_url + "mafia/find-a-setup/")
    expect(mobile.locator("#__drawer")).not_to_be_checked()
