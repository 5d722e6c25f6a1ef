"""Rows that belong together: the question about them, and each beside its siblings."""

import json

from playwright.sync_api import expect

from browser.everyone import assert_fit_for_everyone
from browser.labelling import start_labelling
from browser.using import button, downloaded, go, open_file, reading, results, row, select

ITEMS = ["It names the day of delivery", "It gives the order's number", "It offers further help"]


def verdict(passes):
    return "pass" if passes else "fail"


def rubric(outputs, labelled):
    """Made up. The judge differs from the person on every seventh row."""
    lines = ["task_id,answer,requirement,human,judge"]
    for n in range(outputs * len(ITEMS)):
        task, item = divmod(n, len(ITEMS))
        human = verdict(n % 4) if task < labelled else ""
        said = verdict(bool(n % 4) == bool(n % 7))
        lines.append(f"t{task},Order {task} left us this morning.,{ITEMS[item]},{human},{said}")
    return "\n".join(lines)


def clusters(page):
    return json.loads(downloaded(page, "JSON"))["judges"][0].get("clusters")


def siblings(within):
    return within.get_by_role("list", name="Rows that belong together").get_by_role("listitem")


def test_repeats_or_categories_is_answered_in_one_press_and_changed_under_data(page):
    open_file(page, "rubric.csv", rubric(12, 12))
    expect(reading(page)).to_contain_text("only 12 different values")
    assert_fit_for_everyone(page)
    button(page, "Repeats of one input").click()
    expect(results(page)).to_contain_text("30 of 36")
    assert clusters(page)["count"] == 12
    go(page, "Data")
    select(reading(page), "Rows belong together by").select_option("Nothing: each stands alone")
    expect(select(reading(page), "Rows belong together by")).to_have_value("-1")
    go(page, "Answer")
    assert clusters(page) is None


def test_an_item_stands_beside_its_siblings_and_a_test_row_stays_unlisted(page):
    open_file(page, "rubric.csv", rubric(40, 20))
    go(page, "Rows")
    expect(siblings(row(page))).to_have_text(
        [f"{ITEMS[0]}This row", f"{ITEMS[1]}Both said worked", f"{ITEMS[2]}Both said worked"]
    )
    assert_fit_for_everyone(page)
    start_labelling(page)
    expect(siblings(page)).to_have_count(3)
    assert {text.partition("\n")[2] for text in siblings(page).all_inner_texts()} == {
        "",
        "This row",
    }
    assert_fit_for_everyone(page)
    for done in range(1, 11):
        page.keyboard.press("y")
        expect(page.get_by_role("status")).to_contain_text(f"{done} labelled")
    go(page, "Improve")
    button(page, "Lock the test set").click()
    go(page, "Label")
    button(page, "Your labels (10)").click()
    note = page.get_by_text("in the locked test set")
    locked = int(note.inner_text().split()[3])
    listed = page.get_by_role("list", name="Your labels, newest first").get_by_role("listitem")
    expect(listed).to_have_count(10 - locked)
