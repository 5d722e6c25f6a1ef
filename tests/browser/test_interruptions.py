"""A file that is slow or gone, a worker that dies, and input that overtakes other input."""

import json
import re

from playwright.sync_api import expect

from browser.labelling import card, start_labelling
from browser.using import (
    FOUR_ROWS,
    alert,
    box,
    button,
    check,
    downloaded,
    erase,
    expect_saved,
    hold,
    large_sources,
    load_example,
    many_rows,
    mark_first_disagreement,
    open_file,
    release,
    results,
    stored_workspace,
    wait_for_held_call,
)
from browser.watched import kill_worker, wait_for_python

LARGE, LARGE_ANSWER = many_rows(3000), "9,000 of 12,000"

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


def test_a_large_file_is_still_there_after_it_has_left_the_disk(page, tmp_path):
    path = tmp_path / "large.csv"
    path.write_text(LARGE)
    page.get_by_label("Open a file").set_input_files(path)
    expect(results(page)).to_contain_text(LARGE_ANSWER)
    expect_saved(page)
    path.unlink()
    kill_worker(page)
    mark_first_disagreement(page)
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
