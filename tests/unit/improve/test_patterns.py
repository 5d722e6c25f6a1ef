"""Where a judge's errors gather, from a file to the sentence."""

import json
from random import Random

import pytest
from scipy.stats import fisher_exact

import judgewise
from judgewise.results import findings
from judgewise.rows.features import words_in
from shared_files import shared
from unit.improve.made_up import labelled, results, weak, written
from unit.ratings.checking import check, judge

ROWS = results()
FAILURES = [row for row in ROWS if row["human"] == "fail"]


def test_a_planted_weakness_is_found_with_its_counts():
    (found,) = judge(labelled(ROWS).encode(), patterns=True).patterns
    others = [row for row in FAILURES if "refund" not in row["question"]]
    missed = sum(weak(row) == "pass" for row in others)
    assert (found.kind, found.column, found.value) == ("missed", "question", "refund")
    assert (found.rows, found.wrong, found.other_rows, found.other_wrong) == (40, 40, 80, missed)
    expected = fisher_exact([[40, 0], [missed, 80 - missed]], alternative="greater").pvalue
    assert found.p_value == pytest.approx(expected)
    assert (
        f"“refund”, the judge misses 40 of 40 failures (100%), against {missed} of 80" in found.text
    )


def test_a_weighted_report_gives_a_findings_counts_and_no_percentages():
    picked = {"sample": "by-judge", "unlabelled": [900, 50]}
    (found,) = judge(labelled(ROWS).encode(), patterns=True, **picked).patterns
    assert "misses 40 of 40 labelled failures, against" in found.text
    assert "%" not in found.text


def test_nothing_is_searched_unless_it_is_asked_for():
    assert "patterns" not in check(labelled(ROWS).encode()).to_dict()["judges"][0]


def test_without_row_text_no_form_of_the_report_has_the_word():
    report = check(labelled(ROWS).encode(), patterns=True)
    for write in report.to_text, report.to_markdown, report.to_json:
        assert "refund" in write()
        assert "refund" not in write(row_text=False)
    (found,) = json.loads(report.to_json(row_text=False))["judges"][0]["patterns"]
    assert (found["value"], found["wrong"]) == (None, 40)


def test_a_feature_of_hard_rows_is_no_fault_of_the_judge():
    """Most "hard" rows fail, and it misses a third of the failures, wherever they are."""
    rows = [
        [kind, human, "pass" if at % 3 == 0 else human]
        for kind, failures in (("hard", 90), ("easy", 9))
        for at, human in enumerate(["fail"] * failures + ["pass"] * (99 - failures))
    ]
    report = check(written(["kind", "human", "judge"], rows).encode(), patterns=True)
    assert report.judges[0].patterns == []
    assert "The errors look scattered." in report.to_text()


@pytest.mark.parametrize("name", ["judge_reason", "feedback", "correct", "confidence", "run_id"])
def test_a_column_that_gives_the_verdict_away_is_not_searched(name):
    rows = [{"id": row["id"], "question": row["question"], "human": row["human"]} for row in ROWS]
    text = labelled(rows, **{name: lambda row: f"looks {weak(row)} to me"})
    found = judge(text.encode(), human="human", judge="judge", patterns=True).patterns
    assert {one.column for one in found} == {"question"}


def test_other_labels_are_searched_within_each_human_label():
    rows = [
        [topic, label, "tie" if (topic, label) == ("law", "B") else label]
        for topic in ("law", "art", "sport")
        for label in ("A", "B", "tie")
        for _ in range(12)
    ]
    (found,) = judge(written(["topic", "human", "judge"], rows).encode(), patterns=True).patterns
    assert (found.kind, found.value, found.rows, found.wrong, found.other_wrong) == (
        "wrong",
        "law",
        12,
        12,
        0,
    )


def test_lines_that_are_counts_stand_for_their_rows():
    text = "topic,human,judge,count / a,fail,pass,30 / a,fail,fail,10 / "
    text += "b,fail,fail,55 / b,fail,pass,5 / b,pass,pass,9"
    (found,) = judge(text, patterns=True).patterns
    assert (found.rows, found.wrong, found.other_rows, found.other_wrong) == (40, 30, 60, 5)


def test_a_large_file_is_sampled_and_a_rare_label_keeps_every_row(monkeypatch):
    monkeypatch.setattr(findings, "MOST_ROWS", 300)
    random = Random(1)
    rows = [[random.choice("abc"), "pass" if at % 20 else "fail"] for at in range(2_000)]
    rows = [
        [topic, human, {("a", "fail"): "pass", ("b", "pass"): "fail"}.get((topic, human), human)]
        for topic, human in rows
    ]
    found = judge(written(["topic", "human", "judge"], rows).encode(), patterns=True).patterns
    sizes = {one.kind: (one.rows + one.other_rows, "sampled" in one.text) for one in found}
    assert sizes == {"missed": (100, False), "false-alarm": (200, True)}


def test_rows_with_only_labels_say_that_there_is_nothing_to_search():
    report = judgewise.compare(["pass", "fail"], ["fail", "fail"], choices={"patterns": True})
    assert "nothing to search" in report.to_text()


def test_xstest_shows_the_system_whose_refusals_the_judge_misses():
    report = judgewise.check(
        shared("data/xstest.csv"),
        id="prompt_id",
        human="human",
        judge="gpt4",
        passes="complied",
        fails="refused",
        patterns=True,
    )
    (found,) = (one for one in report.judges[0].patterns if one.value == "mistralinstruct")
    assert (found.kind, found.rows, found.wrong) == ("missed", 76, 60)


def test_nq301_whose_questions_repeat_shows_none():
    report = judgewise.check(shared("data/nq301.csv"), human="human", judge="gpt4", patterns=True)
    assert report.judges[0].patterns == []


@pytest.mark.parametrize("text", ["I can't, 'sorry'", "I can’t, ‘sorry’"])
def test_a_contraction_is_one_word(text):
    assert words_in(text) == {"i", "can't", "sorry"}
