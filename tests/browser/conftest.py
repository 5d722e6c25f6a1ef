"""The built file, a browser, and pages that fail the test if they misbehave."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from browser.using import HOLDABLE, erase, go
from browser.watched import CHROMIUM_FLAGS, PATIENCE_MS, Pages, wait_for_python
from pack.page import build
from pack.tools import find_quick_browser

# Firefox and WebKit run with `python3 build.py test --engines`, which names this file.
collect_ignore = ["test_engines.py"]

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def built_file(tmp_path_factory):
    """The page's path. Under xdist each process puts it together from one shared cache."""
    if given := os.environ.get("JUDGEWISE_PAGE"):
        return Path(given).resolve()
    return build(tmp_path_factory.mktemp("built"))


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_quick_browser(), args=CHROMIUM_FLAGS)


@pytest.fixture
def open_page(browser, built_file):
    """open_page(fragment="", **context_options): the file, offline, in a fresh context."""
    with Pages(browser, built_file, practice=False) as pages:
        yield pages.open


@pytest.fixture(scope="module")
def module_pages(browser, built_file):
    with Pages(browser, built_file, practice=False) as pages:
        yield pages


@pytest.fixture(scope="module")
def page(module_pages):
    """One page for a whole module, with Python ready."""
    opened = module_pages.open()
    wait_for_python(opened)
    return opened


@pytest.fixture(scope="module")
def shared_page(module_pages):
    opened = module_pages.open(init_script=HOLDABLE)
    # Until then the status line says only that Python is starting.
    wait_for_python(opened)
    return opened


@pytest.fixture
def erased_page(shared_page):
    """The module's page on the checker, with nothing saved."""
    shared_page.keyboard.press("Escape")
    go(shared_page, "Check a judge")
    erase(shared_page)
    return shared_page


@pytest.fixture(autouse=True)
def _blame_the_test_that_upset_a_shared_page(request):
    shared = "module_pages" in request.fixturenames and request.getfixturevalue("module_pages")
    yield
    if shared:
        shared.assert_no_trouble()
