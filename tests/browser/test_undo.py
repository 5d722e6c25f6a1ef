"""Work is never lost: refusals change nothing, Undo outlasts a restart, and edits follow rows."""

import json
import re

from playwright.sync_api import expect

from browser.using import (
    alert,
    answer_dialog,
    box,
    button,
    check,
    downloaded,
    go,
    load_example,
    open_file,
    results,
    row,
    select,
    stored_workspace,
    tick,
    unzipped,
    would_question_a_refresh,
    zipped,
)

# The judge passes a2, which the person failed. They agree on the other three.
ROWS = """id,answer,human,judge
a1,It ships on Monday morning,pass,pass
a2,I have no idea at all,fail,pass
a3,Go and ask someone else,fail,fail
a4,It is in stock in every size,pass,pass
"""
MORE = "a5,We deliver to all of Europe,pass,fail\n"
VERSION = "id,verdict\na1,pass\na2,fail\na3,fail\na4,pass\n"


def expect_answer(page, text):
    go(page, "Answer")
    expect(results(page)).to_contain_text(text)


def mark(page, words):
    go(page, "Rows")
    button(page, words).click()
    expect(button(page, words)).to_have_attribute("aria-pressed", "true")


def corrected(page):
    check(page, ROWS)
    mark(page, "My label was wrong")
    expect_answer(page, "4 of 4")


def add_version(page, verdicts=VERSION):
    go(page, "Improve")
    open_file(page, "second.csv", verdicts, "Add a file")
    expect(page.get_by_text("“second.csv” was added.")).to_be_visible()


def test_a_refused_file_or_paste_changes_nothing(page):
    corrected(page)
    before = stored_workspace(page)
    open_file(page, "report.pdf", b"%PDF-1.7\n\x00\x01\x02")
    expect(alert(page)).to_contain_text("PDF")
    expect(alert(page)).to_contain_text("Nothing was changed.")
    expect(results(page)).to_contain_text("4 of 4")
    go(page, "Data")
    page.get_by_text("Add another file").click()
    open_file(page, "report.pdf", b"%PDF-1.7\n\x00\x01\x02", "Add a file")
    expect(alert(page)).to_contain_text("Nothing was changed.")
    assert stored_workspace(page) == before


def test_an_example_is_undone_after_a_restart_and_redo_keeps_what_was_done_since(page):
    corrected(page)
    load_example(page)
    answer_dialog(page, "Replace")
    mark(page, "Unclear")
    page.reload()
    button(page, "Undo").dblclick()
    expect_answer(page, "4 of 4")
    button(page, "Redo").click()
    expect_answer(page, "85 of 100")
    assert [review["mark"] for review in stored_workspace(page)["edits"]["reviews"]] == ["unclear"]
    button(page, "Keep it this way").click()
    assert "I have no idea" not in json.dumps(stored_workspace(page))


def test_an_example_that_was_only_looked_at_is_simply_replaced(page):
    load_example(page)
    expect_answer(page, "85 of 100")
    check(page, ROWS)
    expect_answer(page, "3 of 4")
    expect(button(page, "Undo")).to_be_hidden()

    # Undo passes over the examples, to the user's own rows.
    load_example(page)
    expect_answer(page, "85 of 100")
    open_file(page, "other.csv", ROWS + MORE)
    expect_answer(page, "3 of 5")
    button(page, "Undo").click()
    expect_answer(page, "3 of 4")


def test_removing_a_file_says_what_became_of_the_work_on_its_rows(page):
    corrected(page)
    open_file(page, "second.csv", VERSION.replace("a2,fail\n", ""))
    answer_dialog(page, "A new version")
    expect(page.get_by_text("“second.csv” was added.")).to_be_visible()
    go(page, "Data")
    button(page, "Remove labels.csv").click()
    expect(
        page.get_by_text("Your work on rows that are gone or changed is set aside")
    ).to_be_visible()
    button(page, "Undo").click()
    expect(page.get_by_text("Undone: “labels.csv” was removed.")).to_be_visible()
    expect(button(page, "Redo")).to_be_visible()
    go(page, "Answer")
    assert json.loads(downloaded(page, "JSON"))["judges"][0]["counts"] == [[3, 0], [0, 1]]


def test_edits_follow_when_another_column_becomes_the_id(page):
    corrected(page)
    go(page, "Data")
    select(page, "Role of id").select_option("Not used")
    expect(page.get_by_text("followed their rows")).to_be_visible()
    expect_answer(page, "4 of 4")
    assert stored_workspace(page)["edits"]["corrections"][0]["row"] != "a2"


def test_edits_and_choices_do_not_pass_to_other_rows_with_the_same_header_and_ids(page):
    corrected(page)
    go(page, "Data")
    button(page, "Flip judge").click()
    expect_answer(page, "0 of 4")
    check(page, ROWS.replace(" o", " O").replace(" i", " I").replace(" a", " A"))
    answer_dialog(page, "Replace")
    expect(results(page)).to_contain_text("3 of 4")
    assert stored_workspace(page)["edits"]["corrections"] == []


