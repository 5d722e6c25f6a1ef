"""The judge's leanings for the longer output and for a system."""

from random import Random

import pytest
from scipy.stats import binomtest
from statsmodels.stats.multitest import multipletests

from unit.pairs.made_up import TRUE, as_csv, few_draws, pairs  # noqa: F401
from unit.ratings.checking import check, judge

LONG, SHORT = "This answer goes on for a good while longer.", "This one is soon said."
HEAD = "id,answer_a,answer_b,human,judge"


def by_length(both, judge_only, person_only, neither):
    """Pairs by who picked the longer output, which is first and second by turns."""
    picks = [(1, 1)] * both + [(0, 1)] * judge_only + [(1, 0)] * person_only + [(0, 0)] * neither
    return [
        (*(SHORT, LONG)[:: 1 if n % 2 else -1], *("AB"[long == n % 2] for long in picked))
        for n, picked in enumerate(picks)
    ]


def test_a_leaning_for_length_is_mcnemars_exact_test_and_is_said_as_it_was_seen():
    undecided = [(LONG, SHORT, "tie", "A"), (LONG, LONG, "B", "A"), (LONG, SHORT, "", "A")] * 3
    report = check(as_csv(by_length(53, 18, 5, 24) + undecided, HEAD))
    (bias,) = report.judges[0].biases
    assert (bias.kind, bias.judge, bias.people) == ("length", 0.71, 0.58)
    assert bias.p_value == pytest.approx(binomtest(18, 23).pvalue)
    assert "picks the longer output in 71% of 100 pairs, and people in 58%" in report.to_text()


def test_columns_of_lengths_serve_for_the_outputs():
    made = [(str(len(a)), str(len(b)), *said) for a, b, *said in by_length(53, 18, 5, 24)]
    head = "id,tokens_a,tokens_b,human,judge"
    assert judge(as_csv(made, head), human="human", judge="judge").biases[0].judge == 0.71


def test_repeats_of_a_pair_make_no_leaning():
    made = [(*row, f"q{n}") for n, row in enumerate(by_length(20, 6, 3, 20)) for _ in range(10)]
    (bias,) = judge(as_csv(made, f"{HEAD},question_id")).biases
    assert bias.p_value == pytest.approx(binomtest(6, 9).pvalue)


def test_random_errors_are_not_called_a_leaning():
    said = " ".join(check(as_csv(by_length(320, 20, 80, 80), HEAD)).to_text().split())
    assert "No leaning for the longer output is beyond what its errors would give" in said
    assert "only surer or less sure" in said


def test_a_judge_that_favours_one_system_is_found_with_holms_correction():
    random = Random(1)
    made = [
        (a, b, won, "AB"[b == "birch"] if "birch" in (a, b) and random.random() < 0.4 else said)
        for a, b, won, said in pairs(random, 500)
    ]
    report, p_values = check(as_csv(made)), []
    for name, bias in zip(TRUE, report.judges[0].biases, strict=True):
        own = [(row["AB".index(row[3])], row["AB".index(row[2])]) for row in made if name in row]
        differing = [said == name for said, won in own if said != won]
        p_values.append(binomtest(sum(differing), len(differing)).pvalue)
        assert (bias.kind, bias.name) == ("system", name)
        assert bias.judge == pytest.approx(sum(said == name for said, _ in own) / len(own))
    adjusted = multipletests(p_values, method="holm")[1]
    assert [bias.p_value for bias in report.judges[0].biases] == pytest.approx(adjusted)
    assert "The judge picks “birch” in" in report.to_text()


def test_the_names_of_many_systems_are_not_taken_for_outputs():
    many = pairs(Random(2), 300, {"m" * n: 0 for n in range(1, 61)})
    assert judge(as_csv(many)).biases is None


def test_other_labels_have_no_leanings():
    made = [(LONG, SHORT, label, label) for label in ["red", "green", "blue"] * 12]
    assert judge(as_csv(made, HEAD)).biases is None


def test_a_judge_that_favours_a_weak_system_is_not_excused_and_nobody_else_is_blamed():
    random, names = Random(5), ["own", "b", "c", "d", "e", "f"]
    lines = ["model_a,model_b,human,judge"]
    for _ in range(1_500):
        a, b = random.sample(range(6), 2)
        label = "A" if random.random() < 1 / (1 + 1.5 ** (b - a)) else "B"
        given = "A" if a == 0 else "B" if b == 0 else label
        lines.append(f"{names[a]},{names[b]},{label},{given if random.random() < 0.3 else label}")
    said = str(check(" / ".join(lines)))
    assert [line.split()[0] for line in said.splitlines() if line.endswith("leans")] == ["own"]


def test_a_leaning_towards_the_rarer_pick_is_no_noise():
    # People pick the longer in 30%. The judge errs only where they did not, and so reaches 45%.
    said = str(check(as_csv(by_length(60, 30, 0, 110), HEAD)))
    assert "The judge picks the longer output in 45% of 200 pairs" in said
