import csv
import gzip
import io
import json
import subprocess
import sys

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from judgewise import InputError
from judgewise.cli import main
from judgewise.scoring import humanity_index, stance_score, verdict_score

CASE = {
    "type": "CREATIVE_WORK",
    "scores": {"ETHICS": 7, "HYPE": None},
    "votes": {"HUMANITY": {"agree": 30, "disagree": 10}},
    "claimed": {"score": 70, "label": "Mostly Human"},
}
CASE_TABLE = (
    "Type,ethics,HYPE,humanity_agree,HUMANITY_DISAGREE,claimed_score,Claimed_Label\n"
    "creative_work,7,,30,10,70,Mostly Human\n"
)


@pytest.fixture
def run(tmp_path, capsys):
    def command(name, content, *flags):
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        (tmp_path / "in").write_bytes(text if isinstance(text, bytes) else text.encode())
        status = main([name, str(tmp_path / "in"), *flags])
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in flags and out else out, err

    return command


def workbook(text):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in csv.reader(io.StringIO(text)):
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(saved)
    return saved.getvalue()


def test_a_verdict_answers_as_the_contract_says(run):
    status, answer, _ = run("verdict", CASE, "--json")
    expected = {
        "score": 70,
        "label": "Mostly Human",
        "crowd_score": 75,
        "relevant": ["HUMANITY", "AESTHETICS"],
        "primary": "AESTHETICS",
        "verified": True,
    }
    assert (status, {key: answer[key] for key in expected}) == (0, expected)
    assert [part["points"] for part in answer["parts"]] == [70, 0, 0, 0, 0]


@pytest.mark.parametrize(
    "content",
    [
        [CASE],
        {"cases": [CASE]},
        json.dumps([CASE]).encode("utf-16"),
        f"```json\n{json.dumps([CASE])[:-1]}, // the only one\n]\n```",
        gzip.compress(json.dumps([CASE]).encode()),
        CASE_TABLE,
        CASE_TABLE.replace(",", "\t"),
        CASE_TABLE.replace(",", ";").replace(";7;", ";7,0;"),
        workbook(CASE_TABLE),
    ],
    ids=range(9),
)
def test_every_form_of_a_batch_gives_the_same_list(run, content):
    assert run("verdict", content, "--json")[1] == [run("verdict", CASE, "--json")[1]]


def test_a_last_row_that_looks_like_totals_is_scored(run):
    table = "type,HYPE,HYPE_weight\n" + "CREATIVE_WORK,3,\n" * 4 + ",7,100\n"
    _, answer, complaint = run("verdict", table, "--json")
    assert ([verdict["score"] for verdict in answer], complaint) == ([30, 30, 30, 30, 70], "")


def test_a_claim_keeps_the_decimals_that_it_has_in_the_file(run):
    text = '{"type": "CREATIVE_WORK", "scores": {"HYPE": 7.246}, "claimed": {"score": %s}}'
    assert run("verdict", text % "72.5")[0] == 0
    status, answer, complaint = run("verdict", text % "72.50", "--json")
    assert (status, answer["verified"]) == (1, False)
    assert "72.50 is too high" in complaint


@pytest.mark.parametrize(
    ("table", "index", "how"),
    [
        ("agreePct,weight\n0.8,300\n0.4,100", 70, ["read-as-fractions"]),
        ("AGREEPCT,Votes\n80,300\n1,100", 60, ["read-as-percentages"]),
        ("agreePct,weight\n1,10", 100, ["read-as-fractions"]),
        ('agreePct,weight\n80%,"3,000"\n0.4,1000', 70, ["read-as-fractions"]),
        ("agreePct,weight\n80%,300\n40 %,100", 70, []),
        ("case,agree,disagree\nA,240,60\nB,40,60\nC,0,0", 70, []),
        ("80%,300\n40%,100", 70, ["no-header"]),
        ("agreePct,weight\n", 0, ["no-cases"]),
        ("name,agree,disagree\nA,240,60\nB,40,60\nTotal,280,120", 70, ["totals-row"]),
        ("0.8 300", 80, ["read-as-fractions", "no-header"]),
    ],
)
def test_the_index_says_how_it_read_a_table(run, table, index, how):
    answer = run("humanity", table, "--json")[1]
    assert (answer["index"], [note["code"] for note in answer["notes"]]) == (index, how)


def test_the_reading_of_shares_can_be_chosen(run):
    answer = run("humanity", "agreePct,weight\n1,10", "--json", "--shares", "percentages")[1]
    assert (answer["index"], answer["cases"], answer["votes"]) == (1, 1, 10)


