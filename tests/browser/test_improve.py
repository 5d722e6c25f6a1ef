"""Improving a judge with a planted weakness, and proving it on rows that it never saw."""

import re

from playwright.sync_api import expect

from browser.everyone import assert_fit_for_everyone
from browser.using import (
    alert,
    answer_dialog,
    box,
    button,
    check,
    confirm,
    downloaded,
    fill_lines,
    go,
    hold,
    open_box,
    open_file,
    reading,
    release,
    results,
    row,
    stored_workspace,
    tick,
    wait_for_held_call,
)
from unit.improve.made_up import labelled, mended, verdicts, weak
from unit.improve.made_up import results as made_up_results

ROWS = made_up_results()


def part(page, name):
    return page.get_by_role("region", name=name, exact=True)


def line(within, name):
    return within.get_by_role("row").filter(has=within.page.get_by_role("rowheader", name=name))


def begin(page, text=None):
    open_file(page, "labels.csv", text or labelled(ROWS))
    go(page, "Improve")
    expect(part(page, "Where the errors gather")).to_contain_text("gather in 1 place")


def test_a_version_that_memorised_its_rows_is_no_better_on_the_test_set(page):
    patterns, test_set, versions = (
        part(page, name) for name in ("Where the errors gather", "The test set", "Versions")
    )
    begin(page)
    expect(patterns).to_contain_text("the word “refund”, the judge misses 40 of 40 failures")
    button(test_set, "Lock the test set").click()
    expect(test_set).to_contain_text("120 rows are locked away")
    page.wait_for_function("Object.values(localStorage).some((text) => text.includes('\"seed\"'))")
    locked = set(stored_workspace(page)["split"]["test"])
    missed = [r["id"] for r in ROWS[3::6] if r["id"] not in locked]
    expect(patterns).to_contain_text(f"misses {len(missed)} of {len(missed)} failures")
    patterns.get_by_role("link", name=f"Open {len(missed)} rows").click()
    expect(row(page)).to_contain_text(f"x{missed[0][1:]}x")
    expect(row(page)).to_contain_text(f"1 of {len(missed)}")
    shown = page.get_by_role("main").inner_html()
    assert not {f"t{n}" for n in re.findall(r"x(\d+)x", shown)} & locked

    def memorised(result):
        return weak(result) if result["id"] in locked else result["human"]

    def lenient(_):
        return "pass"

    # Each comes in another way, and only the last way does not say what it is.
    page.go_back()
    fill_lines(box(page, "New verdicts"), verdicts(ROWS, memorised))
    button(page, "Add these verdicts").click()
    expect(line(versions, "verdicts-2.csv")).to_contain_text("better")
    open_file(page, "lenient.csv", labelled(ROWS, lenient), "Add a file")
    expect(line(versions, "lenient.csv")).to_contain_text("worse")
    open_file(page, "mended.csv", labelled(ROWS, mended))
    answer_dialog(page, "A new version")
    expect(results(page)).to_contain_text("“mended.csv” is better than “lenient.csv”")
    go(page, "Improve")
    expect(test_set).to_contain_text("No version has been scored")

    tick(test_set.get_by_label("lenient.csv"), False)
    button(test_set, "Show the test result").click()
    expect(test_set).to_contain_text("3 versions have been scored")
    expect(test_set).to_contain_text(
        "“verdicts-2.csv” beats “labels.csv” in development, but is no better"
    )
    expect(line(test_set, "verdicts-2.csv")).to_contain_text("cannot tell")
    expect(line(test_set, "mended.csv")).to_contain_text("better")
    assert_fit_for_everyone(page)
    page.reload()
    expect(test_set).to_contain_text("3 versions have been scored")
    line(versions, "verdicts-2.csv").get_by_role("link", name="Fixed").click()
    expect(row(page)).to_contain_text("labels.csv")
    go(page, "Answer")
    report = downloaded(page, "Markdown").decode()
    assert "On the test rows" in report
    assert not set(re.findall(r"\bt\d+\b", report)) & locked

    go(page, "Improve")
    button(test_set, "Give up the test set").click()
    answer_dialog(page, "Give it up")
    button(test_set, "Lock the test set").click()
    expect(test_set).to_contain_text("3 versions have been scored")


