"""From bare traces to reviewed disagreements, with a colleague's help. The traces are made up."""

import json
import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from browser.everyone import assert_fit_for_everyone
from browser.labelling import card, press, remark, row_on_show, start_labelling
from browser.using import (
    alert,
    box,
    button,
    downloaded,
    expect_saved,
    go,
    open_file,
    results,
    stored_workspace,
    tick,
)
from browser.watched import CHROMIUM_FLAGS, Pages
from pack.tools import find_quick_browser

HOSTILE = '</script><img src="https://example.invalid/x.png" onerror="alert(1)"> <!--'
MERGE = "Merge a colleague's file"


def trace(n):
    """Every 25th has a tool result of 200 KB."""
    call = {"id": "c1", "type": "function", "function": {"name": "find_order", "arguments": "{}"}}
    found = json.dumps([{"order": at, "state": "sent"} for at in range(5 if n % 25 else 5_000)])
    messages = [
        {"role": "system", "content": "You help the shop's customers."},
        {"role": "user", "content": f"Question {n}?"},
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "c1", "content": found},
        {"role": "assistant", "content": f"It is **on its way**. {HOSTILE} End of answer {n}."},
    ]
    return {"id": f"trace-{n}", "plan": ("free", "paid", "trial")[n % 3], "messages": messages}


TRACES = "".join(json.dumps(trace(n)) + "\n" for n in range(100))
# The judge misses every second failure.
VERDICTS = "id,verdict,reason,summary\n" + "".join(
    f"trace-{n},{'approved' if n % 4 else 'unsuccessful'},Because of case {n}.,Secret of {n}\n"
    for n in range(100)
)


def key(n):
    return "y" if n % 2 else "n"


def label_thirty(page):
    open_file(page, "traces.jsonl", TRACES)
    go(page, "Label")
    box(page, "The question for each row").fill("Did the agent solve it?")
    expect(page.get_by_role("checkbox", name="plan")).to_be_checked()
    expect(page.get_by_role("region", name="A row, as a rater")).to_contain_text("End of answer 0")
    assert_fit_for_everyone(page)
    button(page, "Start labelling").click()
    labelled = []
    for at in range(30):
        number = row_on_show(page)
        if at < 2:
            remark(page, "c", "My secret note")
            remark(page, "g", "secret tag")
        labelled.append(press(page, key(number)))
    expect(page.get_by_role("progressbar", name="30 of 50 rows labelled")).to_be_visible()
    assert_fit_for_everyone(page)
    return labelled


def download_packet(page):
    button(page, "With a colleague").click()
    return downloaded(page, "Download a packet")


def label_packet(packet):
    """Sam differs on the first three rows. Returns their numbers, and the file that goes back."""
    box(packet, "Your name").fill("Sam")
    assert_fit_for_everyone(packet)
    packet.keyboard.press("Enter")
    differing = [press(packet, key(row_on_show(packet) + 1)) for _ in range(3)]
    waiting = row_on_show(packet)
    packet.reload()
    expect(packet.get_by_role("progressbar", name="3 of 30 rows labelled")).to_be_visible()
    assert row_on_show(packet) == waiting
    expect(card(packet)).to_contain_text("onerror")
    assert_fit_for_everyone(packet)
    for _ in range(27):
        press(packet, key(row_on_show(packet)))
    return differing, downloaded(packet, "Download my labels")


def merge_and_settle(page, reply, differing):
    open_file(page, "sam.json", reply, MERGE)
    expect(page.get_by_role("main")).to_contain_text("From Sam: 30 labels merged.")
    open_file(page, "sam.json", reply, MERGE)
    expect(page.get_by_role("main")).to_contain_text("merged already, so nothing changed")
    expect(page.get_by_role("row", name="Kappa of You and Sam")).to_be_visible()
    assert_fit_for_everyone(page)
    button(page, "Settle the differences").click()
    assert {press(page, key(row_on_show(page))) for _ in differing} == set(differing)
    expect(card(page)).to_contain_text("No difference is left")


def review(page, missed):
    go(page, "Rows")
    for number in missed:
        expect(page.get_by_role("region", name="Row")).to_contain_text(f"Because of case {number}.")
        page.keyboard.press("1")
        page.keyboard.press("j")
    expect_saved(page)


def policy(html):
    return re.sub("'sha256-.*?'", "", re.search('Security-Policy" content="(.*?)"', html)[1])


