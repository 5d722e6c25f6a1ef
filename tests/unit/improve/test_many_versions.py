"""Of many versions the page gets some in full, and all that it gets is as in a whole report."""

from random import Random

import pytest

from judgewise.base.jobs import finish
from judgewise.calls import check
from judgewise.calls.workspace import analysed
from judgewise.present.answer import answer_of
from judgewise.present.redact import Quoting
from judgewise.results.check import check_result
from unit.ratings.checking import Page

VERSIONS = 15


def column(name, labels):
    return "\n".join([f"id,{name}", *(f"q{n},{label}" for n, label in enumerate(labels))])


@pytest.mark.parametrize(
    ("seed", "choices"), [(1, {}), (2, {"sample": "by-human", "failure_rate": 0.05})]
)
def test_the_latest_twelve_and_the_open_one_are_as_in_a_whole_report(seed, choices):
    random = Random(seed)
    human = random.choices(["pass", "fail"], k=60)

    def verdicts(right):
        wrong = ["pass", "fail", "fail", "[ERROR] timeout"]
        return [said if random.random() < right else random.choice(wrong) for said in human]

    files = [column("judge", verdicts(random.uniform(0.3, 1))) for _ in range(VERSIONS)]
    page = Page(column("human", human), choices={"versions": True, **choices})
    for file in files:
        page.add(None, file)
    inputs = page.inputs
    shown = finish(check.report(inputs, 1))["answer"]
    analysis = finish(analysed(inputs))
    whole = answer_of(finish(check_result(analysis)), Quoting(analysis, row_text=True))

    places = [1, *range(3, VERSIONS)]
    assert shown["judges"] == [whole["judges"][at] for at in places]
    assert (shown["names"], shown["first_shown"]) == (whole["names"], VERSIONS - 1)
    (ours,), (theirs,) = shown["overview"], whole["overview"]
    assert (ours["lead"], ours["charts"][0]) == (theirs["lead"], theirs["charts"][0])
    assert ours["charts"][1]["items"] == [theirs["charts"][1]["items"][at] for at in places]
    assert ours["remarks"][0].startswith("The chart has 13 of the 15 versions.")
    assert ours["remarks"][1:] == theirs["remarks"]
