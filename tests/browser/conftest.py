"""The built file, a browser, and pages that fail the test if they misbehave."""

import os
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from browser.shared_page import PHONE, SharedPage
from browser.warm import WarmBrowser
from browser.watched import CHROMIUM_FLAGS, PATIENCE_MS, Pages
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


@pytest.fixture(scope="session")
def warm_browser(browser, tmp_path_factory):
    return WarmBrowser(browser, tmp_path_factory.mktemp("keeper"))


@pytest.fixture
def open_page(warm_browser, built_file):
    """open_page(fragment="", **context_options): the file, offline, with empty storage."""
    with Pages(warm_browser, built_file, practice=False) as pages:
        yield pages.open


@pytest.fixture(scope="module")
def module_pages(warm_browser, built_file):
    with Pages(warm_browser, built_file, practice=False) as pages:
        yield pages


@pytest.fixture(autouse=True)
def _blame_the_test_that_upset_a_modules_page(request):
    shared = "module_pages" in request.fixturenames and request.getfixturevalue("module_pages")
    yield
    if shared:
        shared.assert_no_trouble()


@pytest.fixture(scope="session")
def shared_page(warm_browser, built_file):
    with closing(SharedPage(Pages(warm_browser, built_file, practice=False))) as shared:
        yield shared


@pytest.fixture
def page(shared_page, request):
    """The checker, with Python ready and nothing saved."""
    if request.session.testsfailed > shared_page.failures:
        # A test that failed may have left it in any state.
        shared_page.failures = request.session.testsfailed
        shared_page.close()
    yield shared_page.erased()
    shared_page.tidy()


@pytest.fixture
def phone(page):
    page.set_viewport_size(PHONE)
    return page
