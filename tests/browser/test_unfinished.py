"""What is typed or half done outlasts a refresh, a stop and a refused file."""

from playwright.sync_api import expect

from browser.keeping import begin_labelling
from browser.labelling import card, press, remark
from browser.test_systems import verdicts
from browser.using import (
    alert,
    answer_dialog,
    box,
    button,
    confirm,
    go,
    open_file,
    stored_workspace,
)


def test_new_verdicts_not_yet_added_and_a_note_on_a_row_with_no_label_outlast_a_refresh(page):
    begin_labelling(page)
    expect(card(page)).to_contain_text("Question")
    press(page, "y")
    go(page, "Improve")
    box(page, "New verdicts").fill("id,verdict\nr1,pa")
    go(page, "Label")
    expect(card(page)).to_contain_text("Question")
    remark(page, "c", "Looks off")
    page.reload()
    note = page.get_by_role("textbox", name="Note")
    expect(note).to_have_value("Looks off")
    press(page, "n")
    expect(note).to_have_value("")
    assert [one.get("note") for one in stored_workspace(page)["edits"]["labels"]][1:] == [
        "Looks off"
    ]
    go(page, "Improve")
    expect(box(page, "New verdicts")).to_have_value("id,verdict\nr1,pa")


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
