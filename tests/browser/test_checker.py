"""The checker, from a paste or a file to its answer."""

import io
import json
import shlex

import openpyxl
from playwright.sync_api import expect

from browser.using import (
    FOUR_ROWS,
    HOLDABLE,
    alert,
    answer_dialog,
    box,
    button,
    check,
    confirm,
    downloaded,
    drop,
    erase,
    go,
    hold,
    large_sources,
    load_example,
    many_rows,
    mark_first_disagreement,
    open_box,
    open_file,
    paste,
    reading,
    release,
    results,
    row,
    select,
    storage,
    stored_workspace,
    wait_for_held_call,
)
from browser.watched import kill_worker
from judgewise.cli import main
from shared_files import shared


def expect_answer(page, *figures):
    for figure in figures:
        expect(results(page)).to_contain_text(figure)


def expect_after_change(page, *figures):
    """Look at the answer, and go back to the data."""
    go(page, "Answer")
    expect_answer(page, *figures)
    go(page, "Data")


def test_a_press_before_python_is_ready_is_answered(open_page):
    page = open_page(init_script=HOLDABLE + "window.held = [];")
    check(page, FOUR_ROWS)
    expect(page.get_by_role("status")).to_contain_text("Starting Python")
    release(page)
    expect_answer(page, "3 of 4")
    expect(page.get_by_role("status")).to_contain_text("too few labels")


def test_a_paste_and_its_answer_outlast_a_refresh_but_not_an_erasure(page):
    text = "PASS\tyes\nFail\tyes\nfail\tno\n"
    paste(box(page), text)
    box(page).press("ControlOrMeta+Enter")
    expect_answer(page, "2 of 3")
    expect(box(page)).to_be_hidden()
    open_box(page).fill(text + "half typ")
    page.reload()
    expect_answer(page, "2 of 3")
    expect(box(page)).to_have_value(text + "half typ")

    erase(page)
    expect(box(page)).to_have_value("")
    expect(results(page)).to_be_hidden()
    assert storage(page) == {}


def test_the_example_answers_at_once_and_a_dead_worker_loses_nothing(page):
    load_example(page)
    expect_answer(page, "made up", "85 of 100", "gets 90%", "I moved house")
    kill_worker(page)
    go(page, "Good results that it flagged")
    expect(row(page)).to_contain_text("1 of 9")
    go(page, "Answer")
    assert json.loads(downloaded(page, "JSON"))["judges"][0]["agreement"]["value"] == 0.85


def test_html_in_a_note_or_a_header_is_text_on_the_page_and_in_the_report(page):
    note = "<img src=x onerror=alert(1)><b>bold</b> &amp;"
    check(page, f"human,judge,<i>note</i>\nfail,pass,{note}\npass,pass,\n")
    expect_answer(page, note)
    go(page, "Rows")
    expect(row(page)).to_contain_text(f"<i>note</i>As written{note}")
    go(page, "Answer")
    report = downloaded(page, "HTML report").decode()
    assert "&lt;img src=x" in report
    assert "<img" not in report


def test_bad_input_names_the_row_and_stays_in_the_box(page):
    button(page, "Check agreement").click()
    expect(alert(page)).to_contain_text("The box is empty")
    check(page, FOUR_ROWS)
    expect_answer(page, "3 of 4")
    bad = "human,judge\npass,pass\nfail,fail\nfail\npass,pass\n"
    check(page, bad)
    expect(alert(page)).to_contain_text("Row 4 has one column")
    expect(box(page)).to_have_value(bad)
    expect_answer(page, "3 of 4")
    check(page, bad.replace("\nfail\n", "\nfail,fail\n"))
    expect_answer(page, "4 of 4")
    expect(alert(page)).to_be_hidden()


def test_public_labels_give_their_known_figures_offline(page):
    page.get_by_label("Open a file").set_input_files(shared("data/nq301.csv"))
    confirm(page, judge="gpt4")
    expect_answer(page, "of 1,487", "3 left out", "84.8%", "0.695", "86.7%")
    assert json.loads(downloaded(page, "JSON"))["judges"][0]["verdict"] == "trust"


def test_a_dropped_file_is_answered(page):
    assert drop(page.get_by_role("heading", level=1), "dropped.csv", FOUR_ROWS)
    expect_answer(page, "3 of 4")
    go(page, "Data")
    button(page, "Remove dropped.csv").click()
    expect(box(page)).to_be_visible()


