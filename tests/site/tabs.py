"""Tabs that outlive a test, as a new one costs as much as three visits. Each test finds them blank."""

from pathlib import Path

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
SWEEP = Path(__file__).with_name("sweep.js").read_text(encoding="utf-8")


def sweep(page, display="percent"):
    """The ids of the page's tables, as "checked", and what a reader could not see in them, as "faults"."""
    return page.evaluate(SWEEP, display)


class KeptTab:
    def __init__(self, browser, site_url, options):
        context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options)
        context.set_default_timeout(120_000)
        self.errors, self.site_url, self.viewport = [], site_url, options["viewport"]
        context.on("weberror", lambda error: self.errors.append(error.error))
        self.page = context.new_page()

    def lend(self):
        """An error in a page's script fails the test."""
        self.errors.clear()
        yield self.page
        if self.page.url.startswith(self.site_url):
            # Added last, so that it runs after whatever the page stores as it is left.
            self.page.evaluate("onpagehide = () => { localStorage.clear(); sessionStorage.clear() }; null")
        self.page.goto("about:blank")
        self.page.set_viewport_size(self.viewport)
        assert self.errors == []
