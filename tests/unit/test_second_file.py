"""What the page finds of a second file, and what it shows of a reading that is unconfirmed."""

import pytest

from judgewise.base.errors import InputError
from judgewise.base.jobs import finish
from judgewise.calls import blobs, check, rows

PAIRS = [("pass", "pass")] * 30 + [("pass", "fail")] * 5 + [("fail", "pass")] * 3
PAIRS += [("fail", "fail")] * 12
NOT = {"pass": "fail", "fail": "pass"}


def table(header, line):
    return "\n".join([header, *(line(n, *pair) for n, pair in enumerate(PAIRS))])


def inputs(*texts, **more):
    blobs.forget()
    for at, text in enumerate(texts):
        blobs.put(str(at), text.encode())
    sources = [{"key": str(at), "name": f"{at}.csv"} for at in range(len(texts))]
    return {"sources": sources, "choices": {}, "edits": {}, **more}


def answers(opening):
    return table(
        "id,question,answer,human,judge",
        lambda n, h, j: f"q{n},Where is order {n} now?,{opening} on day {n} of the year,{h},{j}",
    )


BOTH = table("id,human,judge", lambda n, h, j: f"q{n},{h},{j}")
HUMAN = table("id,human", lambda n, h, j: f"q{n},{h}")
JUDGE = table("id,judge", lambda n, h, j: f"q{n},{j}")
WEEK = table("id,human,judge", lambda n, h, j: f"q{n},{NOT[h]},{NOT[j]}")


@pytest.mark.parametrize(
    ("old", "new", "likeliest"),
    [
        (JUDGE, HUMAN, "labels"),
        (BOTH, HUMAN.replace("human", "human_ben"), "labels"),
        (HUMAN, JUDGE, "judge"),
        (BOTH, JUDGE.replace("judge", "claude"), "judge"),
        (BOTH, JUDGE, "version"),
        (BOTH, table("id,human,judge", lambda n, h, j: f"q{n},{h},{h}"), "version"),
        (BOTH, BOTH.replace("q1,pass", "q1,fail"), "copy"),
        (BOTH, BOTH.replace("\nq", "\nz"), "rows"),
        (BOTH, WEEK, "other"),
        (BOTH, "gold,gpt4\npass,fail\n", "other"),
        (answers("It will come"), answers("We do not know"), "system"),
    ],
    ids=range(11),
)
def test_the_likeliest_purpose_is_offered_first_and_other_data_always(old, new, likeliest):
    found = finish(check.arrival(inputs(old, new), 1))
    assert found["offers"][0] == likeliest
    assert "other" in found["offers"]
    assert found["other_text"] == (likeliest == "system")


def test_the_finding_counts_the_ids_and_names_the_column():
    found = finish(check.arrival(inputs(JUDGE, HUMAN + "\nz1,pass\nz2,fail"), 1))
    assert found["found"] == "50 of its 52 ids match; it has a column “human”."


def test_an_empty_column_gives_way_to_the_verdicts_that_are_added():
    blank = table("id,human,judge", lambda n, h, j: f"q{n},{h},")
    recipe = finish(check.read(inputs(blank)))["recipe"]
    choices = {**recipe, "sources": [*recipe["sources"], {"adds": "version"}]}
    outcome = finish(check.report(inputs(blank, JUDGE, choices=choices)))
    assert len(outcome["answer"]["judges"]) == 1
    assert outcome["tables"][0]["counts"] == [[30, 5], [3, 12]]


def test_an_unconfirmed_reading_has_a_table_but_no_answer_no_rows_and_no_export():
    given = inputs(BOTH, confirmed=False)
    outcome = finish(check.report(given))
    assert (outcome["answer"], outcome["tables"][0]["counts"]) == (None, [[30, 5], [3, 12]])
    for job in (check.export(given, "json", True), rows.find(given, {"kind": "all"}, {})):
        with pytest.raises(InputError, match="Use this reading"):
            finish(job)
