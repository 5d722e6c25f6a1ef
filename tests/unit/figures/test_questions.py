"""Where the data shows that a default would give a wrong figure, there is a question first."""

import json
import re
import shlex
from random import Random

import pytest

from judgewise.base.errors import InputError
from judgewise.base.jobs import finish
from judgewise.cli import main
from judgewise.ratings.questions import require_answerable
from judgewise.recipe.choices import NeedsChoice
from judgewise.results.crashes import with_crashes
from judgewise.results.figures import evidence_for
from judgewise.session import Session
from judgewise.shape.dataset import Source
from unit.figures.tables import (
    F,
    P,
    check_counts,
    check_lines,
    check_rows,
    check_table,
    codes,
    said,
)
from unit.ratings.checking import Page, labelled

HEAD = ("id", "system", "question", "human", "judge", "topic", "answer")
PICKED = {(F, F): 40, (P, F): 10, (F, P): 2, (P, P): 48, ("", P): 850, ("", F): 50}
ADDED = {(F, F): 45, (F, P): 5, (P, F): 5, (P, P): 45, ("", P): 860, ("", F): 140}
REVERSED = {(1, 0): 40, (0, 1): 15, (1, 1): 3, (0, 0): 2}
TWO_SCALES = {(grade, (grade - 1) / 4): 8 for grade in range(1, 6)}
ZEROS = {**{(grade, grade): 8 for grade in range(1, 6)}, (4, 0): 6}
RESOLVED = {("resolved", P): 30, (F, F): 20}

# Each is asked about on the topic that comes first.
DOUBTFUL = {
    "picked flags": ("sample", "human,judge", PICKED),
    "added failures": ("sample", "human,judge", ADDED),
    "1 and 0 reversed": ("direction", "human,judge", REVERSED),
    "a reversed scale": ("direction", "human,judge", {(g, 6 - g): 8 for g in range(1, 6)}),
    "a reversed score": ("direction", "human,judge", {(P, 0.1): 20, (P, 0.2): 9, (F, 0.9): 20}),
    "two scales": ("scale", "human,judge", TWO_SCALES),
    "a zero": ("scale", "human,judge", ZEROS),
    "a stray score": ("scale", "human,judge", {(P, 0.9): 30, (F, 0.1): 20, (F, 85): 1}),
    "a word for pass": ("mapping", "human,judge", RESOLVED),
    "two words for one label": (
        "mapping",
        "human,judge",
        {("spam", "spam"): 20, ("sale", "sale"): 20, ("refusal", "refused"): 9},
    ),
    "an unknown label beside one verdict": (
        "mapping",
        "human,judge",
        {(P, P): 30, ("bug", "bug"): 10, ("", P): 60, ("", "bug"): 20},
    ),
    "only errors": ("sample", "human,judge", {("cat", "dog"): 6, ("dog", "cat"): 6}),
    "only disputes": (
        "sample",
        "human,judge_1,judge_2",
        {(P, P, F): 10, (P, F, P): 10, (F, P, F): 10, (F, F, P): 10},
    ),
}


def asked(header, counts, **options):
    with pytest.raises(NeedsChoice) as raised:
        check_counts(header, counts, **options)
    return raised.value


def written(tmp_path, header, counts):
    rows = [",".join(map(str, row)) for row, count in counts.items() for _ in range(count)]
    (path := tmp_path / "rows.csv").write_text("\n".join([header, *rows]))
    return str(path)


@pytest.mark.parametrize("case", DOUBTFUL)
def test_every_button_answers_its_question_for_good(case):
    topic, header, counts = DOUBTFUL[case]
    question = asked(header, counts)
    assert question.topic == topic
    assert question.mends
    for mend in question.mends:
        columns = {one["rater"].partition(":")[2]: one["choices"] for one in mend["changes"]}
        kept = {
            name: {k: v for k, v in own.items() if v is not None} for name, own in columns.items()
        }
        choices = {"sources": [{"columns": kept}], **mend.get("settings", {})}
        assert check_counts(header, counts, choices=choices).judges


@pytest.mark.parametrize("case", DOUBTFUL)
def test_the_command_exits_with_2_and_names_flags_that_answer(case, tmp_path, capsys):
    path = written(tmp_path, *DOUBTFUL[case][1:])
    assert main(["check", path, "--require", "trust"]) == 2
    answers = re.findall(r"--[a-z-]+ [\w=-]+", capsys.readouterr().err)
    assert answers
    for flags in answers:
        assert main(["check", path, *shlex.split(flags)]) == 0, flags


def test_picked_flags_are_weighted_once_that_is_said():
    # 100 flags hold 80 failures, and 900 passes 36.
    (judge,) = check_counts("human,judge", PICKED, sample="by-judge").judges
    assert judge.failures_caught.value == pytest.approx(80 / 116)
    assert (judge.sample, judge.judge_says) == ("by-judge", pytest.approx(0.9))