def test_from_bare_traces_to_reviewed_disagreements(browser, built_file, open_page, tmp_path):
    def launch(**options):
        profile, path = tmp_path / "profile", find_quick_browser()
        return browser.browser_type.launch_persistent_context(
            profile, executable_path=path, args=CHROMIUM_FLAGS, **options
        )

    with Pages(SimpleNamespace(new_context=launch), built_file) as profile:
        page = profile.open()
        labelled = label_thirty(page)
        (tmp_path / "packet.html").write_bytes(sent := download_packet(page))
        assert policy(sent.decode()) == policy(built_file.read_text("utf-8"))
        differing, reply = label_packet(open_page(address=(tmp_path / "packet.html").as_uri()))
        assert len(reply) < 5_000
        merge_and_settle(page, reply, differing)

        go(page, "Answer")
        open_file(page, "verdicts.csv", VERDICTS, "Add a file")
        missed = sorted(n for n in labelled if n % 4 == 2)
        expect(results(page)).to_contain_text(f"{30 - len(missed)} of 30")
        review(page, missed)
        before = stored_workspace(page)["edits"]
        assert [review["row"] for review in before["reviews"]] == [f"trace-{n}" for n in missed]

    with Pages(SimpleNamespace(new_context=launch), built_file) as profile:
        page = profile.open()
        expect(results(page)).to_contain_text(f"{30 - len(missed)} of 30")
        assert stored_workspace(page)["edits"] == before
        go(page, "Label")
        expect(page.get_by_role("heading", name="Did the agent solve it?")).to_be_visible()
        expect(card(page)).to_contain_text("End of answer")
        assert not re.search("approved|unsuccessful|Because|Secret", page.inner_html("#app"))

        # Verdicts, reasons and two people's labels are now here, and none of them is in a packet.
        again = download_packet(page)
        expect(page.get_by_role("main")).to_contain_text("3 of 3 settled")
        assert again == sent
        assert not re.search(rb"approved|unsuccessful|Because of|[Ss]ecret|\bSam\b|trace-\d", again)
        assert not re.search(rb"pass|fail", again[again.rindex(b'"rows":[{') :])

        button(page, "Label rows").click()
        press(page, "k")
        assert row_on_show(page) == labelled[-1]


@pytest.fixture
def labelling(page):
    """Long rows, of which the judge flags every sixth, with the first ten labelled in the file."""
    filler = "\n\n".join(["A paragraph of the answer."] * 60)
    lines = (
        f'r{n},Question {n}?,"{filler}",{("fail", "pass")[n % 2] * (n < 10)},'
        f"{'pass' if n % 6 else 'fail'}\n"
        for n in range(60)
    )
    open_file(page, "rows.csv", "id,question,answer,human,judge\n" + "".join(lines))
    start_labelling(page)
    return page


def given(page):
    return [(one["row"], one["label"]) for one in stored_workspace(page)["edits"]["labels"]]


def test_a_double_click_labels_one_row_and_the_next_opens_at_its_top(labelling):
    first = row_on_show(labelling)
    labelling.evaluate("scrollTo(0, document.body.scrollHeight)")
    button(labelling, "Worked Y").dblclick()
    expect(card(labelling).get_by_text(f"Question {first}?")).to_have_count(0)
    expect(card(labelling).get_by_text("Question").last).to_be_in_viewport()
    assert given(labelling) == [(f"r{first}", "pass")]


def test_undo_deletes_nothing_in_a_later_sitting_and_any_label_can_be_found_and_changed(labelling):
    expect(button(labelling, "Undo U")).to_be_disabled()
    first, second, third = (press(labelling, "y") for _ in range(3))
    # Another view ends the sitting, as a restart does.
    go(labelling, "Answer")
    go(labelling, "Label")
    expect(button(labelling, "Undo U")).to_be_disabled()
    labelling.keyboard.press("u")
    press(labelling, "k")
    assert row_on_show(labelling) == third

    button(labelling, "Your labels (3)").click()
    labelling.get_by_role("searchbox", name="Find a label").fill(f"question {first}?")
    listed = labelling.get_by_role("list", name="Your labels").get_by_role("button")
    expect(listed).to_have_count(1)
    assert_fit_for_everyone(labelling)
    listed.click()
    assert press(labelling, "n") == first
    assert given(labelling) == [
        (f"r{first}", "fail"),
        *((f"r{n}", "pass") for n in (second, third)),
    ]


