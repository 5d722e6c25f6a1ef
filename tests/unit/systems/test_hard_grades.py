"""Grades and pairs on which a plain formula would give a wrong figure."""

from collections import Counter
from random import Random

from judgewise.stats.bradley_terry import Duel, plain_ratings
from judgewise.stats.counts import Interval
from judgewise.stats.design import Design
from judgewise.stats.systems import GRADED, Output, mean_grade
from unit.ratings.checking import judge, refusal


def test_ten_labels_that_miss_the_rare_low_grades_still_hold_the_mean():
    random, held = Random(1), 0
    for _ in range(200):
        grades = [1 if random.random() < 0.12 else 4 + (random.random() > 0.15) for _ in range(300)]
        outputs = Counter(Output(GRADED, y, y if n < 10 else None) for n, y in enumerate(grades))
        low, high = mean_grade(Design(outputs), Interval(1, 5)).interval
        held += low <= 0.12 + 0.88 * 4.85 <= high
    assert held >= 186


def graded(label_of, systems=("old", "new"), more=""):
    lines = (
        f"{n},{system},{label_of(system, n)},{1 + n % 5}{more and ',1'}"
        for n in range(300)
        for system in systems
        if not more or system == "old" or n % 3
    )
    return f"id,system,human,judge{more} / {' / '.join(lines)}"


def test_low_grades_that_were_picked_for_labelling_are_asked_about():
    rows = graded(lambda _, n: 1 + n % 5 if n % 5 < 2 and n < 150 else "")
    assert "How were the rows to label chosen?" in refusal(rows, system="system")


def test_rows_that_a_weighted_sample_leaves_out_are_not_lost():
    rows = graded(lambda _, n: 1 + n % 5, more=",weight")
    assert judge(rows, system="system", weight="weight").differences[0].with_lost is None


def test_grades_from_the_page_are_grades_beside_an_empty_column():
    labels = 'judgewise_row,criterion,author,label,how / ,,,"{""scale"": [1, 5]}",meanings / '
    labels += " / ".join(f"r{n},,,{1 + n % 5},random" for n in range(40))
    rows = "id,human,judge / " + " / ".join(f"r{n},,{1 + n % 5}" for n in range(80))
    assert judge(rows, labels).scale.quadratic_kappa.value == 1


def test_pairs_in_unknown_words_are_not_ranked_by_their_ties():
    words = ["win", "loss", "win", "tie"]
    lines = (f"s{n % 3},s{(n + 1) % 3},{words[n % 4]},{words[n % 4]}" for n in range(120))
    rows = f"model_a,model_b,human,judge / {' / '.join(lines)}"
    assert "says “win” and “loss”" in refusal(rows, system=["model_a", "model_b"])


def test_a_system_that_never_won_stays_below_one_that_beat_it():
    results = {(0, 3, 0): 15, (0, 1, 0): 1, (1, 2, 0): 10, (2, 3, 0): 9, (2, 3, 1): 1}
    ratings = plain_ratings({Duel(a, b, 0, won): n for (a, b, won), n in results.items()}, 4)
    assert ratings == sorted(ratings)