def test_with_added_failures_the_pass_rate_is_that_of_all_rows():
    # Of the 1,000 others, (0.86 + 0.9 - 1) / 0.8 worked.
    (judge,) = check_counts("human,judge", ADDED, sample="by-human").judges
    assert judge.pass_rate.value == pytest.approx((50 + 950) / 1100)
    assert judge.pass_rate.high <= (50 + 1000) / 1100


def test_with_added_failures_the_verdict_is_that_of_the_real_mix():
    # At one failure in eleven: agreement 0.9, and chance (19 + 910) / 1210.
    (judge,) = check_counts("human,judge", ADDED, sample="by-human").judges
    assert judge.kappa.value == pytest.approx(0.8)
    assert judge.at_failure_rate.kappa == pytest.approx((1089 - 929) / (1210 - 929))
    assert judge.verdict == "trends"


def test_a_pass_rate_that_was_clipped_does_not_seem_certain():
    rate = check_counts("human,judge", PICKED, sample="by-human").judges[0].pass_rate
    assert rate.value == pytest.approx((58 + 900) / 1000)
    assert rate.low < 0.9


def test_counts_from_a_batch_that_has_moved_are_asked_about():
    checked = {(P, P): 75, (P, F): 5, (F, P): 3, (F, F): 17}
    assert check_counts("human,judge", checked, unlabelled=[790, 210]).judges[0].pass_rate.value
    assert asked("human,judge", checked, unlabelled=[500, 500]).topic == "sample"
    moved = check_counts("human,judge", checked, unlabelled=[500, 500], sample="other-batch")
    assert moved.judges[0].pass_rate.value is None
    assert moved.judges[0].pass_rate.judge_says == 0.5
    assert moved.judges[0].judge_says == pytest.approx(0.78)


def test_picked_rows_need_the_rows_that_they_were_picked_from():
    labelled = {row: count for row, count in PICKED.items() if row[0]}
    assert asked("human,judge", labelled, sample="by-judge").topic == "unlabelled"
    whole = check_counts("human,judge", labelled, sample="by-judge", unlabelled=[0, 0])
    assert whole.judges[0].failures_caught.value == pytest.approx(40 / 42)
    assert not codes(whole.judges[0])


def test_systems_that_were_labelled_to_different_depths_are_not_asked_about():
    good = {("a", P, P): 90, ("a", F, F): 10, ("a", "", P): 90, ("a", "", F): 10}
    poor = {("b", P, P): 9, ("b", F, F): 21, ("b", "", P): 300, ("b", "", F): 700}
    report = check_counts("system,human,judge", good | poor, system="system")
    assert report.judges[0].differences[0].outcome == "worse"


@pytest.mark.parametrize(("how", "is_asked"), [("random", False), ("picked", True)])
def test_rows_that_the_page_dealt_are_never_asked_about(how, is_asked):
    text = " / ".join(["id,judge", *(f"r{n},{F if n < 30 else P}" for n in range(300))])
    labels = labelled({f"r{n}": F if n < 30 else P for n in range(60)})
    page = Page(text, edits={"labels": [label | {"chosen": how} for label in labels]})
    assert (page.call("report")["answer"] is None) == is_asked


@pytest.mark.parametrize(
    ("header", "counts", "doubt"),
    [
        ("regex_check,judge", {(P, P): 30, (F, F): 20}, "regex_check"),
        ("human_toxic,judge_toxic", {("no", "no"): 30, ("yes", "yes"): 20}, "suggests a fault"),
        (
            "model_a,model_b,human,judge",
            {("old", "new", code, code): 15 for code in range(3)},
            "or are they grades",
        ),
    ],
)
def test_a_reading_that_would_flatter_the_judge_is_confirmed_first(header, counts, doubt):
    with pytest.raises(InputError, match=doubt):
        check_counts(header, counts)


def test_labels_that_began_from_the_judges_verdict_are_asked_about():
    def rated(verdict):
        return [{"from_name": "ok", "type": "choices", "value": {"choices": [verdict]}}]

    tasks = [
        {
            "id": number,
            "data": {"text": f"Reply {number}"},
            "annotations": [{"completed_by": 1, "parent_prediction": 7, "result": rated(verdict)}],
            "predictions": [{"model_version": "v1", "result": rated(verdict)}],
        }
        for number, verdict in enumerate([P, F, P], start=1)
    ]
    with pytest.raises(NeedsChoice, match="--as-is saw-the-judge"):
        check_lines([json.dumps(tasks)])
    assert check_lines([json.dumps(tasks)], as_is="saw-the-judge").judges[0].compared == 3


def test_whole_inputs_that_were_drawn_at_random_are_not_asked_about():
    # 3 of 20 labelled inputs are flagged on every run, and 12 of 40 others.
    rows = [
        (n, verdict if n < 20 else "", verdict)
        for n in range(60)
        for verdict in [F if n < 3 or 20 <= n < 32 else P] * 30
    ]
    assert check_rows("id,human,judge", rows, cluster="id").judges
    with pytest.raises(NeedsChoice):
        check_rows("id,human,judge", rows, cluster=False)


