"""The calculators in a real browser. Starting Python takes seconds, so each test asks several things."""

import json
import shlex
from fractions import Fraction
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from probcore import cli, commands, roll
from probcore.commands import terminal
from tests.site.tools import serious_findings

PATIENCE = 120_000
LONG_SEARCH = {"mean": "1-50", "range": "99-100"}
PROGRAM = 'loop N over {1..3} {\n  output [explode Nd3] + 1 named "[N] & <b>"\n}'

# Questions that no page answers: what to put in the form, and the same on the command line.
QUESTIONS = {
    "mafia": (
        {"variant": ["white-flag"], "town": ["23"], "mafia": ["5"], "must-eliminate": [], "skill": ["7/5"]},
        "white-flag --town 23 --mafia 5 --must-eliminate --skill 7/5",
    ),
    "dice": (
        {"roll": ["5d7kh3 + 2", "2d11!"], "show": ["at-least"], "depth": ["2"]},
        "'5d7kh3 + 2' '2d11!' --show at-least --depth 2",
    ),
    "anydice": (
        {"program": [PROGRAM], "show": ["at-most"], "outputs": ["2-3"]},
        f"'{PROGRAM}' --show at-most --outputs 2-3",
    ),
    "bag": ({"tokens": ["37"], "marked": ["7"], "until": ["3"]}, "--tokens 37 --marked 7 --until 3"),
    "deck": (
        {
            "cards": ["99"],
            "groups": ["lands=37", "ramp=9"],
            "turns": ["4"],
            "mulligans": ["2"],
            "keep": ["lands=2-5"],
        },
        "--cards 99 --draws 7 --groups lands=37 ramp=9 --at-least 2 1 "
        "--turns 4 --mulligans 2 --keep lands=2-5",
    ),
    "attack": (
        {"bonus": ["9"], "ac": ["18"], "damage": ["1d7+2"], "advantage": [], "once": ["1d3"]},
        "--bonus 9 --ac 18 --damage 1d7+2 --advantage --once 1d3",
    ),
    "duel": (
        {"hp": ["13", "17"], "hit": ["55%", "2/7"], "damage": ["1d6+1", "2d5"], "initiative": ["0", "-1"]},
        "--hp 13 17 --hit 55% 2/7 --damage 1d6+1 2d5 --initiative 0 -1",
    ),
    "design": (
        {"mean": ["4.5-5"], "range": ["3-7"], "often": ["92%"], "dice": ["d8", "112233"]},
        "--mean 4.5-5 --range 3-7 --often 92% --dice d8 112233",
    ),
}


def settle(page, state="ready"):
    page.wait_for_selector(f'.pc-calculator[data-state="{state}"]', timeout=PATIENCE)


def visit(page, address, state="ready"):
    page.goto(address)
    settle(page, state)


def fill(page, given):
    for name, values in given.items():
        field = page.locator(f'[data-option="{name}"]')
        if not field.is_visible():
            page.locator("form details", has=field).locator("summary").click()
        if field.locator("[type=checkbox]").count():
            for value in values or ["on"]:
                field.locator(f'[value="{value}"]').check()
            continue
        controls = field.locator("input, select, textarea")
        for index, value in enumerate(values):
            if index == controls.count():
                field.get_by_role("button", name="Add another").click()
            enter = (
                controls.nth(index).select_option
                if field.locator("select").count()
                else controls.nth(index).fill
            )
            enter(value)


def calculate(page, given, state="ready"):
    fill(page, given)
    page.get_by_role("button", name="Calculate").click()
    settle(page, state)


def answer_text(page):
    """Without the copy of the headings that a table gets where it has to scroll."""
    return page.locator(".pc-answer").evaluate("""answer => {
      const copy = answer.cloneNode(true);
      for (const headings of copy.querySelectorAll(".pc-headings")) headings.remove();
      return copy.textContent;
    }""")


def headline(page):
    return page.locator(".pc-headline")


def copied(page, *buttons):
    page.evaluate("navigator.clipboard.writeText('')")
    for name in buttons:
        page.get_by_role("button", name=name, exact=True).click()
    page.get_by_text("copied").first.wait_for()
    return page.evaluate("navigator.clipboard.readText()")


def downloaded(page, label):
    page.get_by_role("button", name="Download").click()
    with page.expect_download() as download:
        page.get_by_role("button", name=label).click()
    return download.value.path().read_text(encoding="utf-8")


def form_values(page):
    return page.evaluate("[...new FormData(document.querySelector('.pc-calculator form'))]")


