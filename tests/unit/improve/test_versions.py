"""Versions and reruns of one judge."""

from random import Random

import pytest
from statsmodels.stats.proportion import proportion_confint

from judgewise.base.jobs import finish
from judgewise.calls import improve, rows
from unit.improve.made_up import labelled, mended, results, verdicts, weak
from unit.ratings.checking import Page, check, refusal

ROWS = results()


def noisy(judge, seed):
    random = Random(seed)
    return lambda row: "pass" if random.random() < 0.04 else judge(row)


def versions(page):
    (made,) = (s for s in page.call("report")["answer"]["overview"] if s["key"] == "versions")
    return made


def test_twelve_runs_make_a_short_report_with_one_table_and_one_chart():
    files = [labelled(ROWS, noisy(weak, seed)).encode() for seed in range(12)]
    report = check(*files)
    assert len(report.judges) == 12
    assert len(report.comparisons) == 11
    text = report.to_text(row_text=False)
    assert text.count("Against the last") == text.count("with its likely range") == 1
    assert text.count("\nStatistics\n") == 1
    assert len(text.splitlines()) < len(check(files[0]).to_text(row_text=False).splitlines()) + 50


def test_a_version_is_set_against_the_last_and_the_best_so_far():
    added = [("judge", verdicts(ROWS, judge).encode()) for judge in (mended, weak, weak)]
    made = versions(Page(labelled(ROWS).encode(), *added, choices={"sources": [{"name": "first"}]}))
    table = made["charts"][0]
    columns = dict(zip(table["head"], zip(*table["rows"], strict=True), strict=True))
    assert columns["Version"] == ("first", "2.csv", "3.csv", "4.csv")
    assert (columns["Fixed"], columns["Broken"]) == (("", "40", "0", "0"), ("", "0", "40", "0"))
    assert columns["Against the last"] == ("", "better", "worse", "cannot tell")
    assert columns["Against the best"][-1] == "worse (2.csv)"
    broken = table["lists"][2][table["head"].index("Broken")]
    assert broken["query"] == {"kind": "broken", "judge": 2, "against": 1}


def test_the_rows_that_every_version_gets_wrong_are_listed():
    page = Page(labelled(ROWS).encode(), ("judge", verdicts(ROWS, mended).encode()))
    (listed,) = finish(improve.patterns(page.inputs, 1))["lists"]
    expected = [at for at, row in enumerate(ROWS) if row["human"] not in (weak(row), mended(row))]
    assert finish(rows.find(page.inputs, listed["query"], {})) == expected
    assert listed["count"] == len(expected) > 0


def test_the_change_of_a_prompt_is_given_word_by_word():
    same = "".join(f"Rule {number}.\n" for number in range(9))
    pieces = improve.prompt_change(f"{same}Be very kind.", f"{same}Be strict and kind.")
    assert [tuple(piece.values()) for piece in pieces] == [
        ("same", "Rule 0.\n…\nRule 8.\n"),
        ("same", "Be "),
        ("removed", "very "),
        ("added", "strict and "),
        ("same", "kind.\n"),
    ]
    assert improve.prompt_change("a\r\nb\n", "a\nb") == []


RUNS = (
    "human,a,b,c,count / pass,pass,pass,pass,50 / fail,fail,fail,fail,20 / fail,fail,pass,fail,6 / "
    "fail,pass,pass,fail,4 / ,pass,fail,,3 / pass,pass,,,7"
)


def test_reruns_give_the_flip_rate_and_the_majoritys_figures():
    report = check(RUNS, human="human", judge=["a", "b", "c"], runs=True)
    found = report.stability
    assert (found.runs, found.compared, found.flipped) == (3, 83, 13)
    rate = found.flip_rate
    assert (rate.low, rate.high) == pytest.approx(proportion_confint(13, 83, method="wilson"))
    assert (rate.value, found.majority.failures_caught) == pytest.approx((13 / 83, 26 / 30))
    assert report.comparisons is None
    assert "The 3 runs differ on 13 of the 83 rows" in report.to_text()


def test_reruns_need_no_labels():
    report = check("a,b / pass,pass / pass,fail / fail,fail", judge=["a", "b"], runs=True)
    assert (report.stability.flipped, report.stability.majority) == (1, None)
    assert "differ on 1 of the 3 rows" in report.to_text()


def test_one_run_is_refused():
    assert "Name each run with --judge" in refusal(RUNS, human="human", judge="a", runs=True)


def test_a_reruns_noise_stands_beside_the_next_versions_change():
    def again(row):
        return "fail" if row["id"] in ("t2", "t4", "t8") else weak(row)

    added = [("judge", verdicts(ROWS, judge).encode()) for judge in (again, mended)]
    page = Page(labelled(ROWS).encode(), *added)
    page.inputs["choices"]["sources"][1]["rerun"] = True
    assert (
        "“1.csv” again, with nothing changed, fixed or broke 3 rows" in versions(page)["remarks"][0]
    )
