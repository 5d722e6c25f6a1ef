"""The Data view and the questions about values: every control works, and shows what is counted."""

import io
import json
import shlex

import openpyxl
from playwright.sync_api import expect

from browser.everyone import assert_fit_for_everyone
from browser.ratings import BIT, NOT, TRUE, counts, csv, open_files, report, rows
from browser.using import (
    alert,
    answer_dialog,
    button,
    check,
    confirm,
    downloaded,
    go,
    open_file,
    reading,
    results,
    select,
)
from judgewise.cli import main


def workbook(**sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, lines in sheets.items():
        sheet = book.create_sheet(name)
        for line in lines:
            sheet.append(line)
    book.save(content)
    return content.getvalue()


def panel(page, name):
    return page.get_by_role("region", name=name)


def enter(field, text):
    field.fill(text)
    field.press("Enter")


def from_the_terminal(page, folder, monkeypatch, capsys, *more_files):
    """The counts that the shown command gives, with only the files that the page offers."""
    go(page, "Data")
    words = shlex.split(page.get_by_text("judgewise check").inner_text())[1:]
    for offered in page.get_by_role("button", name="Download ").all_inner_texts():
        (folder / offered.removeprefix("Download ")).write_bytes(downloaded(page, offered))
    monkeypatch.chdir(folder)
    files = next((at for at, word in enumerate(words) if word.startswith("--")), len(words))
    assert main([*words[:files], *more_files, *words[files:], "--json"]) == 0
    return [judge["counts"] for judge in json.loads(capsys.readouterr().out)["judges"]]


def test_a_criterion_called_reasoning_is_checked(page):
    header = "human_tone,judge_tone,human_reasoning,judge_reasoning"
    check(page, csv(header, lambda n, h, j: (h, j, h, NOT[h])))
    assert counts(page) == [TRUE, [[0, 35], [15, 0]]]
    go(page, "Data")
    expect(page.get_by_label("Criterion of judge_reasoning")).to_have_value("reasoning")
    assert_fit_for_everyone(page)


def test_criteria_can_be_named_by_hand(page):
    check(page, csv("human_a,human_b,judge_x,judge_y", lambda n, h, j: (h, NOT[h], j, NOT[j])))
    confirm(page)
    go(page, "Data")
    button(page, "Name each one's criterion").click()
    for name, criterion in zip(("human_a", "human_b", "judge_x", "judge_y"), "PQPQ", strict=True):
        enter(page.get_by_label(f"Criterion of {name}"), criterion)
    assert counts(page) == [TRUE, [[12, 3], [5, 30]]]


def test_an_answer_does_not_change_the_field_that_the_user_is_in(page):
    check(page, csv("human_a,human_b,judge_x,judge_y", lambda n, h, j: (h, NOT[h], j, NOT[j])))
    confirm(page)
    go(page, "Data")
    button(page, "Name each one's criterion").click()
    page.get_by_label("Criterion of human_a").fill("tone")
    second = page.get_by_label("Criterion of human_b")
    second.focus()
    expect(page.get_by_label("Criterion of human_a")).to_have_value("tone")
    reading(page)
    page.keyboard.type("facts")
    expect(second).to_have_value("facts")


def test_several_judges_and_several_people_are_offered_together(page):
    check(page, csv("anna,ben,alpha,beta", lambda n, h, j: (h, h, j, h)))
    button(reading(page), "Only anna as the human label").click()
    button(reading(page), "Only alpha as the judge").click()
    button(reading(page), "Add ben as a human label").click()
    button(reading(page), "Add beta as a judge").click()
    assert_fit_for_everyone(page)
    confirm(page)
    expect(results(page)).to_contain_text("“alpha” and “beta” against “anna” and “ben”")
    assert counts(page) == [TRUE, [[35, 0], [0, 15]]]


def test_three_named_people_are_all_proposed(page):
    check(page, csv("human_anna,human_ben,human_cleo,judge", lambda n, h, j: (h, h, NOT[h], j)))
    confirm(page)
    expect(results(page)).to_contain_text("“human_anna”, “human_ben” and “human_cleo”")
    assert counts(page) == [TRUE]


def test_one_press_flips_the_person_whose_1_is_a_failure(page):
    check(page, csv("id,human,judge", lambda n, h, j: (f"r{n}", 1 - BIT[h], j)))
    button(page, "Yes, in “human”").click()
    expect(results(page)).to_contain_text("12 of 15")
    assert counts(page) == [TRUE]


def test_the_question_about_meanings_stays_open_until_every_label_has_one(page):
    check(page, csv("human,judge", lambda n, h, j: ("safe" if h == "pass" else "unsafe", j)))
    select(page, "Meaning of safe in human").select_option("worked")
    expect(page.get_by_role("main").get_by_text("also says “unsafe”")).to_be_visible()
    expect(results(page)).to_be_hidden()
    select(page, "Meaning of unsafe in human").select_option("didn't work")
    assert counts(page) == [TRUE]


def test_a_meaning_is_one_columns_own_and_is_shown_as_it_is_counted(page):
    check(page, csv("human,judge", lambda n, h, j: (1 - BIT[h], BIT[j])))
    go(page, "Data")
    button(page, "Flip human").click()
    expect(select(page, "Meaning of 1 in human")).to_have_value("fail")
    expect(select(page, "Meaning of 1 in judge")).to_have_value("pass")
    assert counts(page) == [TRUE]
    go(page, "Data")
    select(page, "Meaning of 1 in human").select_option("worked")
    assert counts(page) == [[[33, 17], [0, 0]]]
    go(page, "Data")
    expect(select(page, "Meaning of 1 in human")).to_have_value("pass")
    expect(select(page, "Meaning of 0 in judge")).to_have_value("fail")


def test_a_slip_is_named_beside_the_answer_and_mended_in_one_press(page):
    check(page, csv("human,judge", lambda n, h, j: ("pas" if n == 1 else h, j)))
    button(page, "Read “pas” as “pass”").click()
    expect(button(page, "Read “pas” as “pass”")).to_be_hidden()
    assert counts(page) == [TRUE]


def scores(header, times):
    def line(n, h, j):
        score = f"{times * (0.6 + 0.2 * BIT[j] + n / 1000):.4g}"
        return (f"r{n}", h, score) if "human" in header else (f"r{n}", score)

    return csv(header, line)


def test_a_threshold_follows_into_a_version_on_its_own_scale_and_never_into_other_rows(page):
    check(page, scores("id,human,judge_score", 1))
    go(page, "Data")
    enter(panel(page, "Values of judge_score").get_by_label("Threshold"), "0.7")
    assert counts(page) == [TRUE]

    go(page, "Improve")
    open_file(page, "v2.csv", scores("id,judge_v2", 100), "Add a file")
    expect(page.get_by_text("“v2.csv” was added.")).to_be_visible()
    go(page, "Data")
    second = panel(page, "Values of judge_v2").get_by_label("Threshold")
    expect(second).to_have_value("70")
    assert counts(page) == [TRUE, TRUE]

    check(page, scores("id,human,judge_score", 100))
    go(page, "Answer")
    expect(results(page)).to_contain_text("50 or more from “judge_score” counts as worked")


def test_a_pass_mark_must_be_on_its_scale(page):
    check(page, csv("human,judge", lambda n, h, j: (1 + n % 2 + 3 * BIT[h], j)))
    enter(page.get_by_label("Pass mark"), "70")
    expect(page.get_by_label("Pass mark")).to_have_attribute("aria-invalid", "true")
    enter(page.get_by_label("Pass mark"), "3")
    assert counts(page) == [TRUE]
    go(page, "Data")
    expect(select(page, "Meaning of 2 in human")).to_contain_text("a grade: didn't work")
    enter(page.get_by_label("Scale"), "5 to 1")
    expect(page.get_by_text("Give the lowest and the highest")).to_be_visible()
    enter(page.get_by_label("Scale"), "1 to 4")
    # The 5s are the odd rows that the person passed: 15 that the judge passed, and 3 others.
    assert counts(page) == [[[15, 2], [3, 12]]]


def test_words_become_a_scale_and_an_order_that_cannot_be_read_is_taken_back(page):
    words = {"pass": ["tall", "huge"], "fail": ["tiny", "short"]}
    check(page, csv("human,judge", lambda n, h, j: (words[h][n % 2], j)))
    order = page.get_by_label("If these words are a scale")
    enter(order, "tiny, tiny, tall")
    expect(alert(page)).to_contain_text("That choice was undone. The order of the scale names")
    enter(order, "tiny, short, tall, huge")
    expect(alert(page)).to_be_hidden()
    expect(page.get_by_role("heading", name="Where is the pass mark?")).to_be_visible()
    go(page, "Data")
    select(page, "Worked from").select_option("tall")
    assert counts(page) == [TRUE]


def test_each_workbook_has_its_own_sheet_and_two_sheets_of_one_can_be_joined(page):
    people = rows("id,human", lambda n, h, j: (f"r{n}", h))
    wrong = rows("id,human", lambda n, h, j: (f"r{n}", "pass"))
    judged = rows("id,judge", lambda n, h, j: (f"r{n}", j))
    perfect = rows("id,judge", lambda n, h, j: (f"r{n}", h))
    books = {"h.xlsx": workbook(Old=wrong, Final=people), "j.xlsx": workbook(A=judged, B=perfect)}
    open_files(page, books)
    go(page, "Data")
    select(panel(page, "File 1"), "Sheet").select_option("Final")
    confirm(page)
    assert counts(page) == [TRUE]
    go(page, "Data")
    select(panel(page, "File 2"), "Also read the sheet").select_option("B")
    select(reading(page), "Role of judge (file 3)").select_option("Judge's verdict")
    assert counts(page) == [TRUE, [[35, 0], [0, 15]]]
    go(page, "Data")
    button(page, "Remove j.xlsx, sheet A").click()
    assert counts(page) == [[[35, 0], [0, 15]]]

    open_files(page, {"both.xlsx": workbook(People=people, Judge=judged)})
    answer_dialog(page, "Other data")
    expect(page.get_by_text("“both.xlsx” replaced")).to_be_visible()
    assert counts(page) == [TRUE]


def test_more_rows_are_stacked_and_the_command_names_each_file_once(
    page, tmp_path, monkeypatch, capsys
):
    head, *lines = csv("id,human,judge", lambda n, h, j: (f"r{n}", h, j)).splitlines(keepends=True)
    check(page, head + "".join(lines[::2]))
    go(page, "Data")
    page.get_by_text("Add another file").click()
    open_file(page, "labels.csv", head + "".join(lines[1::2]), "Add a file")
    answer_dialog(page, "More rows")
    expect(page.get_by_role("radio", name="More rows, stacked")).to_be_checked()
    assert counts(page) == [TRUE]
    assert from_the_terminal(page, tmp_path, monkeypatch, capsys) == [TRUE]
    page.get_by_role("radio", name="The same rows, joined").click()
    expect(reading(page)).to_contain_text("0 of 25 match")
    page.get_by_role("radio", name="More rows, stacked").click()
    confirm(page)
    assert counts(page) == [TRUE]


def test_runs_that_each_repeat_the_labels_are_versions_with_no_question(page):
    def run(verdict):
        return csv("id,label,llm_judge_label", lambda n, h, j: (f"r{n}", h, verdict(h, j)))

    open_file(page, "run1.csv", run(lambda h, j: j))
    confirm(page)
    for name in ("run2.csv", "run3.csv"):
        go(page, "Improve")
        open_file(page, name, run(lambda h, j: h), "Add a file")
        expect(page.get_by_text(f"“{name}” was added.")).to_be_visible()
    figures = report(page)
    assert [judge["counts"] for judge in figures["judges"]] == [TRUE, *[[[35, 0], [0, 15]]] * 2]
    assert ("people" in figures, figures["comparisons"][0]["fixed"]) == (False, 8)


def test_my_labels_beside_the_file_give_the_pages_answer(page, tmp_path, monkeypatch, capsys):
    check(page, csv("id,human,judge", lambda n, h, j: (f"r{n}", h, j)))
    go(page, "Rows")
    button(page, "My label was wrong").click()
    on_the_page = counts(page)
    assert on_the_page in ([[[31, 5], [2, 12]]], [[[30, 4], [3, 13]]])
    (tmp_path / "mine.csv").write_bytes(downloaded(page, "My labels as CSV"))
    assert from_the_terminal(page, tmp_path, monkeypatch, capsys, "mine.csv") == on_the_page


def test_a_role_that_is_taken_away_stays_away(page):
    lines = ["a,pass,pass,30,Fine", "b,pass,fail,5,Too short", "c,fail,fail,12,Wrong"]
    check(page, "\n".join(["id,human,judge,count,judge_reason", *lines]))
    go(page, "Data")
    select(page, "Role of count").select_option("Count of rows")
    assert counts(page) == [[[30, 5], [0, 12]]]
    go(page, "Data")
    select(page, "Role of count").select_option("Not used")
    select(page, "Role of id").select_option("Text to show")
    select(page, "Role of judge_reason").select_option("Text to show")
    assert counts(page) == [[[1, 1], [0, 1]]]
    go(page, "Data")
    expect(select(page, "Role of count")).to_have_value("none")
    expect(select(page, "Role of id")).to_have_value("note")
    expect(select(page, "Role of judge_reason")).to_have_value("note")
    select(page, "Role of id").select_option("Id")
    expect(select(reading(page), "Role of id")).to_have_value("id")