@pytest.mark.parametrize("name", commands.SUMMARIES)
def test_it_agrees_with_the_command_line_and_comes_back_from_its_link(
    page, open_page, site_url, name, tmp_path, monkeypatch
):
    given, line = QUESTIONS[name]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "program.txt").write_text(PROGRAM)
    words = [name, *shlex.split(line)]
    visit(page, f"{site_url}calculators/{name}/")
    calculate(page, given)

    expect(headline(page)).to_have_text(cli.respond(words).splitlines()[0])
    cells = "html => [...new DOMParser().parseFromString(html, 'text/html').querySelectorAll('tbody tr > *')]"
    printed = page.evaluate(
        cells + ".map(cell => cell.textContent)", cli.respond([*words, "--format", "html"])
    )
    assert page.locator("#answer .pc-scroll tbody tr > *").all_text_contents() == printed
    link = copied(page, "Copy link")
    assert json.loads(downloaded(page, "JSON")) == json.loads(cli.respond([*words, "--format", "json"])) | {
        "link": link
    }
    assert cli.respond(
        shlex.split(page.locator(".pc-answer .pc-command code").inner_text())[1:]
    ) == cli.respond(words)
    expect(page.locator(".pc-answer svg")).to_be_visible()
    assert serious_findings(page) == []

    other = open_page(viewport={"width": 360, "height": 700}, color_scheme="dark")
    visit(other, link.replace("#", "&utm_source=forum&fbclid=x#"))
    expect(headline(other)).to_be_in_viewport()
    assert answer_text(other) == answer_text(page).replace("Link copied.", "")
    assert form_values(other) == form_values(page)
    expect(other.locator(".pc-ignored")).to_be_hidden()
    assert other.evaluate("document.documentElement.scrollWidth") == 360
    assert serious_findings(other) == []


@pytest.mark.parametrize("name", commands.SUMMARIES)
def test_the_example_is_answered_without_scripts_and_every_option_has_a_field(open_page, site_url, name):
    command, page = commands.load(name), open_page(java_script_enabled=False)
    page.goto(f"{site_url}calculators/{name}/")
    expect(headline(page)).to_have_text(command.run(command.example).headline)
    named = {control.get_attribute("name") for control in page.locator(".pc-field [name]").all()}
    assert named == {option.name for option in command.options}


def test_mafia_answers_for_roles_three_teams_and_the_middle_of_a_game(page, site_url):
    visit(page, f"{site_url}calculators/mafia/")
    for line in (
        "masons --town 11 --mafia 3 --masons 3 --even-skill",
        "multiball --town 9 --mafia 2 --rivals 3 --convention mith",
        "vanilla --town 9 --mafia 2 --day 3 --phase night",
        "nightless --town 301 --mafia 77",
    ):
        words = shlex.split(line)
        given, _, _ = terminal.parse("mafia", commands.load("mafia"), words)
        page.evaluate("history.pushState(null, '', location.pathname); dispatchEvent(new Event('popstate'))")
        fill(page, {"variant": given.pop("variant")})  # first, as it decides which fields there are
        calculate(page, given)
        expect(headline(page)).to_have_text(cli.respond(["mafia", *words]).splitlines()[0])


def test_an_address_is_the_whole_question_and_history_follows_it(page, site_url):
    visit(page, f"{site_url}calculators/bag/?tokens=9&markde=3")
    expect(page.locator("#marked-error")).to_have_text("this is needed")
    expect(page.locator(".pc-ignored")).to_contain_text("markde")
    expect(headline(page)).to_be_hidden()

    calculate(page, {"marked": ["4"]})
    assert page.url.endswith("/bag/?tokens=9&marked=4")
    expect(page.locator("#marked-error")).to_be_hidden()
    calculate(page, {"marked": ["12"]})
    expect(page.locator("#marked-error")).to_have_text("a bag of 9 cannot hold 12 marked tokens")
    expect(page.get_by_label("Marked", exact=True)).to_be_focused()
    expect(headline(page)).to_be_hidden()
    assert serious_findings(page) == []

    page.go_back()
    expect(headline(page)).to_have_text("Finding 4 marked takes 8 draws on average.")
    expect(page.get_by_label("Marked", exact=True)).to_have_value("4")
    page.go_forward()
    expect(page.locator("#marked-error")).to_be_visible()
    calculate(page, {"tokens": [""], "marked": [""]})
    expect(page.locator("#tokens-error")).to_have_text("this is needed")


def test_text_in_the_address_is_never_markup_or_code(page, site_url):
    markup = '"><img src=x onerror=window.ran=1>'
    python = "');import js;js.postMessage(1)#"
    question = [("roll", markup), ("roll", python), ("show", markup), (markup, "1"), ("__proto__", "1")]
    visit(page, f"{site_url}calculators/dice/?{urlencode(question)}")
    expect(page.locator("#show-error")).to_contain_text(markup)
    expect(page.locator(".pc-ignored")).to_contain_text(markup)
    assert [value for name, value in form_values(page) if name == "roll"] == [markup, python]
    calculate(page, {"show": ["exactly"]})
    expect(page.locator("#roll-error")).to_be_visible()
    calculate(page, {"roll": [python, ""]})
    expect(page.locator("#roll-error")).to_be_visible()
    assert page.locator(".pc-calculator img").count() == 0
    assert page.evaluate("window.ran") is None


