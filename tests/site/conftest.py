"""The built site, served under a sub-path, and a browser to read it with."""

import json
import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock

from tests.site.serving import chromium, served
from tests.site.tabs import DESKTOP, KeptTab
from tests.site.tools import ROOT, Wiki, need, phone, run_site

# Emulating a GPU and optimising WebAssembly each cost more than they save in a short visit.
THRIFTY = ["--disable-gpu", "--disable-software-rasterizer", "--js-flags=--liftoff-only"]


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    """The whole wiki, built once for all workers. PROBCORE_SITE names one that is built already."""
    if built := os.environ.get("PROBCORE_SITE"):
        return Path(built).resolve()
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "site"
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            result = run_site(ROOT, "build", "--to", folder)
            assert result.returncode == 0, result.stdout
    return folder


@pytest.fixture(scope="session")
def site_url(site):
    with served(site) as address:
        yield address


@pytest.fixture(scope="session")
def npm_packages():
    need(shutil.which("node") and (ROOT / "node_modules" / "katex").is_dir(), "Node, and `npm ci`")


@pytest.fixture(scope="session")
def browser(npm_packages):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)  # a busy machine is no fault

    program = chromium()
    need(program, "Chromium on the PATH, or its path in CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=THRIFTY)


@pytest.fixture
def open_page(browser):
    """Opens a tab with Playwright's context options. An error in a page's script fails the test."""
    contexts, errors = [], []

    def open_page(**options):
        contexts.append(browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options))
        contexts[-1].set_default_timeout(120_000)
        contexts[-1].on("weberror", lambda error: errors.append(error.error))
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture(scope="session")
def kept_desktop(browser, site_url):
    return KeptTab(browser, site_url, DESKTOP)


@pytest.fixture(scope="session")
def kept_phone(browser, site_url):
    return KeptTab(browser, site_url, phone())


@pytest.fixture
def desktop(kept_desktop):
    yield from kept_desktop.lend()


@pytest.fixture
def mobile(kept_phone):
    yield from kept_phone.lend()


@pytest.fixture
def wiki(tmp_path):
    return Wiki(tmp_path / "wiki")


@pytest.fixture(scope="session")
def index(site):
    return json.loads((site / "t/index.json").read_bytes())
