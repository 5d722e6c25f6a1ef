"""Every state of the checker, on a phone and at 200% zoom, light and dark, and by keyboard."""

import pytest
from playwright.sync_api import expect

from browser.everyone import assert_fit, assert_fit_for_everyone, unfold
from browser.shared_page import PHONE
from browser.using import (
    alert,
    answer_dialog,
    button,
    check,
    downloaded,
    go,
    load_example,
    results,
    row,
    tick,
)

UNBROKEN = "W" * 90


def test_the_first_screen_the_answer_a_review_and_a_dialog(phone):
    assert_fit(phone)
    load_example(phone)
    tick(phone.get_by_role("radio", name="I added failures on purpose"))
    go(phone, "Rows")
    button(row(phone), "My label was wrong").click()
    button(phone, "Filters").click()
    expect(row(phone)).to_contain_text("then corrected")
    assert_fit(phone)
    go(phone, "Answer")
    expect(results(phone)).to_contain_text("With and without your corrections")
    unfold(phone)
    assert_fit(phone)
    load_example(phone, "a score")
    expect(phone.get_by_role("dialog")).to_be_visible()
    assert_fit(phone)
    answer_dialog(phone, "Cancel")


def test_names_and_text_with_no_place_to_break(phone):
    head = f"human,judge,judge_2,note {UNBROKEN}\n"
    check(phone, head + f"a,{UNBROKEN},a,{UNBROKEN}\n{UNBROKEN},a,a,x\na,a,a,x\n")
    unfold(phone)
    assert_fit(phone)
    go(phone, "Rows")
    button(phone, "Filters").click()
    row(phone)
    assert_fit(phone)


def test_a_refusal_each_question_and_the_welcome(phone):
    check(phone, "human,judge\n")
    expect(alert(phone)).to_be_visible()
    assert_fit(phone)
    for rows, question in (
        ("first,second\npass,fail\nfail,fail\n", "how your rows should be read"),
        ("human,judge\nred,pass\ngreen,fail\n", "What do these labels mean?"),
        ("human,judge\n1,pass\n4,fail\n5,pass\n", "Where is the pass mark?"),
        ("judge,answer\npass,It is on its way\nfail,No idea\n", "no human labels yet"),
        ("id,answer\na,It is on its way to you\nb,I have no idea at all\n", "ready to read"),
    ):
        check(phone, rows)
        expect(phone.get_by_role("heading", name=question)).to_be_visible()
        assert_fit(phone)


@pytest.mark.parametrize("link", ["Workspaces", "Privacy and saving"])
def test_the_other_pages(phone, link):
    go(phone, link)
    expect(phone.get_by_role("heading", level=1)).to_have_text(link)
    assert_fit(phone)


def test_the_saved_report(phone, browser):
    button(phone, "several judges").click()
    unfold(phone)
    with browser.new_context(viewport=PHONE, offline=True) as context:
        report = context.new_page()
        report.set_content(downloaded(phone, "HTML report").decode())
        expect(report.get_by_role("heading", name="Statistics")).to_have_count(3)
        expect(report.locator("button, input, script")).to_have_count(0)
        assert_fit_for_everyone(report, statuses=0)


def tab_to(page, control):
    for _ in range(200):
        if control.evaluate("(control) => control === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"The Tab key never reaches {control}")


def test_the_keyboard_alone_gets_an_answer_that_is_announced_and_moves_a_threshold(page):
    tab_to(page, page.get_by_role("textbox", name="Labels"))
    page.keyboard.type("human,judge\npass,0.9\npass,0.5\nfail,0.7\nfail,0.1\n")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("There are too few labels")
    expect(results(page)).to_contain_text("3 of 4")

    tab_to(page, page.get_by_role("slider", name="Threshold"))
    page.keyboard.press("ArrowRight")
    expect(results(page)).to_contain_text("0.51 or more counts as worked")
    expect(results(page)).to_contain_text("2 of 4")

    tab_to(page, page.locator("summary", has_text="Statistics"))
    page.keyboard.press("Enter")
    tab_to(page, button(page, "1: person didn't work, judge didn't work"))
    page.keyboard.press("Space")
    expect(row(page)).to_contain_text("judge: didn't work (0.1)")
