"""Saved work: what goes wrong with storage, tabs and the worker, and that nothing is lost."""

import json
import re

import pytest
from playwright.sync_api import expect

from browser.keeping import begin_labelling
from browser.labelling import card, press, remark, start_labelling
from browser.test_systems import verdicts
from browser.using import (
    FOUR_ROWS,
    alert,
    answer_dialog,
    box,
    button,
    check,
    confirm,
    downloaded,
    erase,
    expect_saved,
    go,
    hold,
    large_sources,
    load_example,
    many_rows,
    mark_first_disagreement,
    open_file,
    refresh_was_questioned,
    release,
    results,
    row,
    select,
    storage,
    stored_workspace,
    unzipped,
    wait_for_held_call,
)
from browser.watched import kill_worker, wait_for_python

LARGE, LARGE_ANSWER = many_rows(3000), "9,000 of 12,000"
SWITCH = "Save my work in this browser"

FILL_STORAGE = """() => {
  let filler = "";
  for (let size = 2 ** 23; size >= 1; size /= 2) {
    try {
      localStorage.setItem("another page", filler + "x".repeat(size));
      filler += "x".repeat(size);
    } catch {}
  }
}"""
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
  Object.defineProperty(window, name, {
    get() { throw new DOMException("Access is denied", "SecurityError"); },
  });
}"""
REFUSE_LARGE = """() => {
  const put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
  window.makeRoom = () => { IDBObjectStore.prototype.put = put; };
}"""
# A transaction that never ends holds up every write behind it, and is undone with them.
STALL_LARGE = """() => {
  IDBObjectStore.prototype.put = function () {
    const again = () => { this.count().onsuccess = again; };
    again();
  };
}"""
STALL_FILE = """() => {
  const stream = File.prototype.stream;
  const gate = new Promise((open) => { window.finishFile = open; });
  const asked = Promise.withResolvers();
  window.fileAsked = asked.promise;
  window.fileRead = new Promise((done) => {
    File.prototype.stream = function () {
      asked.resolve();
      File.prototype.stream = stream;
      return stream.call(this).pipeThrough(new TransformStream({ start: () => gate, flush: done }));
    };
  });
}"""


@pytest.fixture
def page(erased_page):
    yield erased_page
    for other in erased_page.context.pages[1:]:
        other.close()
    erased_page.evaluate("localStorage.removeItem('another page')")


def second_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    return other


def correct_a_label(page):
    mark_first_disagreement(page)


def open_corrected_row(page):
    go(page, "Rows")
    select(page, "Show").select_option("Corrected (1)")
    expect(row(page)).to_contain_text("then corrected")
    return box(page, "Reason")


def test_full_storage_offers_the_work_as_a_file_and_saves_once_there_is_room(page):
    check(page, FOUR_ROWS)
    expect(results(page)).to_contain_text("3 of 4")
    before = stored_workspace(page)
    page.evaluate(FILL_STORAGE)
    correct_a_label(page)
    expect(alert(page)).to_contain_text("save it as a file before you close or refresh")
    expect(results(page)).to_contain_text("4 of 4")
    rescued = unzipped(downloaded(page, "Download my work"))
    assert rescued["data/labels.csv"].decode() == FOUR_ROWS
    made = [json.loads(line) for line in rescued["labels/me.jsonl"].splitlines()]
    assert [one["label"] for one in made if one["kind"] == "correction"] == ["pass"]
    assert stored_workspace(page) == before

    page.evaluate("localStorage.removeItem('another page')")
    open_corrected_row(page).fill("Misread")
    expect(alert(page)).to_be_hidden()
    assert [one["label"] for one in stored_workspace(page)["edits"]["corrections"]] == ["pass"]


def test_a_large_source_that_found_no_room_is_saved_once_there_is_some(page):
    page.evaluate(REFUSE_LARGE)
    open_file(page, "large.csv", LARGE)
    expect(alert(page)).to_contain_text("could not be saved")
    page.evaluate("makeRoom()")
    correct_a_label(page)
    expect_saved(page)
    assert large_sources(page) == 1


def test_blocked_storage_leaves_the_page_working_and_the_work_can_be_carried_off(open_page, page):
    blocked = open_page(init_script=BLOCK_STORAGE)
    open_file(blocked, "large.csv", LARGE)
    expect(results(blocked)).to_contain_text(LARGE_ANSWER)
    expect(alert(blocked)).to_contain_text("full or blocked")
    open_file(page, "rescued.json", downloaded(blocked, "Download my work"))
    expect(results(page)).to_contain_text(LARGE_ANSWER)
    erase(blocked)
    expect(results(blocked)).to_be_hidden()


def test_damaged_and_newer_work_is_kept_and_offered_but_never_overwritten(page):
    check(page, FOUR_ROWS)
    expect(results(page)).to_be_visible()
    good = stored_workspace(page)
    expect_saved(page)
    # IndexedDB has a good copy of this one, and of no other.
    mended = {f"judgewise:workspace:{good['id']}": json.dumps(good)[:-20]}
    kept = {
        "judgewise:workspace:cut": json.dumps(good)[:-20],
        "judgewise:workspace:newer": json.dumps(good | {"judgewise": 4}),
        "judgewise:workspace:odd": json.dumps(good | {"edits": []}),
    }
    page.evaluate("(kept) => void Object.assign(localStorage, kept)", kept | mended)
    page.reload()
    whys = ["damaged or cut short", "a newer version of Judgewise wrote it", "it is damaged."]
    expect(alert(page)).to_contain_text(whys)
    expect(results(page)).to_contain_text("3 of 4")
    correct_a_label(page)
    assert kept.items() <= storage(page).items()
    assert downloaded(page, "Download the saved work").decode() == json.dumps(good)[:-20]
    button(page, "Delete it").first.click()
    answer_dialog(page, "Delete")
    expect(alert(page)).to_contain_text(whys[1:])


def test_two_tabs_follow_each_other_and_neither_undoes_the_other(page):
    check(page, FOUR_ROWS)
    expect(results(page)).to_be_visible()
    name = stored_workspace(page)["name"]
    other = second_tab(page)
    correct_a_label(other)
    expect(results(page)).to_contain_text("4 of 4")
    expect(page.get_by_text("Another tab changed this workspace")).to_be_visible()
    open_corrected_row(page).fill("From the first")
    expect(open_corrected_row(other)).to_have_value("From the first")

    # The list of workspaces is drawn before the other tab's change, and used after it.
    go(page, "Workspaces")
    button(page, "New workspace").click()
    go(page, "Workspaces")
    expect(button(page, name)).to_be_visible()
    page.evaluate("void (window.heard = new Promise((done) => addEventListener('storage', done)))")
    box(other, "Reason").fill("From the second")
    page.evaluate("heard.then(() => {})")
    button(page, name).click()
    expect(open_corrected_row(page)).to_have_value("From the second")

    erase(other)
    expect(page.get_by_text("This workspace was erased in another tab.")).to_be_visible()
    expect(box(page)).to_have_value("")


def test_the_switch_empties_storage_and_turning_it_on_keeps_the_work_of_both_tabs(page):
    open_file(page, "large.csv", LARGE)
    expect(results(page)).to_contain_text(LARGE_ANSWER)
    expect_saved(page)
    other = second_tab(page)
    expect(results(other)).to_contain_text(LARGE_ANSWER)
    go(page, "Privacy and saving")
    page.get_by_role("checkbox", name=SWITCH).uncheck()
    expect(other.get_by_role("contentinfo")).to_contain_text("Saving is off.")
    correct_a_label(other)
    expect(results(other)).to_contain_text("9,001 of 12,000")
    assert not [key for key in storage(page) if "workspace" in key]
    assert large_sources(page) == 0

    page.get_by_role("checkbox", name=SWITCH).check()
    expect(other.get_by_text("this tab now has its own copy")).to_be_visible()
    expect_saved(other)
    go(page, "Workspaces")
    expect_saved(page)
    button(page, "Delete this workspace").click()
    answer_dialog(page, "Delete")
    other.reload()
    expect(results(other)).to_contain_text("9,001 of 12,000")


def test_with_saving_off_nothing_is_stored_and_the_switch_outlasts_a_refresh(page):
    go(page, "Privacy and saving")
    page.get_by_role("checkbox", name=SWITCH).uncheck()
    go(page, "Check a judge")
    open_file(page, "large.csv", LARGE)
    expect(results(page)).to_contain_text(LARGE_ANSWER)
    assert (storage(page), large_sources(page)) == ({"judgewise:saving": "off"}, 0)
    go(page, "Workspaces")
    button(page, "New workspace").click()
    expect(page.get_by_role("dialog")).to_contain_text("unless you save it as a file")
    answer_dialog(page, "Cancel")
    page.reload()
    go(page, "Privacy and saving")
    expect(page.get_by_role("checkbox", name=SWITCH)).not_to_be_checked()
    page.get_by_role("checkbox", name=SWITCH).check()


def test_a_refresh_in_the_middle_of_a_save_is_questioned_and_keeps_the_edits(page):
    page.evaluate(STALL_LARGE)
    open_file(page, "large.csv", LARGE)
    correct_a_label(page)
    expect(page.get_by_role("contentinfo")).to_contain_text("Saving…")
    assert refresh_was_questioned(page)
    expect(alert(page)).to_contain_text("Open or paste it again. The rest of your work is kept.")
    open_file(page, "large.csv", LARGE)
    expect(results(page)).to_contain_text("9,001 of 12,000")
    expect_saved(page)
    assert not refresh_was_questioned(page)
    expect(results(page)).to_contain_text("9,001 of 12,000")


def test_a_large_file_is_answered_before_it_is_copied_and_erasing_then_leaves_nothing(page):
    page.evaluate(STALL_FILE)
    open_file(page, "erased.csv", LARGE)
    expect(results(page)).to_contain_text(LARGE_ANSWER)
    page.evaluate("fileAsked")
    erase(page)
    page.evaluate("() => { finishFile(); return fileRead; }")
    # A later copy ends later, so once it is saved the first has had its chance.
    open_file(page, "kept.csv", LARGE)
    expect(results(page)).to_contain_text(LARGE_ANSWER)
    expect_saved(page)
    assert large_sources(page) == 1


def test_new_verdicts_that_are_typed_but_not_yet_added_outlast_a_refresh(page):
    check(page, FOUR_ROWS)
    go(page, "Improve")
    box(page, "New verdicts").fill("id,verdict\n1,pa")
    page.reload()
    expect(box(page, "New verdicts")).to_have_value("id,verdict\n1,pa")


def test_a_label_is_not_called_saved_until_indexeddb_has_it(page):
    begin_labelling(page)
    press(page, "y")
    expect(page.get_by_text("Every label is saved.")).to_be_visible()
    page.evaluate(STALL_LARGE)
    press(page, "y")
    expect(page.get_by_text("Saving…")).to_have_count(2)
    # localStorage has it, so a refresh loses nothing.
    assert not refresh_was_questioned(page)
    expect(button(page, "Your labels (2)")).to_be_visible()


def test_a_note_outlasts_a_refresh_before_its_row_has_a_label(page):
    begin_labelling(page)
    expect(card(page)).to_contain_text("Question")
    remark(page, "c", "Looks off")
    page.reload()
    note = page.get_by_role("textbox", name="Note")
    expect(note).to_have_value("Looks off")
    press(page, "n")
    expect(note).to_have_value("")
    assert [one["note"] for one in stored_workspace(page)["edits"]["labels"]] == ["Looks off"]


def test_a_half_labelled_input_waits_through_a_stop_and_counts_only_when_whole(page):
    files = [verdicts("terse", 10, 1), verdicts("flattering", 2, 12)]
    page.get_by_label("Open a file", exact=True).set_input_files(files)
    confirm(page)
    button(page, "Compare the files as systems").click()
    button(page, "Label until it is settled").click()
    button(page, "Use these fields").click()
    expect(page.get_by_role("status")).to_have_text("Input 1")
    page.keyboard.press("n")
    button(page, "Stop for now").click()
    assert stored_workspace(page)["edits"]["labels"] == []
    button(page, "Label until it is settled").click()
    expect(page.get_by_role("region", name="Output 2")).to_have_class("panel turn")
    page.keyboard.press("y")
    assert [one["label"] for one in stored_workspace(page)["edits"]["labels"]] == ["fail", "pass"]


def test_a_refused_file_or_the_example_does_not_drop_a_calculators_open_batch(page):
    go(page, "Judge Human score")
    batch = page.get_by_role("region", name="Pasted verdicts")
    cases = "name,type,HYPE\nAda,PRODUCT_BRAND,3\nBo,PRODUCT_BRAND,4"
    open_file(page, "mine.csv", cases, "Open a file of verdicts")
    expect(batch).to_contain_text("Ada")
    open_file(page, "picture.png", b"\x89PNG\r\n\x1a\n\0\0", "Open a file of verdicts")
    expect(alert(page)).to_contain_text("“mine.csv” is still open.")
    button(page, "Load example verdicts").click()
    answer_dialog(page, "Cancel")
    expect(batch).to_contain_text("Ada")
    open_file(page, "next.csv", cases.replace("Ada", "Cy"), "Open a file of verdicts")
    expect(batch).to_contain_text("Cy")


def test_with_saving_off_a_refresh_asks_before_it_drops_what_was_typed(open_page):
    page = open_page("privacy")
    page.get_by_role("checkbox", name=SWITCH).uncheck()
    go(page, "AI stance score")
    expect(box(page, "Name")).to_be_visible()
    assert not refresh_was_questioned(page)
    box(page, "Name").press_sequentially("Ada")
    assert refresh_was_questioned(page)


def test_the_browser_is_asked_to_keep_storage_once_there_is_a_label(open_page):
    spy = "if (navigator.storage) navigator.storage.persist = async () => (self.asked = true)"
    page = open_page(init_script=spy)
    begin_labelling(page)
    assert not page.evaluate("window.asked")
    press(page, "y")
    assert page.evaluate("window.asked")


def test_a_large_file_is_still_there_after_it_has_left_the_disk(page, tmp_path):
    path = tmp_path / "large.csv"
    path.write_text(LARGE)
    page.get_by_label("Open a file").set_input_files(path)
    expect(results(page)).to_contain_text(LARGE_ANSWER)
    expect_saved(page)
    path.unlink()
    kill_worker(page)
    correct_a_label(page)
    expect(results(page)).to_contain_text("9,001 of 12,000")
    page.reload()
    expect(results(page)).to_contain_text("9,001 of 12,000")


def end_worker_during_a_call(page, start_call, fault):
    wait_for_python(page)
    hold(page)
    start_call()
    wait_for_held_call(page)
    with page.expect_worker():
        page.workers[-1].evaluate(f"void setTimeout(() => {{ {fault} }})")
    release(page)


def test_a_worker_that_runs_out_of_memory_or_dies_is_said_to_and_loses_nothing(page):
    rows = "judge,text\npass,One\nfail,Two\n"
    exhausted = "Promise.reject(new RangeError('out of memory'))"
    end_worker_during_a_call(page, lambda: check(page, rows), exhausted)
    expect(alert(page)).to_contain_text("ran out of memory. Your work is kept. Close other tabs")
    expect(box(page)).to_have_value(rows)
    button(page, "Check agreement").click()

    start_labelling(page)
    # Until a row has come the key does nothing, and no call would follow.
    expect(card(page)).to_contain_text(re.compile("One|Two"))
    end_worker_during_a_call(page, lambda: page.keyboard.press("y"), "throw new Error('killed')")
    expect(alert(page)).to_contain_text("Your work is kept.")
    button(page, "Try again").click()
    expect(page.get_by_role("progressbar", name="1 of").first).to_be_visible()


def test_a_second_input_wins_over_one_that_is_still_being_read(page):
    hold(page)
    open_file(page, "first.csv", LARGE)
    wait_for_held_call(page)
    check(page, FOUR_ROWS)
    release(page)
    expect(results(page)).to_contain_text("3 of 4")

    page.evaluate(STALL_FILE)
    open_file(page, "slow.csv", FOUR_ROWS)
    load_example(page)
    expect(results(page)).to_contain_text("85 of 100")
    page.evaluate("() => { finishFile(); return fileRead; }")
    assert json.loads(downloaded(page, "JSON"))["reading"]["rows"] == 100
    assert [source["name"] for source in stored_workspace(page)["sources"]] == ["support-bot.csv"]