def test_a_file_that_is_added_twice_is_one_version_until_it_changes(page):
    versions = part(page, "Versions")
    begin(page)
    open_file(page, "run.csv", verdicts(ROWS, mended), "Add a file")
    expect(line(versions, "run.csv")).to_be_visible()
    open_file(page, "run.csv", verdicts(ROWS, mended), "Add a file")
    expect(alert(page)).to_contain_text("“run.csv” has been added already")
    open_file(page, "run.csv", verdicts(ROWS, lambda _: "pass"), "Add a file")
    expect(line(versions, "Version 3")).to_contain_text("worse")


def test_a_version_has_a_name_a_prompt_and_the_change_from_the_last(page):
    versions = part(page, "Versions")
    begin(page)
    open_file(page, "again.csv", verdicts(ROWS, mended), "Add a file")
    expect(line(versions, "again.csv")).to_be_visible()
    folds = part(page, "Add the next version").locator("details")
    expect(folds).to_have_count(2)
    for fold, prompt in zip(folds.all(), ("Be <b>kind</b>.", "Be strict."), strict=True):
        fold.locator("summary").click()
        box(fold, "Prompt").fill(prompt)
    expect(folds.last.locator("p del")).to_have_text("<b>kind</b>.")
    box(folds.last, "Name").fill("Strict")
    page.keyboard.press("Tab")
    expect(line(versions, "Strict")).to_be_visible()
    again = folds.last.get_by_label("This is “labels.csv” run again")
    tick(again)
    expect(page.get_by_role("main")).to_contain_text("The 2 runs differ on 40 of the 240 rows")
    expect(folds.last.locator("summary")).to_contain_text("Strict again.csv, a rerun")
    expect(again).to_be_checked()
    assert_fit_for_everyone(page)
    page.get_by_role("link", name="Rows that flip").click()
    expect(row(page)).to_contain_text("1 of 40")

    # Python says what these two hold, and they keep a press until it has.
    go(page, "Data")
    as_versions, role = page.get_by_label("are versions of one"), page.get_by_label("Role of topic")
    expect(as_versions).to_be_checked()
    hold(page)
    tick(as_versions, False)
    role.select_option("Not used")
    wait_for_held_call(page)
    assert (as_versions.is_checked(), role.input_value()) == (False, "none")
    release(page)


def test_a_file_with_the_same_ids_and_other_text_is_asked_about(page):
    begin(page)
    other = labelled([r | {"question": f"Now {r['question']}"} for r in ROWS], mended)
    open_file(page, "other.csv", other)
    expect(page.get_by_role("dialog")).to_contain_text("“question” differs in 240 of 240")
    answer_dialog(page, "Cancel")
    open_file(page, "other.csv", other, "Add a file")
    answer_dialog(page, "Another system")
    expect(page).to_have_url(re.compile("#check/systems$"))
    button(page, "Undo").click()
    go(page, "Improve")
    open_file(page, "other.csv", other, "Add a file")
    answer_dialog(page, "A new version")
    confirm(page)
    expect(line(part(page, "Versions"), "other.csv")).to_contain_text("better")


def test_the_search_can_be_stopped_and_the_answer_follows_the_users_bar(page):
    patterns = part(page, "Where the errors gather")
    open_file(page, "labels.csv", labelled(ROWS, mended))
    expect(results(page)).to_contain_text("You can trust this judge")
    hold(page)
    go(page, "Improve")
    wait_for_held_call(page)
    button(patterns, "Cancel").click()
    release(page)
    button(patterns, "Search again").click()
    expect(patterns).to_contain_text("The errors look scattered.")

    page.get_by_label("Failures caught (%)").fill("99")
    page.keyboard.press("Enter")
    expect(part(page, "Your bar for trust")).to_contain_text("Your own bar for trust is 99%")
    go(page, "Answer")
    expect(results(page)).to_contain_text("To be trusted it needs 99%.")


def test_pasted_test_rows_leave_the_box_and_wrong_verdicts_are_asked_about(page):
    check(page, labelled(ROWS[:60]))
    go(page, "Improve")
    button(page, "Lock the test set").click()
    expect(part(page, "The test set")).to_contain_text("30 rows are locked away")
    expect(open_box(page)).to_have_value("")

    box(page, "New verdicts").fill("id,judge\nother1,pass\nother2,fail")
    button(page, "Add these verdicts").click()
    expect(reading(page)).to_contain_text("0 of 60 match")
    button(page, "Undo").click()
    expect(part(page, "The test set")).to_contain_text("30 rows are locked away")
