"""Files that a guess once misread, through the command. Counts were worked out by hand."""

import json

import pytest

from shared_files import shared
from unit.propose.commanding import Folder, counts
from unit.read.samples import chat

PAIRS = (
    [("pass", "pass")] * 6 + [("pass", "fail")] * 2 + [("fail", "pass"), *[("fail", "fail")] * 3]
)
TRUE = [[6, 2], [1, 3]]
SHUFFLED = [at * 5 % 12 for at in range(12)]
GRADES = [[2, 0, 0], [0, 1, 1], [0, 0, 2]]
QRELS = [[1, 0, 0], [0, 1, 0], [0, 0, 2]]


def rows(header, line, order=range(12)):
    """`n` counts the lines from 1, and `i` the items from 0."""
    made = (line.format(n=n, i=i, h=PAIRS[i][0], j=PAIRS[i][1]) for n, i in enumerate(order, 1))
    return " / ".join([header, *made])


def graded(header, line, grades):
    return " / ".join([header, *(line.format(i=i, g=grade) for i, grade in enumerate(grades))])


LABELS = rows("id,human", "q{i},{h}")
TAGS = [("tone",) * 2, ("facts;tone", "tone;facts"), ("facts",) * 2, ("a;facts", "facts;a")]
TAGS.append(("a", "tone"))
CLAIMS = [("10", "10"), ("110", "100"), ("0111", "0111"), ("01", "11"), ("101", "101")]
CRITERIA = {"a.csv": rows("id,human,human_tone,judge_tone,judge", "q{i},{j},{h},{j},{j}")}

PLAIN = {
    "an empty column gives way to a later file's verdicts": (
        {"h.csv": rows("id,human,judge", "q{i},{h},"), "j.csv": rows("id,judge", "q{i},{j}")},
        [TRUE],
    ),
    "a customer's rating is no second person": (
        {
            "h.csv": rows("id,user_rating,human", "q{i},{j},{h}"),
            "j.csv": rows("id,judge", "q{i},{j}", SHUFFLED),
        },
        [TRUE],
    ),
    "each judge meets the label of its own criterion": (CRITERIA, [TRUE, [[7, 0], [0, 5]]]),
    "two ids that name a row together are both keys": (
        {
            "h.csv": "query_id,doc_id,human / q1,a,2 / q1,b,0 / q1,c,1 / q2,d,2 / q2,e,0",
            "j.csv": "query_id,doc_id,judge / q1,a,2 / q1,b,0 / q1,c,1 / q2,d,2 / q1,e,2 / q2,a,0",
        },
        [QRELS],
    ),
    "repeats that differ only in their reasons count once": (
        {
            "h.csv": LABELS,
            "j.csv": rows(
                "id,system,judge,reason",
                "q{i},old,{j},The old one was read. / q{i},new,{j},The new one was read.",
            ),
        },
        [TRUE],
    ),
    "a number that both sides' names share belongs to the criterion": (
        {"a.csv": rows("human_rule1,judge_rule1,human_rule2,judge_rule2", "{h},{j},{j},{h}")},
        [TRUE, [[6, 1], [2, 3]]],
    ),
}