def test_reviewing_a_new_version_leaves_the_correction_that_the_first_led_to(page):
    corrected(page)
    add_version(page)
    # Now that a2 is corrected to a pass, the second version is wrong to fail it.
    go(page, "Rows")
    select(page, "Judge").select_option(index=1)
    expect(button(page, "My label was wrong")).to_have_attribute("aria-pressed", "false")
    button(page, "Judge was wrong").click()
    edits = stored_workspace(page)["edits"]
    assert [(made["row"], made["label"]) for made in edits["corrections"]] == [("a2", "pass")]
    assert [review["mark"] for review in edits["reviews"]] == ["label-wrong", "judge-wrong"]

    # Nor does that review pass to a version that takes this one's place.
    button(page, "Undo").click()
    expect(button(page, "Redo")).to_be_visible()
    add_version(page, VERSION.replace("a4,pass", "a4,fail"))
    expect(button(page, "Redo")).to_be_hidden()
    go(page, "Rows")
    select(page, "Judge").select_option(index=1)
    expect(row(page)).to_contain_text("I have no idea")
    expect(button(page, "Judge was wrong")).to_have_attribute("aria-pressed", "false")


def test_a_changed_row_is_labelled_anew_and_undo_brings_its_first_label_back(page):
    lines = "id,answer,judge\na,It ships on Monday morning,pass\n"
    open_file(page, "rows.csv", lines)
    go(page, "Label")
    button(page, "Start labelling").click()
    page.get_by_role("button", name="Worked").click()
    expect(page.get_by_role("heading", name="No row is left")).to_be_visible()
    go(page, "Answer")
    open_file(page, "rows.csv", lines.replace("Monday", "Friday"))
    answer_dialog(page, "A corrected copy")
    expect(page.get_by_text("is set aside, and kept")).to_be_visible()
    go(page, "Label")
    expect(page.get_by_text("1 label is set aside")).to_be_visible()
    expect(page.get_by_text("It ships on Friday morning")).to_be_visible()
    page.get_by_role("button", name="Didn't work").click()
    go(page, "Answer")
    expect(results(page)).to_contain_text("0 of 1")
    button(page, "Undo").click()
    expect(results(page)).to_contain_text("1 of 1")
    assert [one["label"] for one in stored_workspace(page)["edits"]["labels"]] == ["pass", "fail"]


def test_a_review_that_names_no_judge_keeps_its_correction_under_a_new_version(page):
    corrected(page)
    files = unzipped(downloaded(page, "save the whole workspace"))
    # As a review from format 1 is, once it has been migrated.
    lines = re.sub(rb'"judge":"[^"]*"', b'"judge":null', files["labels/me.jsonl"])
    open_file(page, "old.zip", zipped(files | {"labels/me.jsonl": lines}))
    expect(page.get_by_role("heading", name="(2)")).to_be_visible()
    add_version(page)
    assert stored_workspace(page)["edits"]["reviews"][0]["judge"] is None
    go(page, "Rows")
    select(page, "Judge").select_option(index=1)
    expect(row(page)).to_contain_text("False alarm")
    button(page, "Judge was wrong").click()
    assert len(stored_workspace(page)["edits"]["corrections"]) == 1


def test_custom_weights_are_still_there_after_a_look_at_another_type(page):
    go(page, "Judge Human score")
    custom = page.get_by_role("radio", name="Custom weights")
    tick(custom)
    box(page, "Ethics weight").fill("0.77")
    tick(page.get_by_role("group", name="Case type").get_by_role("radio").nth(1))
    expect(box(page, "Ethics weight")).to_be_hidden()
    tick(custom)
    expect(box(page, "Ethics weight")).to_have_value("0.77")


def test_with_saving_off_labelling_says_so_and_a_refresh_is_questioned(page):
    check(page, "answer,judge\nIt ships on Monday morning,pass\nI have no idea at all,fail\n")
    expect(page.get_by_role("heading", name="no human labels yet")).to_be_visible()
    go(page, "Privacy and saving")
    switch = page.get_by_role("checkbox", name="Save my work in this browser")
    tick(switch, on=False)
    try:
        go(page, "Check a judge")
        go(page, "Label")
        button(page, "Start labelling").click()
        expect(page.get_by_text("Saving is off, so these labels last only")).to_be_visible()
        expect(page.get_by_text("Every label is saved")).to_be_hidden()
        # The paste alone would be lost.
        assert would_question_a_refresh(page)
        page.get_by_role("button", name="Worked").click()
        assert would_question_a_refresh(page)
    finally:
        go(page, "Privacy and saving")
        tick(switch)
