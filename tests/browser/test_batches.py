"""After the check: batches week by week, a jury, and what may go unread."""

import csv
import re

from playwright.sync_api import expect

from browser.labelling import card, row_on_show
from browser.using import alert, answer_dialog, button, downloaded, go, open_file, results, tick


def week(passes, labelled=False):
    """200 made-up rows. Two judges err on every tenth, and the third on none."""
    lines = ["id,question," + "human," * labelled + "judge_a,judge_b,judge_c"]
    for n in range(200):
        truth, other = ("pass", "fail") if n < passes else ("fail", "pass")
        said = [truth] * labelled + [other if n % 10 == 0 else truth] * 2 + [truth]
        lines.append(f"w{passes}-{n},Question {n}? Of week {passes}.,{','.join(said)}")
    return "\n".join(lines)


def batch(page, name):
    return page.get_by_role("region", name=name, exact=True)


def test_a_batch_that_moved_gets_its_own_rate_and_all_is_there_after_a_restart(page):
    open_file(page, "checked.csv", week(150, labelled=True))
    results(page).get_by_text("Try a jury").click()
    tick(page.get_by_label("Add their majority"))
    button(results(page).locator("table"), "jury").click()
    results(page).get_by_text("What may go unread").click()
    page.get_by_label("Wrong verdicts, at most, in percent").fill("5")
    page.keyboard.press("Enter")
    expect(results(page)).to_contain_text("win by 3 votes or more")
    to_read = downloaded(page, "Rows to read as CSV").decode("utf-8-sig").splitlines()
    assert [row["id"] for row in csv.DictReader(to_read)] == [
        f"w150-{n}" for n in range(0, 200, 10)
    ]
    go(page, "Rows for a person to read")
    expect(page.get_by_role("main")).to_contain_text("1 of 20")

    open_file(page, "week 1.csv", week(148))
    answer_dialog(page, "The next batch")
    expect(batch(page, "week 1.csv")).to_contain_text("This batch is steady")
    expect(button(page, "Rows to read as CSV")).to_be_visible()
    open_file(page, "again.csv", week(148), "Add a file")
    expect(alert(page)).to_contain_text("is the batch “week 1.csv” again")
    for name, passes in {"week 2.csv": 153, "week 3.csv": 100}.items():
        open_file(page, name, week(passes), "Add a file")
        expect(batch(page, name)).to_be_visible()
    moved = batch(page, "week 3.csv")
    expect(moved).to_contain_text("the judge passes 50% of 200 rows, down from 70%")

    button(moved, "Label 20 rows").click()
    for done in range(20):
        expect(page.get_by_text(f"{done} of 20 rows labelled")).to_be_visible()
        expect(card(page)).not_to_contain_text(re.compile("judge_|pass|fail"))
        page.keyboard.press("y" if row_on_show(page) < 100 else "n")
    button(page, "See its true pass rate").click()
    true_rate = re.compile(r"By its own 20 labels, about [\d.]+% of this batch really worked")
    expect(moved).to_contain_text(true_rate)

    button(moved, "Remove this batch").click()
    expect(moved).to_be_hidden()
    button(page, "Undo").click()
    expect(moved).to_contain_text(true_rate)
    page.reload()
    expect(moved).to_contain_text(true_rate)
    expect(page.get_by_role("figure").first).to_contain_text(re.compile("week 1.*week 2.*week 3"))