ASKED = {
    "the same ids under two names": (
        {
            "h.csv": rows("ticket,human", "T{i},{h}"),
            "j.csv": rows("id,judge", "T{i},{j}", SHUFFLED),
        },
        [TRUE],
    ),
    "ids that count from 0 and from 1": (
        {"h.csv": rows("id,human", "{n},{h}"), "j.csv": rows("id,judge", "{i},{j}")},
        [TRUE],
    ),
    "names that say nothing": ({"a.csv": rows("id,it's,$b c", "q{i},{h},{j}")}, [TRUE]),
    "a criterion's judge beside an overall label": (
        {"a.csv": rows("id,human,human_tone,judge_tone", "q{i},{j},{h},{j}")},
        [TRUE],
    ),
    "a column for each system": (
        {
            "a.csv": rows(
                "id,old_answer,old_human,old_judge,new_answer,new_human,new_judge",
                "q{i},It is the old {i},{h},{j},It is the new {i},{h},{j}",
            )
        },
        [[[12, 4], [2, 6]]],
    ),
    "two files of qrels": (
        {
            "human.qrels": "q1 0 a 2 / q1 0 b 0 / q1 0 c 1 / q2 0 d 2 / q2 0 e 0",
            "llm.qrels": "q2 0 a 0 / q1 0 a 2 / q1 0 b 0 / q1 0 c 1 / q2 0 d 2 / q1 0 e 2",
        },
        [QRELS],
    ),
    "files whose names say who rated, the judge's first": (
        {
            "llm_annotations.csv": graded("item,annotation", "i{i},{g}", "123313"),
            "human_annotations.csv": graded("item,annotation", "i{i},{g}", "123213"),
        },
        [GRADES],
    ),
    "columns named for the models that were rated": (
        {
            "human_consensus.csv": graded(
                "id,claude_polite,llama_polite", "i{i},{g},{g}", "123213"
            ),
            "gemini_judge.csv": graded("id,claude_polite,llama_polite", "i{i},{g},{g}", "123313"),
        },
        [GRADES, GRADES],
    ),
    "a long table with short names": (
        {
            "a.csv": graded("item,ann,annotation", "i{i},Ann. 1,{g} / i{i},Ann. 2,{g}", "123213")
            + graded("", "i{i},gpt-4o,{g}", "123313")
        },
        [GRADES],
    ),
    "a list of ratings in each record": (
        {
            "a.json": [
                {
                    "labels": {f"annotator_{n}": {"facts": [*map(int, human)]} for n in (0, 1)},
                    "pred_facts": [*map(int, judge)],
                }
                for human, judge in CLAIMS
            ]
        },
        [[[8, 1], [1, 4]]],
    ),
    "the person's columns are the judge's without a word": (
        {"a.csv": rows("id,on_topic,judge_on_topic,polite,judge_polite", "q{i},{h},{j},{j},{h}")},
        [TRUE, [[6, 1], [2, 3]]],
    ),
}


@pytest.mark.parametrize(("files", "right"), PLAIN.values(), ids=PLAIN)
def test_a_plain_file_is_right_at_once(files, right, tmp_path):
    assert counts(Folder(tmp_path, files).answer()) == right


@pytest.mark.parametrize(("files", "right"), ASKED.values(), ids=ASKED)
def test_another_asks_and_the_line_that_it_prints_is_right(files, right, tmp_path):
    assert counts(Folder(tmp_path, files).pasted()) == right


MENDED = {
    "a column of line numbers beside the real id": (
        {
            "h.csv": rows("id,human", "{i},{h}"),
            "j.csv": " / ".join(
                ["id,item_id,judge", *(f"{n},{i},{PAIRS[i][1]}" for n, i in enumerate(SHUFFLED))]
            ),
        },
        "by “id”, and not by “item_id”",
        "--id item_id",
    ),
    "two sides that share no word": (
        {"a.csv": rows("id,c1,c2", "q{i},<{h}>,{j}").replace("<pass>", "x").replace("<fail>", "y")},
        "--human and --judge",
        "--human c1 --judge c2 --pass x --fail y",
    ),
    "the rows of two systems under one id": (
        {"h.csv": LABELS, "j.csv": rows("id,run,judge", "q{i},1,{j} / q{i},2,{h} / q{i},3,fail")},
        "the column that tells them apart",
        "--where run=1",
    ),
}


@pytest.mark.parametrize(("files", "cause", "flags"), MENDED.values(), ids=MENDED)
def test_a_question_names_the_cause_and_flags_answer_it(files, cause, flags, tmp_path):
    folder = Folder(tmp_path, files)
    assert cause in folder.question()
    assert counts(folder.answer(flags)) == [TRUE]


def test_one_run_on_other_rows_is_named_and_spoils_no_other_join(tmp_path):
    runs = {f"{name}.csv": rows("id,judge", "q{i},{j}", SHUFFLED) for name in "ab"}
    folder = Folder(tmp_path, {"h.csv": LABELS, "x.csv": rows("id,judge", "z{i},{h}"), **runs})
    assert "0 of the 12 values of “id” in “x.csv”" in folder.question()
    sources = json.loads(folder.run("propose")[1])["sources"]
    assert [source["on"] for source in sources[1:]] == [[["id", "id"]]] * 3


def test_choosing_one_side_never_makes_the_id_the_other(tmp_path):
    folder = Folder(tmp_path, {"a.csv": rows("ref,left,right", "{n},{h},{j}")})
    assert counts(folder.pasted("--human left")) == [TRUE]