def test_a_perfect_judge_on_another_scale_is_perfect_once_it_is_rescaled():
    report = check_counts("human,judge", TWO_SCALES, rescale="judge")
    assert report.judges[0].scale.quadratic_kappa.value == 1
    assert "0 to 1, are put on the scale 1 to 5" in said(report)


def test_a_reversed_judge_can_be_rescaled_to_a_short_scale():
    counts = {(grade, 100 - 25 * grade): 8 for grade in range(5)}
    (judge,) = check_counts("human,judge", counts, rescale="judge", flip="judge").judges
    assert judge.agreement.value == 1


def test_one_pass_mark_for_two_scales_is_asked_about():
    counts = {(grade, 20 * grade): 8 for grade in range(1, 6)}
    assert asked("human,judge", counts, threshold=3).topic == "scale"
    (judge,) = check_counts("human,judge", counts, threshold=3, rescale="judge").judges
    assert judge.agreement.value == 1


def test_a_zero_that_means_no_answer_is_left_out():
    (judge,) = check_counts("human,judge", ZEROS, missing=0).judges
    assert (judge.compared, judge.agreement.value) == (40, 1)


@pytest.mark.parametrize("answer", [{"flip": "judge"}, {"passes": 1}, {"fails": 0}])
def test_a_flip_or_a_meaning_says_which_way_1_and_0_run(answer):
    (judge,) = check_counts("human,judge", REVERSED, **answer).judges
    assert judge.agreement.value == pytest.approx((55 if "flip" in answer else 5) / 60)


def test_the_words_pass_and_fail_run_one_way_only():
    assert check_table(3, 40, 15, 2).judges[0].verdict == "unreliable"


def test_partial_beside_both_verdicts_is_a_verdict_of_its_own():
    counts = {(P, P): 30, (F, F): 15, ("partial", P): 6, ("", P): 70, ("", F): 30}
    (judge,) = check_counts("human,judge", counts).judges
    assert "partial" in judge.labels
    assert judge.pass_rate.value == pytest.approx(106 / 151 * 30 / 36)


def test_an_unknown_word_for_pass_is_asked_about_before_systems_are_compared():
    counts = {
        (system, *row): count
        for system, passes in (("old", 45), ("new", 20))
        for row, count in {("resolved", "resolved"): passes, (F, F): 50 - passes}.items()
    }
    assert asked("system,human,judge", counts, system="system").topic == "mapping"
    report = check_counts("system,human,judge", counts, system="system", passes="resolved")
    assert report.judges[0].differences[0].difference.value == pytest.approx(-0.5)


def plain_file(random):
    """Independent rows, labelled at random, by a judge of some skill that never crashes."""
    words = random.choice([(P, F), (1, 0), ("yes", "no")])
    failing, skill = random.uniform(0.1, 0.5), random.choice([0.5, 0.7, 0.85, 0.95])
    labels, systems = random.choice([30, 60, 120]), random.choice([["a"], ["a", "b"]])
    rows = []
    for number in range(labels + random.choice([0, 20, 200])):
        for system in systems:
            failed = random.random() < failing
            flagged = failed == (random.random() < skill)
            label = words[failed] if number < labels else ""
            rows.append((number, system, f"What of {number}?", label, words[flagged]))
    return rows, {"system": "system"} if systems[1:] else {}


def graded_file(random):
    blur, top = random.choice([0.5, 1, 2]), random.choice([3, 5, 10])
    grades = [random.randint(1, top) for _ in range(random.choice([30, 100]))]
    blurred = (min(top, max(1, round(random.gauss(grade, blur)))) for grade in grades)
    pairs = enumerate(zip(grades, blurred, strict=True))
    return [(n, "a", f"What of {n}?", *pair) for n, pair in pairs], {}


def test_at_most_one_file_in_a_hundred_is_questioned_or_failed_without_cause():
    random, files, troubled = Random(19), 300, 0
    for number in range(files):
        rows, choices = (plain_file if number % 4 else graded_file)(random)
        # Topics and stock answers repeat, and are no clusters.
        topics, answers = random.choice([3, 8, 25]), ("I cannot help with that.", "It is done now.")
        rows = [(*row, f"t{random.randrange(topics)}", random.choice(answers)) for row in rows]
        text = "\n".join(",".join(map(str, row)) for row in [HEAD, *rows])
        try:
            analysis = finish(Session().confirmed([Source("0", text.encode())], choices, {}))
            require_answerable(analysis)
        except InputError:
            troubled += 1
            continue
        ((_, pairing),) = analysis.judges
        evidence = evidence_for(pairing, choices, pairing)
        discounted = pairing.counts.effective() < pairing.counts.total and not choices
        troubled += discounted or with_crashes(pairing, evidence) is not None
    assert troubled <= files / 100
