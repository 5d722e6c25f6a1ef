"""From unlabelled rows to a better judge, and a workspace carried elsewhere as a file."""

import csv
import io
import json
import re

from playwright.sync_api import expect

from browser.labelling import press, remark, row_on_show, start_labelling
from browser.using import (
    alert,
    answer_dialog,
    box,
    button,
    check,
    downloaded,
    erase,
    expect_saved,
    go,
    large_sources,
    load_example,
    many_rows,
    mark_first_disagreement,
    open_file,
    results,
    row,
    select,
    stored_workspace,
    tick,
    unzipped,
    zipped,
)

# Made up. Every even row is a failure, and the judge flags only every sixth row.
NUMBERS = range(48)
UNLABELLED = "id,question,answer,judge,reason\n" + "".join(
    f"r{n},Question {n}?,Réponse {n}.,{'rejected' if n % 6 == 0 else 'accepted'},Because {n}.\n"
    for n in NUMBERS
)


def truth(number):
    return "pass" if number % 2 else "fail"


def label_truly(page):
    return press(page, "y" if truth(row_on_show(page)) == "pass" else "n")


def label_blind(page):
    """The row whose label has a note."""
    start_labelling(page)
    noted = row_on_show(page)
    held = page.get_by_role("main").evaluate("(main) => main.parentElement.outerHTML")
    assert "Réponse" in held
    assert not re.search("accepted|rejected|Because", held)
    remark(page, "c", "Says yes, runs on")
    assert sorted(label_truly(page) for _ in NUMBERS) == list(NUMBERS)
    go(page, "Answer")
    return noted


def mark(page, number, name, reason):
    page.get_by_role("button", name=re.compile(f"^id r{number} ")).click()
    expect(row(page)).to_contain_text(f"Réponse {number}.")
    button(page, name).click()
    box(page, "Reason").fill(reason)


def table_row(page, table, name):
    return page.get_by_role("table", name=table).get_by_role("row", name=name)


def review(page):
    go(page, "Failures that it passed")
    expect(row(page)).to_contain_text("1 of 16")
    for number in (2, 4):
        mark(page, number, "Judge was wrong", "Promises a refund")
        button(page, "Use as an example").click()
        expect(button(page, "Use as an example")).to_have_attribute("aria-pressed", "true")
    mark(page, 8, "Unclear", "=1+1")
    select(page, "Review").select_option("Judge was wrong")
    expect(row(page)).to_contain_text("1 of 2")
    select(page, "Review").select_option("Not yet reviewed")
    expect(row(page)).to_contain_text("1 of 13")
    page.get_by_role("searchbox").fill("RÉPONSE 46")
    mark(page, 46, "My label was wrong", "Misread it")

    go(page, "Answer")
    page.get_by_text("Your review").click()
    expect(table_row(page, "Reasons", "Promises a refund judge was wrong 2")).to_be_visible()
    # 32 and then 33 of 48; 8 of 24 and then of 23.
    expect(table_row(page, "Both ways", "Agreement 66.7% 68.8%")).to_be_visible()
    expect(table_row(page, "Both ways", "Failures caught 33.3% 34.8%")).to_be_visible()


def write_prompt(page):
    """The ids of the rows to run the prompt on."""
    go(page, "Write a judge prompt")
    box(page, "What does the system that is being judged do?").fill("A bot answers customers.")
    box(page, "Condition 1").fill("It promises no refund.")
    prompt = page.get_by_role("group", name="The prompt's text")
    for quoted in ("It promises no refund.", "Réponse 2.", "Réponse 4."):
        expect(prompt).to_contain_text(quoted)
    tick(page.get_by_role("radio", name="My own script"))
    lines = downloaded(page, "Download the rows as JSON Lines").decode().splitlines()
    rows = [json.loads(line) for line in lines]
    assert [line["id"] for line in rows] == [f"r{n}" for n in NUMBERS if n not in (2, 4)]
    assert not re.search("pass|fail|accepted|rejected|Because|Says yes", "".join(lines))
    go(page, "Check a judge")
    return [line["id"] for line in rows]


def add_verdicts(page, verdicts):
    go(page, "Improve")
    box(page, "New verdicts").fill("id,verdict\n" + "\n".join(map(",".join, verdicts.items())))
    button(page, "Add these verdicts").click()
    expect(page.get_by_text("verdicts-2.csv").first).to_be_visible()
    go(page, "Answer")


