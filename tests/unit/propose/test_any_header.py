"""What holds for any header and any values: nothing goes unmentioned, and a guess asks."""

import re
from random import Random

import pytest

from judgewise.base.errors import InputError
from judgewise.base.jobs import finish
from judgewise.present.reading import reading_notes
from judgewise.present.redact import Quoting
from judgewise.ratings.pairing import AWAITING, why_left_out
from judgewise.ratings.questions import require_comparable
from judgewise.session import Session
from judgewise.shape.dataset import Source
from unit.ratings.checking import (
    Page,
)

SIDES = ["human", "judge", "gold", "llm", "annotator", "gpt4", "mistral", "expert", "pred", "", ""]
TOPICS = "tone reasoning cost match confidence answer label score verdict 1 2 anna ben new flag"
ROWS = 24


def generated(seed):
    """A header, its rows, and the names of the columns that hold pass and fail."""
    random = Random(seed)
    names = {
        "_".join(filter(None, [random.choice(SIDES), random.choice(["", "", *TOPICS.split()])]))
        or "x"
        for _ in range(random.randint(2, 6))
    } | set(random.sample(["human", "judge", "id"], random.randint(0, 2)))
    kinds = {
        "verdicts": lambda row: random.choice(["pass", "fail"]),
        "counting": lambda row: str(row),
        "text": lambda row: f"Sentence {row} says a good many things about it",
    }
    held = {name: random.choices([*kinds], [8, 1, 1])[0] for name in sorted(names)}
    held |= {"id": "counting"} if "id" in names else {}
    rows = [",".join(kinds[kind](row) for kind in held.values()) for row in range(ROWS)]
    return "\n".join([",".join(held), *rows]), held


def analysed(text):
    return finish(Session().analysis([Source("", text.encode())], {}, {}))


def test_every_column_of_ratings_is_used_asked_about_or_named():
    answered = 0
    for seed in range(150):
        text, held = generated(seed)
        if finish(Session().proposal([Source("", text.encode())], {}, {})).doubts:
            continue
        analysis = analysed(text)
        assert [use.column.name for use in analysis.plan.uses] == list(held)
        assert all(use.why for use in analysis.plan.uses)
        try:
            require_comparable(analysis)
        except InputError:
            continue
        answered += 1
        named = " ".join(
            note.text for note in reading_notes(analysis, Quoting(analysis, row_text=True))
        )
        for use in analysis.plan.uses:
            if held[use.column.name] == "verdicts":
                assert use.role in ("human", "judge", "crash") or f"“{use.column.name}”" in named, (
                    text
                )
    assert answered > 20


@pytest.mark.parametrize("seed", range(10))
def test_every_row_is_counted_once_and_every_odd_value_is_named_with_a_mend(seed):
    random = Random(seed)
    usual = random.choice([["pass", "fail"], ["1", "2", "3", "4", "5"], ["a", "b", "tie"]])
    rows = [[label, random.choice(usual)] for label in usual * 20]
    rows += [[label, label] for label in usual]
    odd, side = random.choice(["pas", "maybe", "55"]), random.randrange(2)
    rows[0][side], rows[1][0], rows[2][1], rows[3][1] = odd, "", "", "[ERROR] timeout"
    text = "\n".join(["human,judge", *map(",".join, rows)])

    analysis = analysed(text)
    ((_, pairing),) = analysis.judges
    assert pairing.counts.total + pairing.left_out.total() == len(rows)
    assert pairing.left_out[AWAITING] == 1
    named = " ".join(
        note.text for note in reading_notes(analysis, Quoting(analysis, row_text=True))
    )
    assert all(why_left_out(cause) in named for cause in pairing.left_out)
    warnings = Page(text).call("report")["answer"]["judges"][0]["warnings"]
    assert any(f"“{odd}”" in warning["note"].text and warning["mends"] for warning in warnings)


@pytest.mark.parametrize("header", ["question,answer", "question,human", "question,judge"])
def test_rows_with_no_judge_or_no_labels_are_ordinary_data(header):
    analysis = analysed(f"{header}\nWhat is the first thing here?,yes\nWhat else is there?,no")
    assert (analysis.rows, analysis.ids.name(1)) == (2, "row 3")


def test_only_a_usual_name_makes_a_column_the_persons_unasked():
    guesses = 0
    for seed in range(1_000, 1_200):
        text, _ = generated(seed)
        recipe, doubts, _ = finish(Session().proposal([Source("", text.encode())], {}, {}))
        for rater in (rater for rater in recipe["raters"] if rater["side"] == "human"):
            if not re.search("human|gold|annotator|expert|^label$", rater["column"]):
                guesses += 1
                assert doubts, text
    assert guesses > 3
