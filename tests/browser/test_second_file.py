"""A second file is never guessed at: the page says what it found, and asks what it is for."""

from playwright.sync_api import expect

from browser.everyone import assert_fit_for_everyone
from browser.ratings import NOT, PAIRS, TRUE, counts, csv
from browser.using import (
    answer_dialog,
    button,
    check,
    go,
    mark_first_disagreement,
    open_file,
    results,
    stored_workspace,
)

BOTH = csv("id,human,judge", lambda n, h, j: (n, h, j))
PERFECT = [[35, 0], [0, 15]]


def offer(page, name, text, likeliest):
    open_file(page, name, text)
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_role("button").first).to_have_text(likeliest)
    return dialog


def test_labels_a_colleague_and_a_version_are_each_offered_first(page):
    open_file(page, "j.csv", csv("id,judge", lambda n, h, j: (n, j)))
    expect(page.get_by_role("heading", name="no human labels yet")).to_be_visible()
    dialog = offer(page, "h.csv", csv("id,human", lambda n, h, j: (n, h)), "Labels")
    expect(dialog).to_contain_text("50 of its 50 ids match")
    expect(dialog).to_contain_text("a column “human”")
    assert_fit_for_everyone(page)
    answer_dialog(page, "Labels")
    assert counts(page) == [TRUE]

    offer(page, "ben.csv", csv("id,human_ben", lambda n, h, j: (n, h)), "Labels")
    answer_dialog(page, "Labels")
    expect(results(page)).to_contain_text("against “human” and “human_ben”")

    offer(page, "v2.csv", csv("id,judge", lambda n, h, j: (n, h)), "A new version")
    answer_dialog(page, "A new version")
    expect(page.get_by_text("“v2.csv” was added.")).to_be_visible()
    assert counts(page) == [TRUE, PERFECT]
    button(page, "Undo").click()
    assert counts(page) == [TRUE]


def test_a_corrected_copy_keeps_the_work_and_cancel_changes_nothing(page):
    open_file(page, "rows.csv", BOTH)
    mark_first_disagreement(page, "Judge was wrong")
    before = stored_workspace(page)
    mended = BOTH.replace("\n1,pass,pass", "\n1,fail,pass")
    offer(page, "mended.csv", mended, "A corrected copy")
    answer_dialog(page, "Cancel")
    assert stored_workspace(page) == before
    offer(page, "mended.csv", mended, "A corrected copy")
    answer_dialog(page, "A corrected copy")
    expect(page.get_by_text("followed their rows")).to_be_visible()
    assert counts(page) == [[[29, 5], [4, 12]]]
    assert stored_workspace(page)["edits"]["reviews"] == before["edits"]["reviews"] != []


def test_another_weeks_rows_under_the_same_ids_inherit_nothing(page):
    check(page, BOTH)
    mark_first_disagreement(page)
    # Six rows that both passed are now failures that the judge caught.
    week = csv("id,human,judge", lambda n, h, j: (n, NOT[h], NOT[j]) if n <= 6 else (n, h, j))
    offer(page, "week2.csv", week, "Other data")
    answer_dialog(page, "Cancel")
    check(page, week)
    answer_dialog(page, "Other data")
    answer_dialog(page, "Replace")
    expect(page.get_by_text("The paste replaced")).to_be_visible()
    assert counts(page) == [[[24, 5], [3, 18]]]


def test_a_flip_outlasts_the_first_of_two_stacked_files(page):
    def flipped(start):
        return csv("id,human,judge", lambda n, h, j: (start + n, h, NOT[j]))

    open_file(page, "may.csv", flipped(0))
    go(page, "Data")
    button(page, "Flip judge").click()
    offer(page, "june.csv", flipped(100), "More rows")
    answer_dialog(page, "More rows")
    button(page, "Remove june.csv").wait_for()
    assert counts(page) == [[[60, 10], [6, 24]]]
    go(page, "Data")
    button(page, "Remove may.csv").click()
    assert counts(page) == [TRUE]


def test_a_button_that_says_which_asks_only_where_the_text_differs(page):
    def run(answer):
        words = "is what the bot said to this customer"
        return csv("id,answer,judge", lambda n, h, j: (n, f"{answer} {n} {words}", h))

    words = "is what the bot said to this customer"
    check(page, csv("id,answer,human,judge", lambda n, h, j: (n, f"This {n} {words}", h, j)))
    go(page, "Improve")
    open_file(page, "v2.csv", run("This"), "Add a file")
    expect(page.get_by_text("“v2.csv” was added.")).to_be_visible()
    open_file(page, "other.csv", run("That"), "Add a file")
    expect(page.get_by_role("dialog")).to_contain_text(f"“answer” differs in {len(PAIRS)}")
    answer_dialog(page, "Cancel")
    assert counts(page) == [TRUE, PERFECT]
