"""The test set: from a column, or locked on the page."""

import json
import re
from collections import Counter

import pytest

from judgewise.base.jobs import finish
from judgewise.calls import improve
from judgewise.calls.workspace import analysed
from judgewise.ratings.split import falls_in_test
from unit.improve.made_up import labelled, mended, results, verdicts, weak
from unit.ratings.checking import Page, check, judge, refusal

ROWS = results()


def part(row):
    return ("Test", "dev", "train", "test", "validation")[int(row["id"][1:]) % 5]


def counts(rows):
    found = Counter((row["human"], weak(row)) for row in rows)
    return [[found[human, said] for said in ("pass", "fail")] for human in ("pass", "fail")]


def cases_in(text):
    return {f"t{number}" for number in re.findall(r"\b[xt](\d+)x?\b", text)}


def lock(page, seen=(), share=0.5):
    proposal = finish(improve.propose(page.inputs, list(seen), share, 7))
    page.inputs["edits"]["split"] = proposal["lock"]
    return proposal


def hidden(page):
    analysis = finish(analysed(page.inputs))
    return {
        analysis.ids.of(row) for row in range(len(analysis.split.parts)) if analysis.hidden(row)
    }


def score_all(page):
    locked = finish(improve.state(page.inputs, 0))["locked"]
    page.inputs["edits"]["split"]["scored"] += [one["key"] for one in locked["unscored"]]
    return finish(improve.state(page.inputs, 0))["locked"]


@pytest.mark.parametrize("shapes", [("0", "*"), ("*", "0")])
def test_records_keep_their_sides_when_their_lists_become_rows_and_back(shapes):
    said = [["pass", "fail"] if n % 3 else ["fail", "fail"] for n in range(80)]
    records = [{"id": f"t{n}", "ours": own, "theirs": own} for n, own in enumerate(said)]
    page, sides = Page(json.dumps(records).encode()), []
    for item in shapes:
        page.inputs["choices"] = {"human": [f"ours.{item}"], "judge": [f"theirs.{item}"]}
        page.confirm()
        if not sides:
            lock(page)
        sides.append({row.split(" / ")[0] for row in hidden(page)})
    assert 30 < len(sides[0]) < 50
    assert sides[0] == sides[1]


def test_a_column_gives_the_test_rows_figures_and_a_summary_of_the_others():
    report = check(labelled(ROWS, part=part).encode(), split="part", patterns=True)
    test = [row for row in ROWS if part(row).lower() == "test"]
    (_, (missed, caught)), (found,) = counts(row for row in ROWS if row not in test), report.judges
    assert (report.reading.rows, found.counts) == (240, counts(test))
    assert found.dev.failures_caught == caught / (caught + missed)
    assert found.patterns[0].rows + found.patterns[0].other_rows == caught + missed
    shown = cases_in(report.to_text())
    assert shown
    assert not shown & {row["id"] for row in test}


def test_counts_and_scores_are_split_too():
    text = "human,judge,part,count / pass,0.9,test,5 / fail,0.2,test,3 / "
    text += "fail,0.7,test,2 / fail,0.9,dev,40"
    assert judge(text, split="part").counts == [[5, 0], [2, 3]]


@pytest.mark.parametrize(
    ("last", "said"), [("tset", "Row 3 has “tset” under “part”"), ("dev", "No row says test")]
)
def test_a_column_that_is_no_split_is_refused(last, said):
    assert said in refusal(f"human,judge,part / pass,pass,dev / fail,pass,{last}", split="part")


def test_test_rows_that_nobody_labelled_are_refused():
    text = "human,judge,part / pass,pass,dev / ,pass,test"
    assert "No test row has a human label" in refusal(text, split="part")


@pytest.mark.parametrize(("share", "each"), [(0.5, 60), (0.25, 30)])
def test_a_lock_takes_its_share_of_each_label(share, each):
    page = Page(labelled(ROWS).encode())
    assert lock(page, share=share)["warnings"] == []
    test = hidden(page)
    assert Counter(row["human"] for row in ROWS if row["id"] in test) == {
        "pass": each,
        "fail": each,
    }


def test_locked_rows_are_in_no_figure_and_no_export():
    page = Page(labelled(ROWS).encode(), ("judge", verdicts(ROWS, mended).encode()))
    lock(page)
    test = hidden(page)
    for form in "json", "markdown", "disagreements":
        assert not cases_in(page.call("export", form, True)) & test
    assert not cases_in(str(page.call("read")["columns"])) & test
    (check,) = finish(analysed(page.inputs)).checks
    assert check.pairings[0].counts.matrix() == counts(r for r in ROWS if r["id"] not in test)
    assert "of 60 " not in finish(improve.patterns(page.inputs, 0))["findings"][0]["text"]
    assert finish(improve.state(page.inputs, 0))["locked"]["result"] is None


@pytest.mark.parametrize("id_name", ["id", "ticket_id", None])
def test_the_saved_parts_give_the_command_the_same_test_set(id_name):
    rows = [
        {id_name or "x": row["id"] * bool(id_name)} | {k: row[k] for k in ("question", "human")}
        for row in ROWS
    ]
    text = labelled(
        rows, lambda row: "pass" if "refund" in row["question"] else row["human"]
    ).encode()
    page = Page(text)
    lock(page)
    expected = finish(analysed(page.inputs)).test.judges[0][1].counts.matrix()
    parts = finish(improve.parts(page.inputs)).encode()
    assert (
        judge(text, parts, split="split", id=id_name and sorted({id_name, "id"})[::-1]).counts
        == expected
    )


