"""What must not change a figure: the order of rows, who is who, and counts in place of rows."""

from collections import Counter
from random import Random

import pytest
from pytest import approx

import judgewise
from unit.figures.tables import F, P, check_counts, check_rows, ends

LABELS = (P, P, P, F, F, "partial", None)
NAMES = ("A", "A", "B", "B", "tie", None)
GRADES = (1, 2, 4, 5, None)
FRACTIONS = (1.25, 2.5, 3.33, 3.67, 5, None)
SCORES = (0.1, 0.3, 0.5, 0.55, 0.9, None)
PEOPLE = {"human": ["h1", "h2", "h3"]}
# The values that each column takes, and the options.
KINDS = {
    "pass and fail": ({"human": LABELS, "judge": LABELS}, {}),
    "named labels": ({"human": NAMES, "judge": NAMES}, {}),
    "a scale": ({"human": GRADES, "judge": GRADES}, {}),
    "fractions": ({"human": GRADES, "judge": FRACTIONS}, {}),
    "a pass mark": ({"human": GRADES, "judge": FRACTIONS}, {"threshold": 3}),
    "a score": ({"human": LABELS, "judge": SCORES}, {}),
    "by the person": ({"human": LABELS, "judge": LABELS}, {"sample": "by-human"}),
    "versions, by the judge": (
        {"human": LABELS, "a": LABELS, "b": LABELS},
        {"judge": ["a", "b"], "sample": "by-judge", "unlabelled": [40, 5]},
    ),
    "people": (dict.fromkeys(("h1", "h2", "h3", "judge"), LABELS), PEOPLE),
    "people on a scale": (dict.fromkeys(("h1", "h2", "h3", "judge"), GRADES), PEOPLE),
    "position": (dict.fromkeys(("human", "judge", "again"), NAMES), {"swapped": "again"}),
    "groups": ({"human": LABELS, "judge": LABELS, "topic": ("x", "y")}, {"by": "topic"}),
    "lengths": (
        {"human": LABELS, "judge": LABELS, "text": ["x" * n for n in range(1, 9)]},
        {"by_length": "text"},
    ),
}


def made_up(columns, seed):
    random = Random(seed)
    rows = []
    while len(rows) < 150:
        shared = random.random()
        places = [shared if random.random() < 0.7 else random.random() for _ in columns]
        row = [v[int(at * len(v))] for v, at in zip(columns.values(), places, strict=True)]
        rows += [tuple(row)] * any(row)
    return rows


def figures(report):
    """All but the notes, which name rows by their place."""
    found = report.to_dict() | {"reading": report.reading.rows}
    found["judges"][0].get("groups", []).sort(key=lambda group: group["name"])
    return found


@pytest.mark.parametrize("kind", KINDS)
def test_neither_the_order_of_rows_nor_counting_them_changes_a_figure(kind):
    columns, options = KINDS[kind]
    header, rows = ",".join(columns), made_up(columns, kind)
    wanted = figures(check_rows(header, rows, **options))
    assert figures(check_rows(header, rows[::-1], **options)) == wanted
    assert figures(check_counts(header, Counter(sorted(rows, key=str)), **options)) == wanted


@pytest.mark.parametrize(("columns", "unused"), [(LABELS, "odd"), (GRADES, 9)])
def test_a_count_of_zero_changes_nothing(columns, unused):
    counts = Counter(made_up({"human": columns, "judge": columns}, 1))
    padded = {**counts, (unused, unused): 0}
    assert figures(check_counts("human,judge", padded)) == figures(
        check_counts("human,judge", counts)
    )


@pytest.mark.parametrize("seed", range(3))
def test_swapping_person_and_judge_keeps_kappa_and_trades_caught_for_right(seed):
    h, j = zip(*made_up({"human": LABELS, "judge": LABELS}, seed), strict=True)
    one, other = judgewise.compare(h, j).judges[0], judgewise.compare(j, h).judges[0]
    assert (one.kappa.value, one.agreement) == (other.kappa.value, other.agreement)
    assert ends(one.kappa.large_sample) == approx(ends(other.kappa.large_sample))
    assert (one.failures_caught, one.flags_right) == (other.flags_right, other.failures_caught)


def test_swapping_graders_keeps_the_kappas_and_turns_the_difference():
    h, j = zip(*made_up({"human": GRADES, "judge": GRADES}, 0), strict=True)
    one, other = (judgewise.compare(*sides).judges[0].scale for sides in ((h, j), (j, h)))
    assert one.linear_kappa.value == approx(other.linear_kappa.value)
    assert one.quadratic_kappa.value == approx(other.quadratic_kappa.value)
    assert (one.kendall, one.mean_difference) == approx((other.kendall, -other.mean_difference))


def test_any_small_table_gives_intervals_that_hold_their_estimates():
    random = Random(0)
    for _ in range(15):
        cells = ((P, P), (P, F), (F, P), (F, F), (None, P), (None, F), (F, "partial"))
        counts = {cell: random.choice((0, 0, 1, 40)) for cell in cells} | {
            random.choice(cells[:4]): 2
        }
        sample = random.choice(("random", "by-human", "by-judge"))
        report = check_counts("human,judge", counts, sample=sample, unlabelled=[0, 0])
        judge = report.judges[0]
        assert "nan" not in str(report).lower().split()
        for figure in (judge.kappa, judge.failures_caught, judge.flags_right, judge.pass_rate):
            assert not figure or figure.why or -1 <= figure.low <= figure.value <= figure.high <= 1
