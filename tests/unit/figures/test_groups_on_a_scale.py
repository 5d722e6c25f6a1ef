"""A judge that is kinder to one group than to another."""

from random import Random

import pytest
from scipy.stats import ttest_ind

from judgewise.stats.design import Design
from judgewise.stats.significance import two_means
from unit.ratings.checking import check


def graded(leans):
    """The judge is off by a point on every other row, in each group's own direction."""
    rows = (
        f"{n},{lang},{2 + n % 3},{2 + n % 3 + lean * (n % 2)}"
        for at, (lang, lean) in enumerate(leans.items())
        for n in range(60 * at, 60 * at + 60)
    )
    return check("\n".join(["id,lang,human,judge", *rows]), by="lang")


def test_groups_with_the_same_agreement_stand_out_by_their_grades():
    report = graded({"de": -1, "en": 1})
    groups = report.judges[0].groups
    assert [(g.agreement.value, g.mean_difference, g.stands_out) for g in groups] == [
        (0.5, -0.5, True),
        (0.5, 0.5, True),
    ]
    assert "is −0.50 against +0.50 elsewhere" in " ".join(report.to_text().split())


def test_a_judge_that_is_as_kind_to_all_has_no_such_group():
    assert not any(group.stands_out for group in graded({"de": 1, "en": 1}).judges[0].groups)


@pytest.mark.parametrize("seed", range(3))
def test_two_means_is_welchs_test(seed):
    random = Random(seed)
    sides = random.choices([-1.0, 0.0, 2.0], k=15), random.choices([0.0, 0.5, 1.0], k=40)
    designs = (Design({value: side.count(value) for value in side}) for side in sides)
    assert two_means(*designs) == pytest.approx(ttest_ind(*sides, equal_var=False).pvalue)
