"""What exports declare of which way is good, and of what was rated, on made-up files."""

import json

import pytest

import judgewise
from unit.ratings.checking import (
    Page,
    check,
    judge,
    notes,
    table,
)
from unit.read.samples import score

# The person's label, and whether the judge found the fault.
ROWS = [(0, 0), (0, 0), (0, 1), (1, 1)]
COUNTS = [[2, 1], [0, 1]]


def phoenix(labels, people=("pass", "fail"), direction="minimize"):
    def scored(found):
        number = found if direction == "minimize" else 1 - found
        return {"label": labels[found], "score": number, "direction": direction}

    return json.dumps([{"human": people[h], "odd_score": scored(j)} for h, j in ROWS]).encode()


def ragas(people=("pass", "fail")):
    return table(
        "user_input,response,harmfulness,human", *(f"q,a,{j}.0,{people[h]}" for h, j in ROWS)
    )


@pytest.mark.parametrize(
    "source",
    [
        phoenix(("no", "yes")),
        phoenix((None, None)),
        phoenix(("grounded", "made up")),
        phoenix(("relevant", "unrelated"), direction="maximize"),
        ragas(),
    ],
    ids=range(5),
)
def test_a_declared_direction_is_followed_and_said(source):
    report = check(source)
    assert report.judges[0].counts == COUNTS
    assert notes(report, "declared-meaning")


def test_labels_that_already_mean_what_is_declared_are_left_alone():
    report = check(phoenix(("good", "bad")))
    assert (report.judges[0].counts, notes(report, "declared-meaning")) == (COUNTS, "")


def test_a_flip_that_says_the_same_does_not_undo_it():
    assert judge(phoenix(("no", "yes")), flip="odd").counts == COUNTS


def test_people_who_use_the_judges_terms_are_compared_in_them():
    words = ("grounded", "made up")
    assert judge(phoenix(words, words)).labels == [*words]
    with pytest.raises(judgewise.InputError, match="is better when low"):
        judge(ragas("01"))
    assert judge(ragas("01"), as_is="lower-is-better").agreement.value == 0.75


def test_a_workspace_keeps_the_direction_and_the_user_can_take_it_back():
    page = Page(ragas())
    choices = page.confirm()
    own = choices["raters"][1]
    assert own["flip"] is True
    del own["flip"]
    own["as_is"] = ["lower-is-better"]
    assert judge(ragas(), choices=choices).counts == [[1, 2], [1, 0]]


def test_criteria_that_both_sides_rated_are_each_checked():
    scores = [
        score(source, name, value, traceId=trace)
        for trace, label in (("a", "pass"), ("b", "fail"))
        for source in ("ANNOTATION", "EVAL")
        for name, value in (("tone", label), ("facts", label if source == "EVAL" else "pass"))
    ]
    found = {each.name: each.counts for each in check(json.dumps(scores)).judges}
    assert found == {"tone": [[1, 0], [0, 1]], "facts": [[1, 1], [0, 0]]}
