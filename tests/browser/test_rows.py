"""The workbench's addresses, and reading and reviewing in Rows. The rows are made up."""

import json

import pytest
from playwright.sync_api import expect

from browser.everyone import assert_fit_for_everyone
from browser.shared_page import PHONE
from browser.using import (
    FOUR_ROWS,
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
)

VIEWS = ["Answer", "Rows", "Label", "Improve", "Systems", "Data"]
# The judge passes every row, and the person fails the even ones: 40 disagreements.
EIGHTY = "id,diet,answer,human,judge\n" + "".join(
    f"r{n},{'vegan' if n % 10 == 0 else 'any'},Reply number {n} is here.,"
    f"{'pass' if n % 2 else 'fail'},pass\n"
    for n in range(80)
)
ANSWER = (
    "# Found it\n\n3. It left **on Monday**.\n\n| day | place |\n| - | - |\n| 1 | depot |\n\n"
    "![map](https://example.com/map.png) [track](javascript:alert(1)) <img src=x onerror=alert(1)>"
)


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def expect_row(page, name, place):
    expect(row(page).get_by_role("heading", level=2)).to_have_text(name)
    expect(row(page)).to_contain_text(place)


def agent_trace():
    steps = []
    for n in range(40):
        call = {"id": f"c{n}", "function": {"name": "find_order", "arguments": f'{{"n": {n}}}'}}
        result = json.dumps({"id": 12345678901234567890, "log": f"Step {n}. " + "More. " * 800})
        steps += [
            {"role": "assistant", "content": None, "tool_calls": [call]},
            {"role": "tool", "tool_call_id": f"c{n}", "content": result},
        ]
    return [
        {"role": "system", "content": "Follow the rules. " * 500 + "Last rule."},
        {"role": "user", "content": "Where is my order?"},
        *steps,
        {"role": "assistant", "content": ANSWER},
    ]


def test_each_view_has_an_address_and_back_and_reload_return_to_it(page):
    views = page.get_by_role("navigation", name="Views")
    expect(views).to_have_count(0)
    check(page, EIGHTY)
    for name in VIEWS[1:]:
        go(page, name)
        expect(views.locator("[aria-current]")).to_have_text(name)
        assert page.url.endswith(f"#check/{name.lower()}")
        expect(page.get_by_label("Open a file", exact=True)).to_have_count(int(name != "Label"))

    go(page, "Answer")
    results(page).get_by_role("link", name="Reply number 4 ").click()
    expect_row(page, "id r4", "3 of 40")
    page.get_by_role("searchbox").fill("number 7")
    expect_row(page, "id r70", "1 of 5")
    press(page, "Enter j")
    expect_row(page, "id r72", "2 of 5")
    go(page, "Data")
    page.go_back()
    expect_row(page, "id r72", "2 of 5")
    page.reload()
    expect_row(page, "id r72", "2 of 5")
    page.go_back()
    expect(results(page)).to_contain_text("40 of 80")

    # What was open belongs to those rows, and not to the ones that replace them.
    check(page, FOUR_ROWS)
    expect(results(page)).to_contain_text("3 of 4")
    page.go_forward()
    expect_row(page, "row 3", "1 of 1")


def test_forty_disagreements_are_reviewed_by_keys_and_none_slips_away_or_is_skipped(page):
    check(page, EIGHTY)
    go(page, "Rows")
    expect_row(page, "id r0", "1 of 40")
    select(page, "Review").select_option("Not yet reviewed")
    expect(page.locator(".reader")).to_have_attribute("aria-busy", "false")
    for at in range(40):
        expect(page.get_by_text(f"Reply number {2 * at} is here.").first).to_be_visible()
        press(page, "123"[at % 3])
        if at % 10 == 1:
            press(page, "r")
            page.keyboard.type(f"jk {at}")
        press(page, "Enter" if at % 10 == 1 else "j")
        expect(row(page)).to_contain_text(f"{min(at + 2, 40)} of 40")

    edits, marks = stored_workspace(page)["edits"], ["judge-wrong", "label-wrong", "unclear"]
    assert [(one["row"], one["mark"], one["reason"]) for one in edits["reviews"]] == [
        (f"r{2 * at}", marks[at % 3], f"jk {at}" if at % 10 == 1 else "") for at in range(40)
    ]
    assert [one["row"] for one in edits["corrections"]] == [f"r{n}" for n in range(2, 80, 6)]
    go(page, "Answer")
    expect(results(page)).to_contain_text("Failures that it passed 27")


