"""The search for features that hold more than their share of the errors."""

from math import exp
from random import Random

import pytest
from scipy.stats import hypergeom

from judgewise.base.jobs import finish
from judgewise.rows.features import features_of, words_in
from judgewise.stats.error_slices import MOST_FINDINGS, gathered_errors, row_set
from judgewise.stats.significance import log_chance_of_as_many


def search(wrong, features, size, inputs=None):
    sets = [row_set(rows, size) for rows in features]
    return finish(gathered_errors([0] * size, inputs or range(size), row_set(wrong, size), sets))


def test_the_one_sided_p_is_scipys():
    random = Random(1)
    for _ in range(200):
        rows = random.choice([12, 300, 9_000])
        drawn, all_hits = random.randint(1, rows - 1), random.randint(1, rows - 1)
        hits = random.randint(drawn * all_hits // rows + 1, min(drawn, all_hits))
        expected = hypergeom.sf(hits - 1, rows, all_hits, drawn)
        found = exp(log_chance_of_as_many(hits, drawn, all_hits, rows))
        assert found == pytest.approx(expected, rel=1e-8, abs=1e-300)


def test_one_cause_is_reported_once_though_two_features_show_it():
    cause, its_shadow, another = range(40), range(5, 50), range(100, 120)
    found = search([*range(36), *range(100, 118), 150, 170], [its_shadow, cause, another], 300)
    assert [one.feature for one in found] == [1, 2]
    assert found[0][2:6] == (40, 36, 260, 20)


def test_the_search_stops_at_six():
    features = [range(start, start + 20) for start in range(0, 200, 20)]
    assert len(search(range(200), features, 2_000)) == MOST_FINDINGS


def test_one_hard_input_is_no_pattern_however_many_rows_it_has():
    wrong, features = range(20), [range(start, start + 10) for start in range(0, 200, 10)]
    assert search(wrong, features, 200)
    assert not search(wrong, features, 200, inputs=[row // 10 for row in range(200)])


def test_a_feature_within_inputs_is_found_beside_hard_inputs():
    one_system = range(0, 400, 4)
    wrong = {*range(60), *range(0, 400, 8)}
    (found,) = search(wrong, [one_system], 400, inputs=[row // 4 for row in range(400)])
    assert (found.rows, found.wrong) == (100, 57)


def test_a_feature_of_the_hardest_size_of_input_hides_no_other():
    inputs = [*range(100), *(100 + row // 4 for row in range(400))]
    lone_rows, one_system = [*range(100), 100], range(101, 500, 4)
    found = search([*range(90), *range(101, 500, 8)], [lone_rows, one_system], 500, inputs)
    assert [one.feature for one in found] == [1]


@pytest.mark.parametrize("rows_an_input", [1, 5])
def test_errors_that_fall_by_chance_rarely_give_a_finding(rows_an_input):
    random, files = Random(2), 100
    inputs = [row // rows_an_input for row in range(150)]

    def by_input(share):
        chosen = {key for key in set(inputs) if random.random() < share}
        return [row for row, key in enumerate(inputs) if key in chosen]

    features = [by_input(0.2) for _ in range(40)]
    # At the intended 4%, ten or more in a hundred has a chance under 1%.
    assert sum(bool(search(by_input(0.3), features, 150, inputs)) for _ in range(files)) < 10


def test_words_are_parted_by_marks_and_by_escaped_line_breaks():
    assert words_in('{"a": "Why?\\nRefund_now"}') == {"a", "why", "refund", "now"}
    assert words_in("Größe—退款 ok") == {"größe", "退", "款", "ok"}


@pytest.mark.parametrize(
    "cell",
    [
        lambda random: random.choice(["EN", "en", " fr", ""]),
        lambda random: random.choice(["", str(random.random()), str(random.randint(0, 9))]),
        lambda random: " ".join(
            random.choices(["é", "Why", "42", "x" * 50], k=random.randrange(5))
        ),
    ],
)
def test_a_feature_opens_the_rows_that_it_was_counted_on(cell):
    random = Random(3)
    cells = [cell(random) for _ in range(80)]
    features = finish(features_of(0, cells))
    assert len(features) > 2
    for feature, rows in features.items():
        assert rows == row_set([at for at in range(80) if feature.holds(cells[at])], 80), feature
