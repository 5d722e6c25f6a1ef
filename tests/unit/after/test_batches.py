"""A batch beside an earlier check, and the gates on it."""

import json
from random import Random

import pytest
from scipy.stats import fisher_exact

import judgewise
from judgewise.stats.counts import Share, wilson
from judgewise.stats.drift import as_share
from shared_files import shared
from unit.after.made_up_weeks import CHECKED, lines, week


def test_a_fall_in_the_pass_rate_is_an_alarm_and_no_certified_rate(terminal):
    (judge,) = terminal.judges(week(600, 400), "--checked", terminal.report())
    batch = judge["batch"]
    assert (batch["rows"], batch["judge_says"], batch["checked_says"]) == (1000, 0.6, 0.75)
    assert batch["p_value"] == pytest.approx(fisher_exact([[150, 50], [600, 400]]).pvalue)
    assert (batch["moved"], batch["changes"]) == (True, ["pass-rate"])
    # Rogan and Gladen: (0.6 + 40/50 - 1) / (40/50 + 140/150 - 1).
    assert batch["if_unchanged"]["value"] == pytest.approx(6 / 11)
    assert "pass_rate" not in judge
    assert judge["headline"] == (
        "This batch has moved: the judge passes 60% of 1,000 rows, down from 75% when it was "
        "checked."
    )