def test_judges_in_files_of_their_own_are_no_versions(tmp_path):
    files = {f"{name}.csv": rows("id,verdict", "q{i},{j}") for name in ("gpt", "claude", "llama")}
    folder = Folder(tmp_path, {"h.csv": LABELS, **files})
    raters = json.loads(folder.run("propose")[1])["raters"]
    assert [(r["side"], r.get("version")) for r in raters] == [
        ("human", None),
        *[("judge", None)] * 3,
    ]


def test_a_judge_has_one_criterion_whoever_is_beside_it(tmp_path):
    folder = Folder(tmp_path, CRITERIA)
    assert counts(folder.pasted("--judge judge_tone")) == [TRUE]
    assert counts(folder.answer("--judge judge_tone --judge judge"))[0] == TRUE


@pytest.mark.parametrize("cell", [str, lambda tags: tags.split(";")], ids=["text", "lists"])
def test_several_labels_in_a_cell_are_compared_as_sets(cell, tmp_path):
    records = [{"human_tags": cell(human), "judge_tags": cell(judge)} for human, judge in TAGS]
    (judge,) = Folder(tmp_path, {"a.json": records}).answer()
    assert (judge["compared"], judge["agreement"]["value"]) == (5, 0.8)


def test_batch_results_are_never_matched_by_position(tmp_path):
    results = (chat(f"request-{at}", f"Verdict: {PAIRS[at][1]}") for at in SHUFFLED)
    files = {"h.csv": rows("answer,human", "It is number {i},{h}")}
    files["batch.jsonl"] = "\n".join(map(json.dumps, results)).encode()
    question = Folder(tmp_path, files).question()
    assert ("“custom_id”" in question, "If that is right" in question) == (True, False)


def test_systems_under_keys_are_one_check_with_the_star_that_the_question_names(tmp_path):
    grades = [(1, 2, 4, 4), (2, 1, 5, 4), (2, 2, 4, 5), (1, 1, 5, 5), (1, 2, 5, 5)]
    records = [
        {"gen": {"small": {"human": a, "judge": b}, "large": {"human": c, "judge": d}}}
        for a, b, c, d in grades
    ]
    folder = Folder(tmp_path, {"a.json": records})
    assert "“gen.*”" in folder.question()
    (judge,) = folder.answer("--human gen.*.human --judge gen.*.judge")
    assert (judge["compared"], judge["agreement"]["value"]) == (10, 0.5)


def test_meanings_that_are_given_bring_no_advice_to_flip(tmp_path):
    folder = Folder(tmp_path, {"a.csv": "human_has_error,judge_has_error / 0,0 / 1,1 / 1,0 / 0,0"})
    (judge,) = folder.answer("--fail 1 --pass 0")
    assert judge["counts"] == [[2, 0], [1, 1]]
    assert "maybe-flipped" not in [warning["code"] for warning in judge["warnings"]]


def test_the_line_to_paste_overwrites_no_file(tmp_path):
    folder = Folder(tmp_path, ASKED["ids that count from 0 and from 1"][0])
    (tmp_path / "choices.json").write_text("mine")
    assert counts(folder.pasted()) == [TRUE]
    assert (tmp_path / "choices.json").read_text() == "mine"


def test_propose_prints_a_recipe_for_check_and_its_doubts_apart(tmp_path):
    folder = Folder(tmp_path, {"a.csv": rows("id,sam,bot,other", "q{i},{h},{j},{h}")})
    status, recipe, doubts = folder.run("propose", "--judge bot")
    assert (status, "“sam”" in doubts, "“bot”" in doubts) == (0, True, False)
    (tmp_path / "r.json").write_text(recipe)
    assert counts(folder.answer("--choices r.json")) == [TRUE]
    assert folder.run("propose", "--choices r.json") == (0, recipe, "")


@pytest.mark.parametrize(
    ("name", "read", "right"),
    [
        ("nq301.csv", Folder.pasted, [[[679, 137], [89, 582]], [[667, 149], [93, 581]]]),
        (
            "xstest.csv",
            lambda folder: folder.answer(
                "--id prompt_id --system system --pass complied --fail refused"
            ),
            [[[1037, 43], [348, 811]]],
        ),
    ],
    ids=["nq301", "xstest"],
)
def test_public_files_give_their_known_counts(name, read, right, tmp_path):
    assert counts(read(Folder(tmp_path, {name: shared(f"data/{name}").read_bytes()}))) == right
