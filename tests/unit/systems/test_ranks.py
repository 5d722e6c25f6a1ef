"""Ranges of ranks, and the leaderboard that shows them."""

from math import sqrt

import pytest

from judgewise.present.systems.leaderboard import RATING, labels_saved, leaderboard
from judgewise.results.schema.figures import Figure
from judgewise.results.schema.systems import System
from judgewise.stats.ranks import critical_value, rank_ranges


def alike(systems, shared=0.0):
    return [[shared + (i == j) for j in range(systems)] for i in range(systems)]


# The studentised range with infinite degrees of freedom, from scipy.stats.studentized_range.
@pytest.mark.parametrize(("systems", "q"), [(2, 2.772), (3, 3.314), (10, 4.474), (50, 5.646)])
def test_equal_errors_give_tukeys_critical_value(systems, q):
    assert critical_value(alike(systems)) == pytest.approx(q / sqrt(2), abs=0.07)


def test_centred_estimates_whose_covariance_is_singular_give_the_same():
    assert critical_value(alike(10, -1 / 10)) == pytest.approx(4.474 / sqrt(2), abs=0.07)


def test_an_error_that_all_share_hides_no_difference():
    assert rank_ranges([0, 4, 8], alike(3, 100)) == [[3, 3], [2, 2], [1, 1]]


def test_a_system_between_two_that_differ_may_take_any_place():
    assert rank_ranges([0, 2, 4], alike(3)) == [[2, 3], [1, 3], [1, 2]]


def test_copies_of_one_system_are_tied():
    assert rank_ranges([1, 1, 9], [[1, 1, 0], [1, 1, 0], [0, 0, 1]]) == [[2, 3], [2, 3], [1, 1]]


def test_one_system_or_none_can_be_ranked():
    assert (rank_ranges([3], [[1]]), rank_ranges([], [])) == ([[1, 1]], [])


def rated(name, value, rank):
    none = Figure(value=None, low=None, high=None, why="It has no labels.")
    return System(
        name=name,
        rows=1,
        labelled=1,
        judge_says=1100,
        pass_rate=none,
        failures_caught=none,
        passes_confirmed=none,
        rank=rank,
        rating=Figure(value=value, low=value - 20, high=value + 20) if value else none,
    )


def test_the_leaderboard_is_sorted_and_draws_a_line_only_where_the_order_is_sure():
    given = [("d", None, None), ("c", 900, [2, 3]), ("a", 1200, [1, 1]), ("b", 910, [2, 3])]
    standings = leaderboard([rated(*each) for each in given], RATING)["standings"]
    assert [(s["name"], s["rank"], s["apart"], s["likely"], s["why"]) for s in standings] == [
        ("a", "1", False, "1180 to 1220", ""),
        ("b", "2–3", True, "890 to 930", ""),
        ("c", "2–3", False, "880 to 920", ""),
        ("d", "", False, "", "It has no labels."),
    ]


def test_a_judge_that_saves_nothing_is_said_to():
    assert labels_saved(100, 98).startswith("The judge saves no labels")
