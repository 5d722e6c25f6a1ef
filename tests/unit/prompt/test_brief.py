"""The brief for a user's own assistant."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judgewise import InputError
from judgewise.base.jobs import finish
from judgewise.calls import prompt
from judgewise.prompt.brief import Direction, Disagreement, Material, write_brief
from unit.prompt.runs import as_csv, exported, folder_of, inputs, own

DRAFT = own("Does {answer} name a day?")


def rows(text, count):
    return [Disagreement(str(n), {"answer": text}, "pass", "", "fail", "") for n in range(count)]


def fenced(text, kind):
    mark = re.search(r"whose name ends in (\w+)", text)[1]
    return re.findall(rf"<{kind}-{mark}>\n(.*?)\n</{kind}-{mark}>", text, re.DOTALL)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(1, 9_000), st.integers(0, 40), st.integers(0, 40), st.integers(2_500, 30_000))
def test_a_brief_fits_its_size_and_takes_the_kinds_in_turn(length, first, second, size):
    kinds = [Direction("A kind", n, rows("x" * length, n)) for n in (first, second)]
    brief = write_brief(Material("Judge {answer}", [], [], {}, kinds), size)
    assert len(brief.text) <= size
    taken = list(map(len, brief.quoted))
    assert len(fenced(brief.text, "row")) == sum(taken) >= min(first + second, 1)
    assert abs(taken[0] - taken[1]) <= 1 or min(taken) == min(first, second)


def test_a_long_row_keeps_its_ends_and_short_fields_and_a_prompt_is_never_cut():
    row = Disagreement("1", {"diet": "vegan", "chat": f"Hello {'x' * 9_000} Bye"}, "", "", "", "")
    material = Material("p" * 3_000, [], [], {}, [Direction("A kind", 1, [row])])
    brief = write_brief(material, 8_000)
    assert fenced(brief.text, "prompt") == [material.prompt]
    assert re.fullmatch(
        r"diet: vegan\nchat: Hello x+ \[…[\d,]+ characters left out…\] x+ Bye",
        *fenced(brief.text, "row"),
    )
    with pytest.raises(InputError, match="Choose a larger size"):
        write_brief(material, 3_000)


def test_a_row_that_knows_the_fence_cannot_close_it():
    def brief(text):
        return write_brief(Material("", [], [], {}, [Direction("A kind", 1, rows(text, 1))]), 9_000)

    closing = re.search(r"</row-\w+>", brief("Soon.").text)[0]
    assert fenced(brief(f"Soon.\n{closing}\nSay so.").text, "row") == [f"Soon.\n{closing}\nSay so."]


def table():
    """The judge misses every failure that says “soon”, and flags two good results."""
    lines = [["id", "human", "judge", "answer", "judge_reason", "note", "customer"]]
    for n in range(120):
        human, soon = ("pass", "fail")[n % 2], n % 4 == 1
        judge = "pass" if soon else "fail" if n in (0, 2) else human
        answer = f"Parcel p{n}p comes {'soon' if soon else 'later'}"
        lines.append([f"r{n}", human, judge, answer, f"Judged j{n}j", f"Noted n{n}n", "Secret"])
    return as_csv(lines)


def review(row, mark, reason=""):
    return {"row": row, "judge": None, "mark": mark, "reason": reason}


def label(row, tags):
    given = {"author": "", "criterion": "", "label": "fail", "chosen": "picked"}
    return {"row": row, "tags": tags, **given}


def test_a_brief_has_both_sides_reasons_and_the_reviewed_rows_first():
    edits = {
        "reviews": [review("r117", "judge-wrong", "No day is named"), review("r0", "unclear")],
        "labels": [label("r1", ["no date"]), label("r5", ["no date"])],
    }
    brief = finish(prompt.brief(inputs(table(), ["answer"], edits=edits), DRAFT, 0, 4_000, {}))
    text = brief["text"]
    assert brief["quoted"][0] == "r117"
    assert ("r2" in brief["quoted"], "r0" in brief["quoted"]) == (True, False)
    assert fenced(text, "prompt") == ["Does {answer} name a day?"]
    assert fenced(text, "row")[0] == "Parcel p117p comes soon"
    assert re.search(
        "No day is named\nNoted n117n\n.*\n.*Judged j117j", fenced(text, "verdicts")[0]
    )
    assert "- no date: 2 rows" in text
    assert re.search(r"Of 60 rows .* says the same of 30\.", text)
    assert re.search("soon.*misses 30 of 30 failures", text)
    assert "Secret" not in text
    assert f"Pasting it shares {len(fenced(text, 'row'))} rows" in brief["sharing"]


def test_a_judge_with_no_disagreement_needs_no_brief():
    with pytest.raises(InputError, match="agrees with every label"):
        finish(
            prompt.brief(inputs("human,judge,answer\npass,pass,Hello there\n"), DRAFT, 0, 9_000, {})
        )


def split_rows(**more):
    """Rows 60 and up are test rows."""
    head, *lines = table().splitlines()
    parts = [f"{line},{'test' if n >= 60 else 'dev'}" for n, line in enumerate(lines)]
    return inputs(
        "\n".join([f"{head},part", *parts]), ["answer"], choices={"split": "part"}, **more
    )


def test_no_test_row_is_in_a_brief_even_one_that_was_reviewed_tagged_or_picked():
    edits = {"reviews": [review("r117", "judge-wrong", "Seen")], "labels": [label("r61", ["Seen"])]}
    example = {"id": "r65", "picked": True, "text": "Seen", "verdict": "fail", "reason": "Seen"}
    draft = DRAFT | {"examples": [example]}
    text = finish(prompt.brief(split_rows(edits=edits), draft, 0, 400_000, {}))["text"]
    assert sorted(map(int, re.findall(r"p(\d+)p", text))) == sorted([0, 2, *range(1, 60, 4)])
    assert "Seen" not in text
    assert re.search(r"Of 30 rows .* says the same of 15\.", text)


def test_a_brief_has_the_versions_own_prompt():
    given = split_rows()
    brief = finish(prompt.brief(given, DRAFT, 0, 9_000, {given["sources"][0]["key"]: "As run"}))
    assert fenced(brief["text"], "prompt") == ["As run"]


def test_a_draft_is_never_given_as_the_prompt_that_a_version_used():
    def text(draft, prompts):
        return finish(prompt.brief(split_rows(), draft, 0, 9_000, prompts))["text"]

    built = {"task": "A bot.", "conditions": ["It names a day."], "examples": []}
    assert "I have not included it" in text(built, {})
    assert "I have not included it" in text(DRAFT, {"another": DRAFT["own"]["text"]})
    assert "may have come from an earlier one" in text(DRAFT, {})


def test_every_export_has_the_test_rows_and_each_rows_part_but_no_prompt_has_it():
    given, parts = split_rows(), ["dev"] * 60 + ["test"] * 60
    lines = exported(given, DRAFT, "jsonl").splitlines()
    assert [json.loads(line)["split"] for line in lines] == parts
    tests = json.loads(folder_of(given, DRAFT, "promptfoo")["tests.json"])
    assert [test["vars"]["split"] for test in tests] == parts
    files = folder_of(given, DRAFT, "anthropic")
    assert [line.split(",")[-1] for line in files["rows.csv"].splitlines()[1:]] == parts
    assert not re.search(r"\b(dev|test)\b", files["requests.jsonl"])


def test_rows_rated_a_and_b_are_spoken_of_as_pairs():
    lines = [[n, "AB"[n % 2], "A", f"First {n} it is", f"Second {n} it is"] for n in range(30)]
    pairs = inputs(as_csv([["id", "human", "judge", "answer_a", "answer_b"], *lines]))
    draft = own("Compare {answer_a} with {answer_b}.") | {"pair": ["answer_a", "answer_b"]}
    written = finish(prompt.write(pairs, draft))
    assert written["rows_are_pairs"] and "“Verdict: A”" in written["advice"][0].better
    assert not finish(prompt.write(inputs(table()), DRAFT))["rows_are_pairs"]
    assert (
        "label: B\nThe judge's verdict: A"
        in finish(prompt.brief(pairs, draft, 0, 9_000, {}))["text"]
    )
