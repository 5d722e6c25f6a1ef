"""From two files of verdicts to a settled answer and a report."""

import json

from playwright.sync_api import expect

from browser.everyone import assert_fit_for_everyone
from browser.using import answer_dialog, button, confirm, downloaded, go, select

INPUTS = 120


def verdicts(name, fails_one_in, caught_one_in):
    """A file with no labels. Its judge misses most of the failures of the system that flatters."""
    lines = ["id,model,question,answer,verdict"]
    for n in range(INPUTS):
        fails = n % fails_one_in == 0
        answer = f"I cannot say what {n} doubled is." if fails else f"It is {2 * n} for sure."
        caught = fails and n // fails_one_in % caught_one_in == 0
        lines.append(f"{n},{name}-1,What is {n} doubled?,{answer} {'!' * len(name)},"
                     f"{'fail' if caught else 'pass'}")  # fmt: skip
    return {"name": f"{name}.csv", "mimeType": "text/csv", "buffer": "\n".join(lines).encode()}


def label_inputs(page, start, end):
    for done in range(start, end):
        expect(page.get_by_role("status")).to_have_text(f"Input {done + 1}")
        for text in page.locator(".outputs > section").all_inner_texts():
            page.keyboard.press("n" if "cannot say" in text else "y")


def test_two_unlabelled_files_are_labelled_until_the_answer_is_settled(page):
    files = [verdicts("terse", 10, 1), verdicts("flattering", 2, 12)]
    page.get_by_label("Open a file", exact=True).set_input_files(files)
    confirm(page)
    button(page, "Compare the files as systems").click()
    main = page.get_by_role("main")
    expect(main).to_contain_text("The judge alone puts “flattering.csv” 6 points above “terse.csv”")
    button(page, "Label until it is settled").dblclick()
    expect(button(page, "Use these fields")).to_be_visible()
    assert page.evaluate("getSelection().isCollapsed")
    page.go_back()
    button(page, "Label until it is settled").click()
    button(page, "Use these fields").click()

    label_inputs(page, 0, 3)
    expect(page.get_by_role("status")).to_have_text("Input 4")
    shown = page.locator(".systems").inner_text()
    assert not any(word in shown for word in ("terse", "flattering", "verdict"))
    assert_fit_for_everyone(page)
    page.keyboard.press("u")
    expect(page.get_by_role("status")).to_have_text("Input 3")
    button(page, "Stop for now").click()
    expect(main).to_contain_text("The next answer comes at 20 labelled inputs.")
    (judge,) = json.loads(downloaded(page, "JSON"))["judges"]
    assert judge["differences"][0]["difference"]["value"] is None
    assert [system["labelled"] for system in judge["systems"]] == [2, 2]

    select(page, "Compare by").select_option(label="Nothing")
    expect(main).not_to_contain_text("The next answer comes")
    select(page, "Compare by").select_option(label="Each file")
    expect(main).to_contain_text("The next answer comes at 20 labelled inputs.")

    button(page, "Go on labelling").click()
    label_inputs(page, 2, 20)
    # 90% of the terse answers work, and 50% of the flattering ones.
    expect(main).to_contain_text("“flattering.csv” is worse than “terse.csv” by")
    expect(main).to_contain_text("The judge alone points the wrong way")
    expect(main).to_contain_text("It is settled")
    assert_fit_for_everyone(page)
    (found,) = json.loads(downloaded(page, "JSON"))["judges"][0]["differences"]
    assert found["difference"]["low"] < -0.4 < found["difference"]["high"] < 0
    report = downloaded(page, "HTML report").decode()
    assert "is worse than “terse.csv”" in report and "99% intervals" in report


def test_a_second_file_can_be_another_system(page):
    page.get_by_label("Open a file", exact=True).set_input_files(verdicts("terse", 10, 1))
    confirm(page)
    expect(page.get_by_role("main")).to_contain_text("terse.csv")
    page.get_by_label("Open a file", exact=True).set_input_files(verdicts("flattering", 2, 12))
    answer_dialog(page, "Another system")
    expect(button(page, "Label until it is settled")).to_be_visible()


def test_the_example_can_be_followed_over_time(page):
    button(page, "Load the support bot example").click()
    go(page, "Systems")
    button(page, "a made-up example of two prompts").click()
    main = page.get_by_role("main")
    expect(main).to_contain_text("“friendly” is worse than “plain” by")
    select(page, "Baseline").select_option("friendly")
    expect(main).to_contain_text("“plain” is better than “friendly” by")
    select(page, "Compare by").select_option(label="date (over time)")
    expect(main).to_contain_text("Share that really worked, by week")
    assert_fit_for_everyone(page)
    select(page, "Period").select_option("day")
    expect(main).to_contain_text("For 42 days there is only what the judge says")


def test_any_judge_can_be_given_its_counts_of_other_rows(page):
    rows = "human,judge_a,judge_b\n" + "pass,pass,pass\nfail,fail,pass\nfail,fail,fail\n" * 10
    file = {"name": "two.csv", "mimeType": "text/csv", "buffer": rows.encode()}
    page.get_by_label("Open a file", exact=True).set_input_files(file)
    select(page, "Judge").select_option("1")
    page.get_by_text("Estimate the real pass rate").click()
    page.get_by_label("Other rows that it passed").fill("780")
    page.get_by_label("Other rows that it flagged").fill("190")
    page.keyboard.press("Tab")
    # Half of its 800 passes worked, and none of its 200 flags.
    expect(page.get_by_role("main")).to_contain_text("about 40% really worked")