def test_a_table_of_subjects_keeps_its_undocumented_ones(run):
    table = "Name,Stake,LAWSUIT,uses,notes\nAda,identity,yes,,sued\nBo,,,x,\nThe Quiet One,,,,\n"
    _, answer, complaint = run("stance", table, "--json", "--weight", "uses=4")
    assert [(one["score"], one["label"]) for one in answer] == [
        (-750 / 11.5, "against"),
        (50, "for"),
        (0, "undocumented"),
    ]
    assert "“notes” plays no part" in complaint


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("verdict", [{**CASE, "confidence": 0.9}, {"weights": {"HYPE": 100}, "HYPE": 3.3}]),
        ("humanity", "name,agreePct,weight\nA,14.5,3\nB,80,7\nC,,0"),
        (
            "stance",
            [{"name": "A", "signals": {"lawsuit": ["rivalry"], "uses": True}}, {}],
        ),
    ],
)
def test_the_csv_can_be_read_in_again(run, name, content):
    once = run(name, content, "--csv")[1]
    assert run(name, once, "--csv")[:2] == (0, once)


def test_names_stay_text_in_a_spreadsheet_and_a_terminal(run):
    subject = {"name": "=1+1\x1b[2J", "signals": {"lawsuit": True}}
    row = next(csv.DictReader(io.StringIO(run("stance", subject, "--csv")[1].lstrip("\ufeff"))))
    assert (row["name"][:2], float(row["score"])) == ("'=", -500 / 9)
    text = run("stance", subject)[1]
    assert "\x1b" not in text
    assert "this project's own" in text


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("verdict", "", "nothing to read"),
        ("verdict", '{"type": "CREATIVE_WORK", "scores": {"HYPE": NaN}}', "Hype is “nan”"),
        ("verdict", '{"type": "CREATIVE_WORK", "scores": {"HYPE": 1e999}}', "out of range"),
        ("verdict", '{"scores": {"HYPE": 1, "HYPE": 2}}', "twice"),
        ("verdict", '{"type": ', "cut short"),
        ("verdict", [CASE, None], "Record 2: A case must be an object"),
        ("verdict", "type,HYPE\nCREATIVE_WORK,1\nCREATIVE_WORK,11", "Row 3: The score for Hype"),
        ("verdict", "type,ETHCS\nCREATIVE_WORK,1", "Did you mean ETHICS"),
        ("verdict", "type,HYPE,HYPE\nCREATIVE_WORK,1,2", "HYPE"),
        ("verdict", "type,HYPE\nCREATIVE_WORK,7,5", "Row 2"),
        ("humanity", [{"agreePct": 80, "weight": 1}], "Record 1: agreePct is “80”"),
        ("humanity", "agreePct,weight\n0.8,1\n0.6,1\n1.2,1", "Row 4: agreePct is “1.2”"),
        ("humanity", "agreePct,weight\n0.8,10\n0.6,1,200", "Row 3"),
        ("humanity", "30,10\n20,5", "no header"),
        ("stance", "name,lawsiut\nA,true", "Did you mean lawsuit"),
        ("stance", "Ada,none,true\nBo,none,", "needs a header"),
        ("stance", "some words\nand some more", "header"),
    ],
)
def test_bad_input_exits_with_2_and_a_reason(run, name, content, said):
    status, out, complaint = run(name, content)
    assert (status, out) == (2, "")
    assert said in complaint


_WORDS = st.sampled_from(
    [
        *["type", "CREATIVE_WORK", "scores", "votes", "weights", "claimed", "HYPE", "score"],
        *["agree", "disagree", "agreePct", "weight", "name", "signals", "statements", "pro"],
        *["count", "lawsuit", "rivalry", "stake", "", "5%", "1e999", "\ud800"],
    ]
)
_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | _WORDS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_WORDS, inner, max_size=3),
    max_leaves=6,
)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.dictionaries(_WORDS, _VALUES, max_size=3))
@example({})
@example({"name": "5%"})
def test_any_record_gets_a_score_in_range_or_a_refusal(record):
    for score in (
        lambda: verdict_score({"type": "CREATIVE_WORK", **record}).score,
        lambda: humanity_index([{"agreePct": 1, "weight": 1, **record}]).index,
        lambda: abs(stance_score(record).score),
    ):
        try:
            assert 0 <= score() <= 100
        except InputError as error:
            assert record not in ({}, {"name": "5%"})
            assert str(error).endswith((".", "?"))


def test_the_command_starts_without_the_scorers(pytestconfig):
    code = "import sys, judgewise.cli; sys.exit('judgewise.scoring' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", code], cwd=pytestconfig.rootpath / "py") == 0
