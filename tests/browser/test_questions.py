"""A question stands in place of a doubtful answer, and one press answers it for good."""

import pytest
from playwright.sync_api import expect

from browser.everyone import assert_fit_for_everyone
from browser.using import button, check, expect_saved, results

PICKED = {"fail,fail": 40, "pass,fail": 10, "fail,pass": 2, "pass,pass": 48}
UNLABELLED = {",pass": 850, ",fail": 50}


def rows(counts):
    return "human,judge\n" + "".join(f"{row}\n" * count for row, count in counts.items())


@pytest.mark.parametrize(
    ("counts", "answer", "then"),
    [
        (PICKED | UNLABELLED, "At random", "caught 95.2% of the failures"),
        (
            {f"{grade},{(grade - 1) / 4}": 8 for grade in range(1, 6)},
            "Bring the judge's to 1 to 5",
            "quadratic kappa of 1.000",
        ),
        ({"resolved,pass": 30, "fail,fail": 20}, "They mean the same", "You can trust this judge"),
    ],
)
def test_one_press_answers_a_question(page, counts, answer, then):
    check(page, rows(counts))
    expect(button(page, answer)).to_be_visible()
    button(page, answer).click()
    expect(results(page)).to_contain_text(then)


def test_an_answer_can_be_taken_back_and_another_given(page):
    check(page, rows({"1,0": 40, "0,1": 15}))
    button(page, "No, the judge is really that bad").click()
    expect(results(page)).to_contain_text("Don't rely on this judge")
    button(page, "Undo").click()
    button(page, "Yes, in “judge”").click()
    expect(results(page)).to_contain_text("You can trust this judge")


def test_picked_rows_ask_for_the_others_and_neither_question_returns(page):
    check(page, rows(PICKED))
    page.get_by_role("radio", name="By what the judge said").click()
    page.get_by_label("Other rows that it passed").fill("850")
    assert_fit_for_everyone(page)
    page.get_by_label("Other rows that it flagged").fill("50")
    button(page, "Use these counts").click()
    expect(results(page)).to_contain_text("caught 69% of the failures")
    expect_saved(page)
    page.reload()
    expect(results(page)).to_contain_text("caught 69% of the failures")