def take_away(page):
    forms = ["HTML report", "Markdown", "JSON", "Disagreements as CSV", "My labels as CSV"]
    return {form: downloaded(page, form).decode("utf-8-sig") for form in forms}


def test_the_whole_loop_goes_from_unlabelled_rows_to_a_better_judge(page):
    check(page, UNLABELLED)
    noted = label_blind(page)
    # Kappa is (2/3 - 1/2) / (1 - 1/2).
    for figure in ("32 of 48", "8 of 24", "8 of 8", "0.333", "Unreliable"):
        expect(results(page)).to_contain_text(figure)
    review(page)
    ids = write_prompt(page)

    new = {key: "pass" if key == "r46" else truth(int(key[1:])) for key in ids}
    add_verdicts(page, new)
    expect(results(page)).to_contain_text("is better")

    whole = take_away(page)
    (comparison,) = json.loads(whole["JSON"])["comparisons"]
    # 16 were missed: one was corrected, and two are quoted in the prompt.
    assert [comparison[key] for key in ("fixed", "broken", "outcome")] == [13, 0, "better"]
    for form in ("HTML report", "Markdown", "Disagreements as CSV"):
        assert "Réponse 8" in whole[form], form
    assert "<script" not in whole["HTML report"]
    disagreements = csv.DictReader(io.StringIO(whole["Disagreements as CSV"]))
    assert {line["id"]: line["review reason"] for line in disagreements}["r8"] == "'=1+1"
    given = list(csv.DictReader(io.StringIO(whole["My labels as CSV"])))
    labels = {line["judgewise_row"]: line["label"] for line in given if line["label"]}
    assert labels == {"r2": "fail", "r4": "fail"} | new
    assert [line["judgewise_row"] for line in given if line["note"]] == [f"r{noted}"]

    tick(page.get_by_role("checkbox", name="Include the rows' text"), False)
    for form, text in take_away(page).items():
        assert not re.search(r"Question \d|Réponse|Because \d|Says yes|Promises", text), form

    page.reload()
    tick(page.get_by_role("checkbox", name="Include the rows' text"))
    assert take_away(page) == whole
    go(page, "Write a judge prompt")
    expect(box(page, "Condition 1")).to_have_value("It promises no refund.")


def test_new_verdicts_join_blind_labels_where_the_rows_have_a_topic(page):
    rows = [f"r{n},{'sales' if n % 3 else 'returns'},Question {n}?,pass" for n in NUMBERS]
    check(page, "\n".join(["id,topic,question,judge", *rows]))
    start_labelling(page)
    label_truly(page)
    add_verdicts(page, {f"r{n}": truth(n) for n in NUMBERS})
    expect(results(page)).to_contain_text("Version 2")


def test_named_workspaces_are_kept_apart_and_travel_whole_as_files(page):
    open_file(page, "large.csv", many_rows(3000))
    expect(results(page)).to_contain_text("9,000 of 12,000")
    mark_first_disagreement(page)
    expect(results(page)).to_contain_text("9,001 of 12,000")
    go(page, "Workspaces")
    box(page, "Name").fill("Large / été")
    with page.expect_download() as download:
        button(page, "Save as a file").click()
    assert download.value.suggested_filename == "Large-été.judgewise.zip"
    saved, before = download.value.path().read_bytes(), stored_workspace(page)

    button(page, "New workspace").click()
    load_example(page)
    expect(results(page)).to_contain_text("85 of 100")
    go(page, "Workspaces")
    button(page, "Large / été").click()
    expect(results(page)).to_contain_text("9,001 of 12,000")
    go(page, "Workspaces")
    button(page, "Delete this workspace").click()
    answer_dialog(page, "Delete")
    expect(page.get_by_text("There is no other workspace")).to_be_visible()
    assert large_sources(page) == 0

    erase(page)
    files = unzipped(saved)
    newer = zipped({**files, "judgewise.json": b'{"judgewise": 4}'})
    for content, why in [(saved[:-99], "damaged or cut short"), (newer, "a newer version")]:
        open_file(page, "w.json", content, "Open a workspace file")
        expect(alert(page)).to_contain_text(why)
    open_file(page, "w.json", saved, "Open a workspace file")
    expect(results(page)).to_contain_text("9,001 of 12,000")
    expect_saved(page)
    page.reload()
    expect(results(page)).to_contain_text("9,001 of 12,000")
    after = stored_workspace(page)
    assert (after["name"], after["edits"]) == (before["name"], before["edits"])