def test_the_editors_choices_are_saved_and_its_command_gives_the_same(
    page, tmp_path, monkeypatch, capsys
):
    rows = "human,judge,x\n" + "pass,pass,fail\n" * 4 + "meh,pass,pass\n" * 2 + "fail,fail,fail\n"
    check(page, rows)
    expect_answer(page, "5 of 7")
    go(page, "Change how this was read")
    select(page, "Role of x").select_option("Judge's verdict")
    expect(button(page, "Flip x")).to_be_visible()
    select(page, "Role of judge").select_option("Not used")
    expect_after_change(page, "“x” against “human”", "1 of 7")
    button(page, "Flip x").click()
    expect_after_change(page, "4 of 7")
    select(page, "Meaning of meh in human").select_option("didn't work")
    expect_after_change(page, "6 of 7")

    page.reload()
    expect_after_change(page, "6 of 7")
    _, verb, name, *flags = shlex.split(page.get_by_text("judgewise check").inner_text())
    (tmp_path / name).write_text(rows)
    (tmp_path / "choices.json").write_bytes(downloaded(page, "Download choices.json"))
    monkeypatch.chdir(tmp_path)
    assert main([verb, name, *flags, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["judges"][0]["counts"] == [[4, 0], [1, 2]]
    button(page, "Reset my choices").click()
    expect_after_change(page, "5 of 7")


def test_a_workbook_offers_its_sheets(page):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.title = "May"
    june = book.create_sheet("June")
    for line in FOUR_ROWS.splitlines():
        book["May"].append(line.split(","))
    for cells in [("human", "judge"), *[(True, True)] * 4, (False, True), (False, False)]:
        june.append(cells)
    book.save(content)
    open_file(page, "labels.xlsx", content.getvalue())
    select(reading(page), "Sheet").select_option("June")
    confirm(page)
    expect_answer(page, "5 of 6", "Read the sheet “June”")
    go(page, "Data")
    select(page, "Sheet").select_option("May")
    reading(page)
    expect_after_change(page, "3 of 4")


def test_a_big_paste_becomes_a_chip_and_is_answered(page):
    paste(box(page), many_rows(3000))
    expect_answer(page, "9,000 of 12,000")
    expect(open_box(page)).to_have_value("")
    expect(button(page, "Remove labels.csv")).to_be_visible()
    assert len(json.dumps(storage(page))) < 2000
    erase(page)
    assert large_sources(page) == 0


def test_a_spreadsheets_lone_quotes_do_not_swallow_rows(page):
    notes = ['"Never closed', "one\ntwo & <three>", 'It is 5"']
    text = 'fail\tpass\t"Never closed\nfail\tpass\t"one\ntwo & <three>"\nfail\tpass\tIt is 5"'
    cells = ["&quot;Never closed", "one<br>two &amp; &lt;three&gt;", "It is 5&quot;"]
    rows = "".join(f'<tr><td style="color:red">fail<td>pass<td>{cell}</tr>' for cell in cells)
    paste(box(page), text, f"<style>td {{color: red}}</style><table>{rows}</table>")
    button(page, "Check agreement").click()
    expect_answer(page, "0 of 3")
    go(page, "Rows")
    for note in notes:
        expect(row(page).get_by_text(note)).to_have_js_property("textContent", note)
        page.keyboard.press("j")


def test_an_export_with_no_human_labels_takes_them_from_a_second_file(page):
    verdicts = {"a": "pass", "b": "pass", "c": "fail", "d": "pass"}
    export = [{"id": key, "output": f"Text {key}", "judge": to} for key, to in verdicts.items()]
    open_file(page, "run.jsonl", "\n".join(map(json.dumps, export)))
    expect(page.get_by_role("heading", name="no human labels yet")).to_be_visible()

    open_file(page, "wrong.csv", "id,human\nx,pass\ny,fail\n", "Add a file")
    expect(reading(page)).to_contain_text("0 of 4 match")
    button(page, "Remove wrong.csv").click()
    assert drop(button(page, "Join them"), "mine.csv", "id,human\nd,yes\nc,no\nb,no\na,yes\n")
    expect_answer(page, "3 of 4", "Text b")


def test_replacing_rows_that_have_edits_asks_first(page):
    check(page, FOUR_ROWS)
    mark_first_disagreement(page)
    expect_answer(page, "4 of 4")
    before = stored_workspace(page)
    for attempt in (
        lambda: check(page, "human,judge\nfail,fail\n"),
        lambda: load_example(page),
    ):
        attempt()
        answer_dialog(page, "Cancel")
        assert stored_workspace(page)["edits"] == before["edits"]

    load_example(page)
    answer_dialog(page, "Open in a new workspace")
    expect_answer(page, "85 of 100")
    go(page, "Workspaces")
    button(page, before["name"]).click()
    expect_answer(page, "4 of 4")
    check(page, "human,judge\nfail,fail\nfail,pass\n")
    answer_dialog(page, "Replace")
    expect_answer(page, "1 of 2")
    assert stored_workspace(page)["edits"]["corrections"] == []


def test_a_check_can_be_cancelled_and_started_again(page):
    hold(page)
    check(page, FOUR_ROWS)
    wait_for_held_call(page)
    button(page, "Cancel").click()
    release(page)
    expect(page.get_by_text("Stopped.")).to_be_visible()
    expect(results(page)).to_be_hidden()
    button(page, "Check agreement").click()
    expect_answer(page, "3 of 4")


def test_a_file_over_the_limit_is_refused_and_the_answer_stays(page, tmp_path):
    check(page, FOUR_ROWS)
    expect_answer(page, "3 of 4")
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(200_000_001)
    page.get_by_label("Open a file").set_input_files(file.name)
    expect(alert(page)).to_contain_text("“huge.csv” is 200.1 MB, and the limit is 200 MB")
    expect_answer(page, "3 of 4")


def test_the_answer_is_about_two_screens(page):
    load_example(page)
    expect(results(page).locator(".row-line")).to_have_count(6)
    assert page.viewport_size["width"] == 1280
    assert page.evaluate("document.documentElement.scrollHeight") < 2 * 900