def test_asking_for_more_failures_changes_nothing_until_a_row_is_labelled(labelling):
    go(labelling, "Answer")
    before = downloaded(labelling, "JSON")
    go(labelling, "Label")
    tick(labelling.get_by_role("checkbox", name="Show me more failures"))
    go(labelling, "Answer")
    assert downloaded(labelling, "JSON") == before
    go(labelling, "Label")
    press(labelling, "n")
    go(labelling, "Answer")
    expect(results(labelling)).to_contain_text("weighted")


def test_a_second_criterion_has_its_own_grades_and_a_wrong_file_does_no_harm(labelling):
    first = press(labelling, "y")
    button(labelling, "Question and fields").click()
    button(labelling, "Ask about another criterion too").click()
    tick(labelling.get_by_role("radio", name="Grades"))
    button(labelling, "Start labelling").click()
    expect(alert(labelling)).to_contain_text("has no name")
    box(labelling, "The new criterion's name").fill("tone")
    button(labelling, "Start labelling").click()
    expect(labelling.get_by_role("heading", name="Tone: how good")).to_be_visible()
    graded = press(labelling, "4")

    button(labelling, "With a colleague").click()
    open_file(labelling, "verdicts.csv", VERDICTS, MERGE)
    expect(alert(labelling)).to_contain_text("not a colleague's labels")
    button(labelling, "Your labels (1)").click()
    saved = downloaded(labelling, "My labels as CSV")
    assert [line.rpartition(",")[0] for line in saved.decode().splitlines()[1:]] == [
        f"r{first},,,pass,random,,",
        f"r{graded},tone,,4,random,,",
        ',tone,,"{""scale"": [1.0, 5.0]}",meanings,,',
    ]
    go(labelling, "Answer")
    open_file(labelling, "my-labels.csv", saved)
    expect(labelling.get_by_role("main")).to_contain_text("merged already, so nothing changed")


def test_undoing_a_merge_or_a_removal_keeps_the_labels_given_since(labelling):
    sams = "judgewise_row,criterion,author,label,how\nr0,,Sam,pass,random\nr1,,Sam,fail,random\n"
    button(labelling, "With a colleague").click()
    open_file(labelling, "sam.csv", sams, MERGE)
    expect(labelling.get_by_role("main")).to_contain_text("From Sam: 2 labels merged.")
    button(labelling, "Label rows").click()
    mine = [(f"r{press(labelling, 'y')}", "pass")]
    all_three = [*mine, ("r0", "pass"), ("r1", "fail")]
    button(labelling, "With a colleague").click()
    steps = [
        ("Undo", mine),
        ("Redo", all_three),
        ("Remove Sam's labels", mine),
        ("Undo", all_three),
    ]
    for name, labels in steps:
        button(labelling, name).click()
        expect(button(labelling, "Remove Sam's labels")).to_have_count(int(labels != mine))
        assert given(labelling) == labels


def test_a_row_is_skipped_for_one_criterion_only(page):
    lines = "".join(f"Question {n}?,pass,fail\n" for n in range(9))
    open_file(page, "rows.csv", "question,judge_tone,judge_facts\n" + lines)
    start_labelling(page)
    skipped = press(page, "s")
    button(page, "Question and fields").click()
    button(page, "Ask about another criterion too").click()
    box(page, "The new criterion's name").fill("length")
    button(page, "Start labelling").click()
    expect(page.get_by_role("heading", name="Length: did")).to_be_visible()
    assert row_on_show(page) == skipped


def test_grades_given_here_are_cut_apart_from_a_judges_scores(page):
    scores = "".join(f"r{n},Question {n}?,0.{n % 10}5\n" for n in range(40))
    open_file(page, "rows.csv", "id,question,judge_score\n" + scores)
    expect(page.get_by_role("main")).to_contain_text("no human labels yet")
    grades = "".join(f"r{n},,,{n % 10 // 2 + 1},random\n" for n in range(40))
    open_file(page, "mine.csv", "judgewise_row,criterion,author,label,how\n" + grades)
    button(page, "Cut each into pass and fail, in its middle").click()
    for name, mark in (("Exactly", "4"), ("For judge_score, on 0 to 1", "0.7")):
        page.get_by_label(name).fill(mark)
        page.keyboard.press("Enter")
    # In each ten rows, the person passes 6 to 9 and the judge 7 to 9.
    expect(results(page)).to_contain_text("12 of 16")
    go(page, "Data")
    for rater, mark in (("You", "4"), ("judge_score", "0.7")):
        values = page.get_by_role("region", name=f"Values of {rater}")
        expect(values.get_by_label("Threshold")).to_have_value(mark)
    button(page, "Reset my choices").click()
    expect(page.get_by_label("Threshold").first).to_have_value("")
