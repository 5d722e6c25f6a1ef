"""Work that is saved from disk is private, and that costs nobody their work."""

import json
import re

import pytest
from playwright.sync_api import expect

from browser.everyone import assert_fit_for_everyone
from browser.keeping import (
    MARK,
    begin_labelling,
    expect_labels,
    rows_to_label,
    save_packet,
    seen_by_another_file,
    start_packet,
    visit,
    with_key,
)
from browser.labelling import card, press, remark, row_on_show
from browser.serving import serving
from browser.test_saved_formats import PUT_IN_STORAGE
from browser.using import (
    alert,
    answer_dialog,
    box,
    button,
    downloaded,
    drop,
    erase,
    expect_saved,
    go,
    large_sources,
    open_file,
    refresh_was_questioned,
    storage,
    without_key,
    would_question_a_refresh,
)
from browser.watched import wait_for_python

KEEP_HERE = "Keep it here, where other local files can read it"


@pytest.fixture
def keyless(open_page):
    return open_page(private=True)


@pytest.fixture
def open_copy(keyless, built_file, tmp_path):
    """open_copy(digit): a copy with that key, in the same browser."""
    return lambda digit: visit(
        keyless.context, with_key(built_file, tmp_path / f"{digit}.html", digit)
    )


def label_two(page):
    begin_labelling(page)
    expect(card(page)).to_contain_text("Question")
    remark(page, "c", MARK)
    press(page, "y")
    press(page, "n")


def drop_copy(page, path):
    assert drop(page.get_by_role("heading").first, path.name, path.read_text()[:5000])


def locked(page):
    go(page, "Workspaces")
    return page.get_by_role("region", name="Locked work").get_by_role("listitem")


def test_a_file_with_no_key_keeps_work_in_its_tab_until_it_is_kept(keyless, built_file, tmp_path):
    page = keyless
    wait_for_python(page)
    assert not would_question_a_refresh(page)
    label_two(page)
    expect(page.get_by_role("main")).to_contain_text("only until you close the tab")
    assert not re.search(r"\bsaved\b", page.inner_text("body"), re.IGNORECASE)
    assert_fit_for_everyone(page)
    # A link, the same link again, and Back each give the tab another history entry.
    for link in ("Workspaces", "AI stance score", "AI stance score"):
        go(page, link)
    assert refresh_was_questioned(page)
    page.go_back()
    box(page, "Name").fill(MARK)
    go(page, "Check a judge")
    expect_labels(page, 2)
    assert refresh_was_questioned(page)
    expect_labels(page, 2)

    copy = tmp_path / "judgewise.html"
    copy.write_bytes(downloaded(page, "Keep my work"))
    assert without_key(copy.read_bytes()) == built_file.read_bytes()
    expect(page.get_by_role("contentinfo")).to_contain_text("kept for your saved copy")
    assert not refresh_was_questioned(page)
    page.close()
    seen = seen_by_another_file(page.context, tmp_path)
    assert "judgewise:sources" in seen
    assert MARK not in seen

    kept = visit(page.context, copy)
    expect_labels(kept, 2)
    expect(button(kept, "Keep my work")).to_be_hidden()
    assert downloaded(kept, "Save a copy") == copy.read_bytes()


def test_work_that_is_kept_here_outlasts_the_tab_and_the_question_is_not_asked_again(
    keyless, built_file, tmp_path
):
    label_two(keyless)
    button(keyless, KEEP_HERE).click()
    expect_saved(keyless)
    keyless.close()
    again = visit(keyless.context, built_file)
    expect_labels(again, 2)
    expect(button(again, "Keep my work")).to_be_hidden()
    expect(again.get_by_role("contentinfo")).to_contain_text("Other local files can read it.")
    # So the other file does find what there is to find.
    assert seen_by_another_file(keyless.context, tmp_path).count(MARK) > 40


def test_work_under_another_key_opens_when_that_copy_is_dropped(keyless, open_copy, tmp_path):
    older = open_copy("1")
    label_two(older)
    expect_saved(older)
    older.close()

    newer = open_copy("2")
    expect(newer.get_by_role("link", name="that is locked")).to_be_visible()
    expect(locked(newer)).to_contain_text(["1 workspace, last changed"])
    assert_fit_for_everyone(newer)
    drop_copy(newer, tmp_path / "2.html")
    expect(alert(newer)).to_contain_text("holds no key to any locked work")
    drop_copy(newer, tmp_path / "1.html")
    expect_labels(newer, 2)
    expect_saved(newer)
    newer.close()
    newer = open_copy("2")
    expect_labels(newer, 2)
    expect(card(newer)).to_contain_text(MARK)
    expect(locked(newer)).to_have_count(0)
    newer.close()

    # A file with no key takes the older copy's, and hands it on.
    go(keyless, "Workspaces")
    open_file(keyless, "2.html", (tmp_path / "2.html").read_bytes(), "Choose the older copy")
    expect_labels(keyless, 2)
    assert b"2" * 80 in downloaded(keyless, "Save a copy")
    assert MARK not in seen_by_another_file(keyless.context, tmp_path)