def test_filters_narrow_the_list_and_an_example_does_not_take_the_reviews_reason(page):
    check(page, EIGHTY)
    go(page, "Rows")
    select(page, "Show").select_option("All rows (80)")
    select(page, "Field").select_option("diet")
    select(page, "Value of diet").select_option("vegan")
    expect_row(page, "id r0", "1 of 8")
    box(page, "Reason").fill("Too lenient")
    press(page, "Escape e")
    expect(button(page, "Use as an example")).to_have_attribute("aria-pressed", "true")
    (example,) = stored_workspace(page)["edits"]["examples"]
    assert (example["row"], example["label"], example["reason"]) == ("r0", "fail", "")
    page.get_by_role("searchbox").fill("nowhere")
    button(page, "Show every row").click()
    expect_row(page, "id r0", "1 of 80")


def test_a_grade_of_a_second_criterion_is_opened_from_the_table_and_corrected(page):
    head = "id,human_tone,human_facts,tone_gpt4,facts_gpt4,tone_claude,facts_claude\n"
    check(page, head + "a,2,5,2,5,2,3\nb,4,1,4,1,4,1\nc,3,3,3,3,3,3\n")
    table = results(page).get_by_role("table", name="The main figures")
    table.get_by_role("row", name="facts").get_by_role("button").last.click()
    expect(page.locator(".tag")).to_contain_text("claude on facts")
    go(page, "Rows")
    expect(row(page)).to_contain_text("Person 5, judge 3")
    press(page, "2")
    expect(row(page)).to_contain_text("First labelled “5”, then corrected.")
    select(page, "Label for Tone").select_option("4")
    assert [
        (c["criterion"], c["label"]) for c in stored_workspace(page)["edits"]["corrections"]
    ] == [
        ("facts", "3"),
        ("tone", "4"),
    ]
    select(page, "Judge").select_option("gpt4")
    expect(row(page)).to_contain_text("Person 3, judge 5")
    expect(button(page, "My label was wrong")).to_have_attribute("aria-pressed", "false")


def test_bare_traces_are_welcomed_and_a_long_one_opens_whole_on_its_last_answer(page):
    traces = [{"id": f"t{n}", "messages": agent_trace()} for n in range(2)]
    open_file(page, "traces.jsonl", "\n".join(map(json.dumps, traces)))
    expect(page.get_by_role("heading", name="Your rows are ready to read")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    go(page, "Read the rows")
    opened = row(page)
    expect(opened.locator("strong")).to_have_text("on Monday")
    expect(opened.locator("strong")).to_be_in_viewport()
    expect(opened.get_by_role("listitem")).to_have_attribute("value", "3")
    expect(opened.get_by_role("cell", name="depot")).to_be_visible()
    expect(opened).to_contain_text("<img src=x onerror=alert(1)>")
    expect(opened.locator("img, a")).to_have_count(0)

    expect(opened).not_to_contain_text("Last rule.")
    opened.get_by_text("System prompt").click()
    expect(opened).to_contain_text("Last rule.")
    opened.get_by_text("80 more turns").click()
    opened.get_by_text("Result find_order").last.click()
    expect(opened).to_contain_text("Step 39. " + "More. " * 799)
    expect(opened.get_by_text("12345678901234567890", exact=True)).to_be_visible()
    assert_fit_for_everyone(page)
    page.set_viewport_size(PHONE)
    assert_fit_for_everyone(page)


def test_a_pair_stands_side_by_side_on_the_page_and_in_the_report(page):
    pair = {"prompt": "Name a colour.", "response_a": "*Red* it is.", "response_b": "No."}
    open_file(page, "pairs.json", json.dumps([pair | {"human": "A", "judge": j} for j in "BA"]))
    report = downloaded(page, "HTML report").decode()
    assert '<div class="side-by-side">' in report
    assert "<em>Red</em>" in report
    go(page, "Rows")
    left, right = (row(page).get_by_text(name).bounding_box() for name in list(pair)[1:])
    assert left["x"] < right["x"]
    assert left["y"] == pytest.approx(right["y"], abs=4)


def test_the_choice_to_leave_out_the_rows_text_stays_made(page):
    load_example(page)
    included = page.get_by_role("checkbox", name="Include the rows' text")
    tick(included, on=False)
    go(page, "Rows")
    go(page, "Answer")
    expect(included).not_to_be_checked()
    assert b"I moved house" not in downloaded(page, "HTML report")


def test_a_deeply_nested_cell_and_a_ragged_table_are_shown_as_text(page):
    ragged = "|h" * 300 + "|\n" + "|-" * 300 + "|\n" + "x\n" * 300
    texts = ["[" * 3_000 + "]" * 3_000, '{"a":' * 3_000 + "1" + "}" * 3_000, ragged]
    rows = [{"human": "fail", "judge": "pass", "answer": text} for text in texts]
    open_file(page, "rows.json", json.dumps(rows))
    expect(results(page)).to_contain_text("0 of 3")
    go(page, "Rows")
    for at, shown in enumerate(["[[[[", '{"a":{"a":', "|h|h|h"]):
        expect(row(page)).to_contain_text(f"{at + 1} of 3")
        expect(row(page)).to_contain_text(shown)
        assert row(page).locator("*").count() < 500
        page.keyboard.press("j")
