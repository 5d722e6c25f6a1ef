"""Any small table with any choices gives a report or one of our errors."""

import csv
import io
import json
import random
from contextlib import suppress

import pytest

from judgewise import InputError
from judgewise.propose.unconfirmed import UnconfirmedError
from unit.ratings.checking import (
    Page,
    check,
    labelled,
)

NAMES = [
    *("id", "human", "judge", "label", "rater", "count", "note", "model", "", "criterion"),
    *("human_tone", "judge_tone", "human2", "gpt4", "question", "row id", "judge_reason"),
]
VALUES = [
    ["pass", "fail"],
    ["pass", "fail", "partial", "None"],
    ["0", "1"],
    ["1", "2", "3", "4", "5"],
    ["0.1", "0.55", "0.9", "1", "-3", "1e308", "1e-300", "1e49", "85%"],
    ["low", "mid", "high"],
    ["A", "B", "tie"],
    ["human", "judge"],
    ["Yes, it is fine.", "Verdict: fail", '{"score": 3}', "I cannot tell from this."],
    [f"q{n}" for n in range(40)],
]
STRAYS = ["", "", "NaN", "[ERROR] 1", "0", "pass", "<b>|\x1b[2J", "7.0", "²"]


def drawn_table(draw):
    names = ["human", "judge"][: draw.choice([0, 1, *[2] * 8])] + draw.sample(
        NAMES, draw.randrange(4)
    )
    names = names or ["judge"]
    usual = draw.choice(VALUES[:7])
    values = [draw.choice([usual, usual, usual, draw.choice(VALUES)]) for _ in names]
    rows = [
        [
            str(row) if name == "id" else draw.choice(STRAYS if draw.random() < 0.05 else own)
            for name, own in zip(names, values, strict=True)
        ]
        for row in range(draw.choice([0, 1, 2, 6, 6, 6, 6, 35]))
    ]
    text = io.StringIO()
    csv.writer(text).writerows([names, *rows][draw.random() < 0.15 :])
    return text.getvalue().encode()


def drawn_choices(draw):
    def column():
        return draw.choice([1, 2, 2, 3, 3, 4, "human", "judge"])

    possible = {
        **{
            key: [column() for _ in range(draw.randrange(3))]
            for key in ("human", "judge", "flip", "note")
        },
        **{key: column() for key in ("id", "count", "by", "by_length", "swapped")},
        **{key: column() for key in ("rater", "criterion", "label")},
        "where": {draw.choice(["human", "judge"]): [draw.choice(["pass", "1"])]},
        "labels": {
            draw.choice(draw.choice(VALUES)): draw.choice(["pass", "fail", "missing", "own"])
        },
        "same": {"partial": draw.choice(["fail", "2", "mid"])},
        "order": draw.choice([VALUES[5], VALUES[3], VALUES[0]]),
        "threshold": draw.choice([0, 0.5, 2, 3, 99]),
        "header": draw.random() < 0.5,
        "swapped_names_slot": True,
        "sample": draw.choice(["by-human", "by-judge"]),
        "failure_rate": 0.2,
        "unlabelled": [draw.choice([0, 50]), draw.choice([0, 9])],
    }
    return dict(draw.sample(sorted(possible.items()), draw.choice([0, 0, 1, 2, 3])))


def checked_whole(seed):
    """Whether the drawn input gave a report."""
    draw = random.Random(seed)
    tables = [drawn_table(draw) for _ in range(draw.choice([1, 1, 1, 1, 2, 3]))]
    choices = drawn_choices(draw)
    with suppress(InputError):
        added = [(draw.choice(["human", "judge", None]), table) for table in tables[1:]]
        edits = {
            "labels": labelled({"0": "fail"}),
            "corrections": labelled({"1": "pass"}),
        }
        page = Page(tables[0], *added, choices=choices, edits=draw.choice([{}, edits]))
        if (
            not page.call("read")["problem"]
            and page.call("report")["answer"]
            and page.roles("judge")
        ):
            page.queue("random")
            page.call("export", draw.choice(["labels", "disagreements"]), True)
    try:
        try:
            report = check(*tables, choices=choices)
        except UnconfirmedError as question:
            report = check(*tables, choices=question.choices)
    except UnconfirmedError:
        pytest.fail(f"The confirmed reading of seed {seed} was asked about again.")
    except InputError:
        return False
    assert "\x1b" not in report.to_text() + report.to_markdown()
    for judge in json.loads(report.to_json())["judges"]:
        assert sum(map(sum, judge["counts"])) == judge["compared"]
        assert judge["compared"] + judge["left_out"] == report.reading.rows
    return True


@pytest.mark.parametrize("start", range(0, 150, 50))
def test_a_check_ends_in_a_report_or_an_input_error(start):
    assert sum(map(checked_whole, range(start, start + 50))) >= 10
