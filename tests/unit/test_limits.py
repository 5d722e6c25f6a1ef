"""Input at a limit is answered, and input past one is refused before any work is done on it."""

import ast
import csv
import json

import pytest

from judgewise import InputError, check
from judgewise.propose.verdict_leaks import _holds_a_rating
from judgewise.read.reasons import reasons_in
from judgewise.read.replies.objects import split_objects
from judgewise.rows.preview import preview
from unit.propose.test_any_header import analysed

DEEP = ["[" * 3_000 + "]" * 3_000, '{"a":' * 3_000 + "1" + "}" * 3_000, "{'a':" * 3_000]


def table(names):
    return [dict.fromkeys(names, word) for word in ("pass", "fail") * 5]


def judges(count):
    return table(["human", *(f"judge_{at}" for at in range(count))])


def test_200_judges_are_counted():
    rows = judges(200)
    text = "\n".join(map(",".join, [rows[0], *(row.values() for row in rows)]))
    assert len(analysed(text).plan.judges) == 200


def test_too_many_judges_are_refused():
    with pytest.raises(InputError, match="500 judges or versions to compare, and the limit is 200"):
        check(judges(500))


def test_too_many_criteria_are_refused():
    words = [f"q{first}{second}" for first in "bcdfghjklmn" for second in "bcdfghjklm"]
    with pytest.raises(InputError, match="110 criteria, and the limit is 100"):
        check(table([f"{side}_{word}" for word in words for side in ("human", "judge")]))


@pytest.mark.parametrize("cell", DEEP, ids=["lists", "objects", "python"])
def test_no_parser_is_given_a_deeply_nested_cell(cell, monkeypatch, tmp_path):
    # Here a parser would raise RecursionError. On the page it overflows the stack.
    def guarded(parse, text_at):
        def parser(*given, **named):
            assert len(given[text_at]) < len(cell) / 2
            return parse(*given, **named)

        return parser

    monkeypatch.setattr(json.JSONDecoder, "raw_decode", guarded(json.JSONDecoder.raw_decode, 1))
    monkeypatch.setattr(ast, "parse", guarded(ast.parse, 0))
    rows = [[word, word, cell, cell] for word in ("pass", "fail")]
    with (tmp_path / "rows.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["human", "judge", "answer", "reason"], *rows])
    assert check(tmp_path / "rows.csv").judges[0].compared == 2
    assert preview([cell]) == cell[:160]
    assert reasons_in(cell) == ""
    assert split_objects(cell)[0] == []
    assert not _holds_a_rating(cell)
