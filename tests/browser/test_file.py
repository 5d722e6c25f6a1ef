"""The built file: where it opens, what it may not do, and what it says when it cannot run."""

import re
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browser.serving import serving
from browser.using import without_key
from browser.watched import wait_for_python
from pack.project import ROOT

SECRET = "marker-7f3a91"
LABELS = f"human,judge,note\npass,pass,\nfail,pass,{SECRET}\nfail,fail,\npass,pass,\n"


def paste_and_check(page):
    page.get_by_role("textbox", name="Labels").fill(LABELS)
    page.get_by_role("button", name="Check agreement").click()


def expect_answer(page):
    expect(page.get_by_role("region", name="Results")).to_contain_text("3 of 4")


def expect_to_work(page):
    paste_and_check(page)
    expect_answer(page)
    expect(page.locator("not-running")).to_be_hidden()


def saved_copy(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save a copy").first.click()
    return Path(download.value.path()).read_bytes()


@pytest.fixture
def open_content(open_page, tmp_path):
    def open_content(content, name="copy.html", **options):
        (tmp_path / name).write_bytes(content)
        return open_page(address=(tmp_path / name).as_uri(), **options)

    return open_content


@pytest.fixture(scope="module")
def answered(module_pages):
    page = module_pages.open()
    expect_to_work(page)
    return page


def test_it_answers_from_disk_with_the_network_off(answered):
    assert answered.evaluate("[location.protocol, navigator.onLine]") == ["file:", False]


def test_it_is_at_most_nine_and_a_half_megabytes(built_file):
    assert built_file.stat().st_size <= 9_500_000


def test_it_answers_under_a_sub_path_with_a_single_request(open_page, built_file):
    with serving({"/team/judgewise/": built_file.read_bytes()}) as server:
        expect_to_work(open_page(address=f"{server.address}/team/judgewise/"))
        assert server.asked == ["/team/judgewise/"]


def test_it_takes_a_paste_and_a_press_while_python_is_still_arriving(open_page, built_file):
    content, pressed = built_file.read_bytes(), threading.Event()
    held_from = content.index(b'data-asset="wasm">') + 1000

    def slowly():
        yield content[:held_from]
        pressed.wait()
        yield content[held_from:]

    with serving({"/": slowly}) as server:
        page = open_page(address=f"{server.address}/", wait_until="commit")
        try:
            paste_and_check(page)
        finally:
            pressed.set()
        expect_answer(page)


def test_the_policy_blocks_requests_from_the_page_and_from_the_worker(open_page, built_file):
    attempt = "(address) => fetch(address).then(() => 'sent', () => 'blocked')"
    with serving({"/": built_file.read_bytes(), "/control": b"<p>", "/leak": b""}) as server:
        control = open_page(address=f"{server.address}/control")
        assert control.evaluate(attempt, f"{server.address}/leak") == "sent"
        server.asked.remove("/leak")

        page = open_page(address=f"{server.address}/")
        wait_for_python(page)
        for place in (page, page.workers[0]):
            assert place.evaluate(attempt, f"{server.address}/leak") == "blocked"
        assert "/leak" not in server.asked
        page.close()
        assert any("Content Security Policy" in line for line in page.trouble)
        page.trouble.clear()


def test_a_saved_copy_is_the_built_file_and_a_key_whatever_was_pasted(answered, built_file):
    assert without_key(saved_copy(answered)) == built_file.read_bytes()


def test_the_browsers_own_save_page_gives_a_file_that_works(answered, open_content, built_file):
    copy = open_content(answered.content().encode())
    expect(copy.get_by_role("textbox", name="Labels")).to_have_value("")
    assert SECRET not in copy.inner_text("body")
    expect_to_work(copy)
    assert without_key(saved_copy(copy)) == built_file.read_bytes()


def test_a_single_file_web_archive_says_that_it_is_only_a_picture(answered, open_content):
    archive = answered.context.new_cdp_session(answered).send("Page.captureSnapshot")["data"]
    copy = open_content(archive.encode(), "copy.mhtml")
    assert "still picture" in copy.locator("body").inner_text()
    # An archive's parts count as requests.
    copy.trouble[:] = [line for line in copy.trouble if not line.startswith("Request: cid:")]


def test_converted_line_ends_do_no_harm(open_content, built_file):
    expect_to_work(open_content(built_file.read_bytes().replace(b"\n", b"\r\n")))


@pytest.mark.parametrize("inside", ["script", "worker", "memory", "notices"])
def test_a_file_that_was_cut_short_says_so(open_content, built_file, inside):
    content = built_file.read_bytes()
    page = open_content(content[: content.index(f'="{inside}">'.encode()) + 1000])
    expect(page.get_by_text("cut short").locator("visible=true").first).to_be_visible()


@pytest.mark.parametrize("asset", ["worker", "memory"])
def test_a_damaged_file_says_so(open_content, built_file, asset):
    content = bytearray(built_file.read_bytes())
    at = content.index(f'data-asset="{asset}">'.encode()) + 50_000
    content[at : at + 8] = b"scrawled"
    expect(open_content(content).get_by_text("is damaged").first).to_be_visible()


def test_a_browser_without_javascript_gets_a_sentence(open_page):
    assert "needs JavaScript" in open_page(java_script_enabled=False).inner_text("body")


def test_a_browser_without_webassembly_gets_a_sentence(open_page):
    page = open_page(init_script="delete window.WebAssembly")
    expect(page.get_by_role("alert")).to_contain_text("needs WebAssembly")


def test_the_unbuilt_shell_says_how_to_build(open_page):
    text = open_page(address=(ROOT / "index.html").as_uri()).inner_text("body")
    assert re.fullmatch(r"This is the empty shell.*python3 build\.py.*dist/index\.html\.", text)