def test_an_input_stays_whole_and_one_that_was_seen_is_never_drawn():
    rows = [row | {"question": ROWS[at // 4]["question"]} for at, row in enumerate(ROWS)]
    page = Page(labelled(rows).encode())
    proposal = lock(page, seen=[f"t{at}" for at in range(0, 80, 4)])
    inputs = Counter(int(row[1:]) // 4 for row in hidden(page))
    assert (len(inputs), set(inputs.values())) == (20, {4})
    assert min(inputs) >= 20
    assert "80 labelled rows that you had reviewed" in proposal["warnings"][0]


def test_a_lock_keeps_each_cluster_whole_and_counts_its_effective_rows():
    rows = (f"{at},s{at // 10},{(('pass,pass', 'fail,fail')[at // 10 % 2])}" for at in range(400))
    page = Page(
        "\n".join(["id,sitting,human,judge", *rows]).encode(), choices={"cluster": "sitting"}
    )
    proposal = lock(page)
    assert set(Counter(int(row) // 10 for row in proposal["lock"]["test"]).values()) == {10}
    # Half of 40 clusters are 10 short of 30, and only every second new one is a test cluster.
    assert "about 200 more labels" in proposal["warnings"][0]


def test_a_small_test_set_says_how_many_more_labels_it_takes():
    rows = [row | {"human": "pass" if at % 10 else "fail"} for at, row in enumerate(ROWS[:80])]
    # It has 4 failures. Six more take 12 in all, which at one in ten is 120 labels.
    assert "about 120 more labels" in lock(Page(labelled(rows).encode()))["warnings"][0]


def test_no_row_changes_sides_when_rows_and_labels_are_added():
    def text(count, labels):
        rows = [
            row | {"human": row["human"] * (at < labels)} for at, row in enumerate(results(count))
        ]
        return labelled(rows, lambda _: "pass").encode()

    first = Page(text(200, 60))
    drawn, before = lock(first)["lock"], hidden(first)
    after = hidden(Page(text(400, 300), edits={"split": drawn}))
    assert {row for row in after if int(row[1:]) < 200} == before
    assert 170 < len(after) < 230


def test_chance_deals_ids_that_count_up_evenly_and_always_alike():
    dealt = [falls_in_test(str(key), 7, 0.5) for key in range(4_000)]
    assert all(abs(sum(dealt[start::4]) - 500) < 60 for start in range(4))
    # As stored locks have it.
    assert "".join(str(int(side)) for side in dealt[:24]) == "100010010000111111001111"


def test_a_version_that_memorised_its_rows_is_no_better_on_the_test_rows():
    page = Page(labelled(ROWS).encode())
    lock(page)
    test = hidden(page)
    page.add(
        "judge",
        verdicts(ROWS, lambda row: weak(row) if row["id"] in test else row["human"]).encode(),
    )
    locked = score_all(page)
    assert "2 versions have been scored" in locked["text"]
    assert "beats “1.csv” in development, but is no better" in locked["result"]["lead"]
    report = page.call("export", "markdown", True)
    assert "On the test rows" in report
    assert not cases_in(report) & test


def test_corrections_and_picked_labels_stay_out_of_the_test_figures():
    rows = [row | {"human": "" if row["id"] == "t5" else row["human"]} for row in ROWS]
    edits = {
        "corrections": [{"row": "t3", "criterion": "", "label": "pass"}],
        "labels": [
            {"row": "t5", "criterion": "", "author": "", "label": "fail", "chosen": "picked"}
        ],
        "split": {
            "seed": 0,
            "share": 0,
            "input": None,
            "test": [],
            "dev": [],
            "seen": 0,
            "scored": [],
        },
    }
    page = Page(labelled(rows, part=part).encode(), choices={"split": "part"}, edits=edits)
    test = [row for row in ROWS if part(row).lower() == "test" and row["id"] != "t5"]
    assert finish(analysed(page.inputs)).test.judges[0][1].counts.matrix() == counts(test)
    assert "leave out 2 labels" in score_all(page)["result"]["remarks"][0]


def test_an_input_whose_rows_are_all_in_one_part_stays_in_the_test_set():
    twice = [row | {"question": ROWS[at // 2]["question"]} for at, row in enumerate(ROWS)]
    text = labelled(twice, part=lambda row: ("dev", "test")[int(row["id"][1:]) // 2 % 2])
    assert judge(text.encode(), split="part").compared == 120


def test_a_lock_takes_half_of_the_rarest_failures_whichever_criterion_has_them():
    def line(n):
        common, rare = ("fail" if n % every == 0 else "pass" for every in (3, 10))
        return f"t{n},{common},{common},{rare},{rare}"

    page = Page(
        " / ".join(["id,tone_human,tone_judge,facts_human,facts_judge", *map(line, range(120))])
    )
    lock(page)
    test = [int(row[1:]) for row in hidden(page)]
    assert (sum(n % 10 == 0 for n in test), sum(n % 3 == 0 for n in test)) == (6, 20)