def test_a_huge_table_comes_in_parts_with_the_toolbar_and_cell_links(page, site_url):
    visit(page, f"{site_url}calculators/dice/?roll=1000d6")
    assert page.locator(".pc-answer *").count() < 1_500
    expect(page.locator('tr[data-key="3500"]')).to_be_attached()
    page.get_by_label("Rows").select_option(label="1,200 to 1,399")
    page.locator('tr[data-key="1300"] td').first.click()
    link = copied(page, "Copy link to this cell")

    visit(page, link)
    expect(page.locator('tr[data-key="1300"] td.chosen')).to_be_in_viewport()
    expect(page.locator(".pc-exact")).to_contain_text("/")
    assert Fraction(page.locator(".pc-exact").inner_text()) == roll("1000d6").chance(1300)

    page.keyboard.press("Escape")
    calculate(page, {"roll": ["2d7"]})
    page.get_by_label("Show chances as").select_option("fraction")
    expect(page.locator('tr[data-key="8"] td').first).to_have_text("1/7")
    post = copied(page, "Copy for…", "Discord")
    assert "1/49" in post
    assert f"{site_url}calculators/dice/?roll=2d7#answer" in post


def test_long_work_shows_progress_and_can_be_cancelled(page, site_url):
    visit(page, f"{site_url}calculators/design/?{urlencode(LONG_SEARCH)}", "working")
    status = page.locator(".pc-progress [role=status]")
    expect(status).to_have_text("Searching…")
    page.get_by_role("button", name="Cancel").click()
    expect(status).to_have_text("Cancelled.")
    expect(headline(page)).to_be_hidden()
    settle(page, "loading")  # the busy worker is gone
    calculate(page, {"mean": ["2"], "range": ["1-3"]})
    expect(headline(page)).to_contain_text("1–3 rounds")


@pytest.mark.parametrize(
    "lost", ["calculator-worker.js", "pyodide.mjs", "pyodide.asm.wasm", "python/dice.zip*"]
)
def test_a_failed_load_says_so_and_offers_the_command_line(page, site_url, lost):
    page.context.route(f"**/{lost}", lambda route: route.fulfill(status=404))
    visit(page, f"{site_url}calculators/dice/?roll=3d6!+%2B+1&depth=2", "failed")
    expect(page.locator(".pc-failed")).to_contain_text("could not be loaded")
    expect(page.locator(".pc-failed code")).to_have_text("probcore dice '3d6! + 1' --depth 2")
    expect(headline(page)).to_be_hidden()


def test_after_a_failed_load_the_example_stays_and_trying_again_works(page, site_url):
    page.context.route("**/pyodide/**", lambda route: route.abort())
    visit(page, f"{site_url}calculators/bag/", "failed")
    expect(headline(page)).to_be_visible()
    calculate(page, {"tokens": ["14"]}, "failed")
    assert serious_findings(page) == []
    page.context.unroute("**/pyodide/**")
    page.get_by_role("button", name="Try again").click()
    settle(page)
    expect(headline(page)).to_have_text("Finding 2 marked takes 10 draws on average.")


def test_other_pages_never_ask_for_python(page, site_url):
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    for address in ("calculators/", "board-games/mechanic-designer/"):
        page.goto(site_url + address, wait_until="networkidle")
    assert [url for url in asked if "site.js" in url]
    assert not [url for url in asked if "pyodide" in url or ".zip" in url or "/probcore/calculator" in url]


def test_a_program_is_blamed_at_its_line_and_may_recurse_deeply(page, site_url):
    visit(page, f"{site_url}calculators/anydice/")
    box, numbers = page.get_by_label("Program"), page.locator(".pc-line-numbers")
    calculate(page, {"program": ["\n" * 39 + "output X" + "\n" * 20]})
    expect(page.locator("#program-error")).to_contain_text("line 40: the variable 'X'")
    expect(numbers.locator("mark")).to_have_text("40")
    expect(numbers.locator("mark")).to_be_in_viewport()
    assert box.evaluate("box => box.selectionStart") == 39

    endless = 'set "maximum function depth" to 9999\nfunction: f N:n { result: 1 + [f N + d1] }\noutput [f 1]'
    box.fill(endless)
    expect(numbers.locator("mark")).to_have_count(0)
    assert numbers.inner_text().split() == ["1", "2", "3"]
    box.press("Control+Enter")
    expect(page.locator("#program-error")).to_contain_text("line 2: functions may call", timeout=PATIENCE)

    calculate(page, {"program": [endless.replace("9999", "1000") + "\\" + "+" * 3000 + "\\"]})
    expect(headline(page)).to_contain_text("is always 1,000")
    expect(page.locator(".pc-ignored")).to_contain_text("too long")