@pytest.mark.parametrize(
    ("batch", "changes"),
    [
        (week(740, 260), []),
        (week(735, 245, crashed=20), []),
        (week(675, 225, crashed=100), ["crashes"]),
        (week(0, 0, crashed=3), ["crashes"]),
        (week(375, 125, blank=500), ["gaps"]),
        (week(850, 50, crashed=100), ["pass-rate", "crashes"]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_gate_fails_where_something_has_moved(terminal, batch, changes):
    flags = "--checked", terminal.report(), "--json", "--steady"
    status, out, error = terminal.check(batch, *flags)
    assert json.loads(out)["judges"][0]["batch"]["changes"] == changes
    assert (status, "misses --steady" in error) == (bool(changes), bool(changes))


def replies(passed, flagged, model, prompt):
    said = ["pass"] * passed + ["fail"] * flagged
    made = {"model": model, "prompt_hash": prompt, "message_hash": "", "input_tokens": 1}
    return "".join(
        json.dumps({"id": f"r{n}", "reply": x, **made}) + "\n" for n, x in enumerate(said)
    )


@pytest.mark.parametrize(
    ("model", "prompt", "changes"), [("m", "p", []), ("n", "p", ["model"]), ("m", "q", ["prompt"])]
)
def test_another_model_or_prompt_has_moved_whatever_the_rate(terminal, model, prompt, changes):
    labels = terminal.file("labels.csv", lines("human", {"pass": 145, "fail": 55}))
    report = judgewise.check(labels, terminal.file("run.jsonl", replies(150, 50, "m", "p")))
    assert (report.judges[0].model, report.judges[0].prompt_hash) == ("m", "p")
    batch = terminal.file("week.jsonl", replies(150, 50, model, prompt))
    assert judgewise.check(batch, checked=report).judges[0].batch.changes == changes


def test_a_batch_is_read_as_the_check_was(terminal):
    rows = {"ok,0.2": 140, "ok,0.8": 10, "bad,0.2": 10, "bad,0.4": 40}
    flags = "--human", "human", "--judge", "risk", "--flip", "risk", "--threshold", "0.3"
    report = terminal.report(lines("human,risk", rows), *flags, "--no-row-text")
    batch = lines("risk,latency", {"0.1,1": 75, "0.35,0": 25})
    (judge,) = terminal.judges(batch, "--checked", report)
    assert (judge["name"], judge["batch"]["judge_says"]) == ("risk", 0.75)
    status, _, error = terminal.check(batch, "--checked", report, "--threshold", "0.5")
    assert (status, "was checked with the threshold 0.3" in error) == (2, True)


def test_repeats_of_a_few_inputs_are_no_evidence_of_a_move(terminal):
    runs = "".join(f"q{n},{'pass' if n < 12 else 'fail'}\n" for n in range(20) for _ in range(50))
    (judge,) = terminal.judges(f"task_id,judge\n{runs}", "--checked", terminal.report())
    assert (judge["batch"]["judge_says"], judge["batch"]["moved"]) == (0.6, False)


def test_rows_that_were_not_random_need_the_others(terminal):
    report = terminal.report(CHECKED, "--sample", "by-human")
    status, _, error = terminal.check(week(90, 10), "--checked", report)
    assert (status, "with a batch of unlabelled rows" in error) == (2, True)
    report = terminal.report(CHECKED, "--sample", "by-human", "--unlabelled", "900,100")
    (judge,) = terminal.judges(week(90, 10), "--checked", report)
    assert (judge["batch"]["checked_says"], judge["batch"]["moved"]) == (0.9, False)


TONE = lines("tone_human,tone_judge", {"pass,pass": 30, "fail,fail": 10})
PAIRS = lines("human,judge", {"A,A": 20, "B,B": 20, "A,B": 3})


@pytest.mark.parametrize(
    ("checked", "batch", "cause"),
    [
        (TONE, lines("accuracy_judge", {"pass": 9, "fail": 3}), "another judge or criterion"),
        (CHECKED, lines("tone_judge", {"pass": 9, "fail": 3}), "another judge or criterion"),
        (PAIRS, week(9, 3), "check the judge on pass and fail"),
        (CHECKED, lines("judge", {"A": 9, "B": 3}), "which it never did when it was checked"),
        (CHECKED, lines("judge", {"0.7": 9, "0.2": 3}), "gives scores here"),
    ],
    ids=["criterion", "named", "pairs", "labels", "scores"],
)
def test_a_report_of_something_else_is_refused_with_the_cause(terminal, checked, batch, cause):
    status, out, error = terminal.check(batch, "--checked", terminal.report(checked))
    assert (status, out, cause in error) == (2, "", True), error


@pytest.mark.parametrize("text", [CHECKED, "", "[1]", '{"judges": 3}', '{"judges": [{"name": 1}]}'])
def test_a_file_that_is_no_report_is_refused(terminal, text):
    status, _, error = terminal.check(week(9, 3), "--checked", terminal.file("r.json", text))
    assert (status, "r.json" in error, "report" in error) == (2, True, True)


def test_a_report_with_any_value_spoilt_is_used_or_refused(terminal):
    whole = judgewise.check(terminal.file("a.csv", CHECKED), max_wrong=0.3).to_dict()
    batch, outcomes = terminal.file("b.csv", week(9, 3)), set()
    for key in ("name", "labels", "judge_says", "crashed", "record", "unread", "failures_caught"):
        for spoilt in (None, -1, "x", [], {}, 1e400):
            report = {"judges": [whole["judges"][0] | {key: spoilt}]}
            try:
                outcomes.add(judgewise.check(batch, checked=report).judges[0].batch.rows)
            except judgewise.InputError:
                outcomes.add("refused")
    assert outcomes == {12, "refused"}


def test_steady_needs_a_check(terminal):
    status, _, error = terminal.check(CHECKED, "--steady")
    assert (status, "--checked" in error) == (2, True)


def test_only_a_batchs_own_labels_pass_a_floor(terminal):
    flags = "--checked", terminal.report(), "--min-pass-rate"
    status, _, error = terminal.check(week(750, 250), *flags, "0.1")
    assert (status, "Label 20 of them" in error) == (1, True)
    own = {"pass,pass": 15, "fail,fail": 5, ",pass": 735, ",fail": 245}
    assert terminal.check(lines("human,judge", own), *flags, "0.6")[0] == 0
    assert terminal.check(lines("human,judge", own), *flags, "0.75")[0] == 1
    other_batch = "--sample", "other-batch", "--min-pass-rate", "0.1"
    assert terminal.check(lines("human,judge", own), *other_batch)[0] == 1


def test_a_floor_counts_crashes_as_failures(terminal):
    # 150 of 200 has Wilson's interval from 68.6%.
    assert terminal.check(CHECKED, "--min-pass-rate", "0.67")[0] == 0
    assert terminal.check(CHECKED, "--min-pass-rate", "0.7")[0] == 1
    crashes = "".join(f"c{n},,[ERROR] 500\n" for n in range(100))
    status, _, error = terminal.check(CHECKED + crashes, "--min-pass-rate", "0.6")
    assert (status, "100 rows with no verdict" in error) == (1, True)
    assert (
        terminal.check(
            CHECKED + crashes.replace(",,[ERROR] 500", ",fail,"), "--min-pass-rate", "0.6"
        )[0]
        == 1
    )


def test_a_gate_asks_about_a_judge_that_the_batch_lacks(terminal):
    both = lines("human,judge_a,judge_b", {"pass,pass,pass": 30, "fail,fail,pass": 10})
    batch = (
        lines("judge_a", {"pass": 30, "fail": 10}),
        "--checked",
        terminal.report(both),
        "--steady",
    )
    status, _, error = terminal.check(*batch)
    assert (status, "is of “judge_b” too" in error) == (2, True)
    assert terminal.check(*batch, "--judge", "judge_a")[0] == 0


def test_a_batch_has_the_clusters_of_its_check(terminal):
    def calls(passes, labelled):
        said = ["pass"] * passes + ["fail"] * (20 - passes)
        rows = (f"c{n},{x}{f',{x}' * labelled}\n" for n, x in enumerate(said) for _ in range(30))
        return f"visit,judge{',human' * labelled}\n{''.join(rows)}"

    report = terminal.report(calls(15, True), "--cluster", "visit")
    assert terminal.check(calls(11, False), "--checked", report, "--steady")[0] == 0


def test_a_wilson_interval_gives_its_rows_back():
    random = Random(1)
    for _ in range(200):
        rows = random.randint(1, 5000)
        hits = random.choice([0, rows, random.randint(0, rows)])
        assert as_share(hits / rows, *wilson(Share(hits, rows))) == pytest.approx((hits, rows))


def test_one_system_has_moved_from_another_in_public_labels():
    path, read = shared("data/nq301-systems.csv"), {"id": "question_id", "judge": "gpt4"}
    report = judgewise.check(path, human="human", where="system=EMDR2", **read)
    batch = judgewise.check(path, where="system=DPR", checked=report, **read).judges[0].batch
    assert (batch.moved, round(batch.checked_says, 2), round(batch.judge_says, 2)) == (
        True,
        0.75,
        0.6,
    )