def test_locked_work_is_deleted_with_its_files_and_only_when_asked(keyless, open_copy):
    for digit in "12":
        page = open_copy(digit)
        open_file(page, "rows.csv", rows_to_label(40, 600))
        expect(page.get_by_role("main")).to_contain_text("no human labels yet")
        expect_saved(page)
    assert large_sources(page) == 2
    locked(page).get_by_role("button").click()
    answer_dialog(page, "Delete")
    expect(locked(page)).to_have_count(0)
    assert large_sources(page) == 1
    page.reload()
    go(page, "Check a judge")
    expect(page.get_by_role("main")).to_contain_text("no human labels yet")
    expect(locked(keyless)).to_have_count(1)


def test_plain_work_of_an_earlier_release_is_encrypted_only_under_a_key_that_lasts(
    keyless, built_file, open_copy, tmp_path
):
    rows = rows_to_label(40, 600)
    edits = {"labels": {}, "corrections": {}, "reviews": {}, "examples": {}, "skipped": []}
    source = {"key": "k", "name": "rows.csv", "size": len(rows)}
    old = {"judgewise": 1, "id": "old", "name": "Old", "sources": [source], "edits": edits}
    old |= {"draft": None, "choices": {}, "tools": {}, "labelling": None}
    held = {"judgewise:workspace:old": json.dumps(old), "judgewise:current": "old"}
    sample = {"localStorage": held, "indexedDB": {"k": rows}, "indexedDBBuffers": {}}
    keyless.evaluate(PUT_IN_STORAGE, sample)
    keyless.reload()
    expect(keyless.get_by_role("main")).to_contain_text("Other HTML files on this computer can")
    go(keyless, "Workspaces")
    box(keyless, "Name").fill(MARK)
    downloaded(keyless, "Keep my work")
    expect_saved(keyless)
    keyless.close()
    again = visit(keyless.context, built_file, "#workspaces")
    expect(box(again, "Name")).to_have_value(MARK)

    copy = open_copy("1")
    expect(copy.get_by_role("main")).to_contain_text("no human labels yet")
    expect(again.get_by_text("has encrypted this workspace")).to_be_visible()
    assert MARK not in seen_by_another_file(copy.context, tmp_path)
    copy.reload()
    go(copy, "Rows")
    expect(copy.get_by_role("main")).to_contain_text("Question 0?")


def test_a_host_stores_plainly_and_gives_each_visitor_one_key(open_page, built_file, tmp_path):
    # Someone has put their own copy on the host.
    hosted = with_key(built_file, tmp_path / "hosted.html", "1").read_bytes()
    with serving({"/": hosted}) as server:
        page = open_page("workspaces", address=f"{server.address}/")
        box(page, "Name").fill(MARK)
        assert MARK in str(storage(page))
        first = downloaded(page, "Save a copy")
        # Until then the status line says nothing else.
        wait_for_python(page)
        erase(page)
        page.reload()
        assert downloaded(page, "Save a copy") == first
        other = downloaded(open_page(address=f"{server.address}/"), "Save a copy")
    assert len({first, other, hosted}) == 3


def test_two_tabs_of_a_copy_are_dealt_different_rows_and_keep_both_labels(open_copy):
    first = open_copy("1")
    begin_labelling(first)
    mine = row_on_show(first)
    # In a process of its own, as a user's second tab is.
    second = first.context.new_page()
    second.goto(first.url.partition("#")[0])
    go(second, "Label")
    expect(card(second)).to_contain_text(re.compile(rf"Question (?!{mine}\?)\d+\?"))
    press(second, "n")
    expect_labels(first, 1)
    assert press(first, "y") == mine
    expect_labels(second, 2)


def test_a_packet_is_private_keeps_a_damaged_entry_and_is_erased_with_everything(keyless, tmp_path):
    label_two(keyless)
    path = save_packet(keyless, tmp_path / "packet.html")
    packet = start_packet(visit(keyless.context, path))
    press(packet, "y")
    remark(packet, "c", f"Not yet sure, {MARK}")
    expect(packet.get_by_text("Every label is saved.")).to_be_visible()
    packet.reload()
    expect(packet.get_by_role("progressbar", name="1 of")).to_be_visible()
    expect(packet.get_by_role("textbox", name="Note")).to_have_value(f"Not yet sure, {MARK}")
    seen = seen_by_another_file(keyless.context, tmp_path)
    assert "judgewise-packet:" in seen
    assert MARK not in seen

    (name,) = [name for name in storage(packet) if "packet" in name]
    erase(keyless)
    expect(box(packet, "Your name")).to_be_visible()
    packet.reload()
    expect(box(packet, "Your name")).to_be_visible()

    damaged = '{"author":"Sam","given":[{"row":"a","lab'
    packet.evaluate("(entry) => localStorage.setItem(...entry)", [name, damaged])
    packet.reload()
    press(start_packet(packet), "n")
    expect(packet.get_by_text("Every label is saved.")).to_be_visible()
    packet.reload()
    expect(packet.get_by_role("progressbar", name="1 of")).to_be_visible()
    assert downloaded(packet, "Download them").decode() == damaged
