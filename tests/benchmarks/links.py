"""A reader's wait after following a calculator's link, on the clock and with an empty cache."""

import random
import shutil
import subprocess
import sys
from statistics import median
from time import monotonic
from urllib.parse import urlencode

from probcore import commands
from probcore.browser.question import as_pairs
from probcore.commands import mafia, mafia_listed
from tests.benchmarks.checkout import ROOT
from tests.site.serving import calculator_links, chromium, served
from tests.site.test_calculators import QUESTIONS

RUNS = 5
SETUPS = 50
ANSWER = ".pc-calculator:not([data-linked]) .pc-answer:not([inert]) .pc-headline"
HEADLINE = f"{ANSWER}, .pc-early-headline:not(:empty)"
BARE = """<!doctype html><script type="module">
const source = `import { loadPyodide } from "${new URL("pyodide.mjs", location)}";
postMessage((await loadPyodide()).runPython("1 + 1"));`;
const script = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
const worker = new Worker(script, { type: "module" });
worker.onmessage = ({ data }) => (document.body.innerHTML = `<output>${data}</output>`);
</script>"""


def built_site():
    """With Pyodide as its makers ship it in bare/."""
    site = ROOT / ".cache" / "bench-site"
    build = [sys.executable, "-m", "probcore.site", "build", "--to", site]
    subprocess.run(build, cwd=ROOT, capture_output=True, check=True)
    shutil.copytree(ROOT / "node_modules/pyodide", site / "bare")
    (site / "bare/index.html").write_text(BARE)
    return site


def unstored_link(name):
    given = {**commands.load(name).example, **QUESTIONS[name][0]}
    return f"calculators/{name}/?{urlencode(as_pairs(given))}"


def wait(browser, address, selector):
    with browser.new_context() as context:
        page = context.new_page()
        start = monotonic()
        page.goto(address, wait_until="commit")
        page.wait_for_function("shown => document.querySelector(shown)?.checkVisibility()", arg=selector)
        return monotonic() - start


def main():
    from playwright.sync_api import sync_playwright

    site = built_site()
    listed = [as_pairs(given) for given, _ in mafia_listed.headlines(mafia.COMMAND)]
    setups = [("mafia", urlencode(each)) for each in random.Random(1).sample(listed, SETUPS)]
    print("\n| Link | Median, s | Slowest, s | Target |\n|---|--:|--:|--:|")
    with served(site) as root, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium())
        wait(browser, root, "article")  # a browser's first tab is slow, whatever it opens
        links = calculator_links(site)
        for label, asked, shown in (
            (f"All {len(links)} on the wiki's pages", links, ANSWER),
            (f"{SETUPS} of the {len(listed):,} for the finder's setups", setups, HEADLINE),
        ):
            waits = [wait(browser, f"{root}calculators/{name}/?{query}", shown) for name, query in asked]
            print(f"| {label} | {median(waits):.2f} | {max(waits):.2f} | 1 s |", flush=True)

        others = {name: unstored_link(name) for name in QUESTIONS}
        bare, waits = [], {name: [] for name in others}
        for _ in range(RUNS):
            bare.append(wait(browser, f"{root}bare/", "output"))
            for name, address in others.items():
                waits[name].append(wait(browser, root + address, ANSWER))
    print("\n| Any other link | Median, s | Times Pyodide alone | Target |\n|---|--:|--:|--:|")
    print(f"| Pyodide alone | {median(bare):.2f} | | |")
    for name, seconds in waits.items():
        print(f"| `{name}` | {median(seconds):.2f} | {median(seconds) / median(bare):.2f} | 1.15 |")
