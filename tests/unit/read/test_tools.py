"""What the tools can write beyond their sample exports."""

import json
import struct
import sys
import zlib

import pytest

import judgewise
from unit.read import samples
from unit.read.loaded import Loaded, refusal, zipped
from unit.read.samples import answers, assertion, promptfoo, score, task

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd


def test_promptfoo_gives_each_model_judge_a_column_and_sets_plain_checks_aside():
    parts = [
        {"pass": False, "componentResults": []},
        assertion("contains", False),
        assertion("llm-rubric", True, "tone", reason="Kind"),
        assertion("llm-rubric", True),
        assertion("llm-rubric", False),
    ]
    table = Loaded([promptfoo(*parts)])
    assert table.named("judge") == ["tone", "llm-rubric", "llm-rubric 2"]
    assert (table["llm-rubric 2"], table.roles["contains"]) == (["fail"], "other")
    assert table.table.columns[table.names.index("tone reason")].explains == "tone"


def test_promptfoo_keeps_the_output_apart_from_a_variable_of_that_name():
    table = Loaded([promptfoo(vars={"id": "7", "output": "mine"})])
    assert (table["id"], table["output"], table["vars.output"]) == (["7"], ["Hello"], ["mine"])


def test_a_promptfoo_run_that_broke_is_a_crash_for_every_judge():
    broken = promptfoo(test=1, failureReason=2, error="No reply")
    table = Loaded([broken, promptfoo(assertion("g-eval", True))])
    assert table["g-eval"] == ["[ERROR] No reply", "pass"]


@pytest.mark.parametrize(
    ("reason", "verdict", "questions"),
    [
        ("The sum has an error.", "fail", []),
        ("TypeError: fetch failed", "[ERROR] TypeError: fetch failed", []),
        ("The server is overloaded", "fail", ["hidden-crashes"]),
    ],
)
def test_an_unmarked_promptfoo_fail_with_no_score_may_be_a_crash(reason, verdict, questions):
    table = Loaded([promptfoo(assertion("llm-rubric", False, score=0, reason=reason))])
    assert (table["llm-rubric"], table.questions) == ([verdict], questions)


def test_promptfoo_csv_gives_a_row_for_each_prompt():
    table = Loaded(samples.PROMPTFOO_CSV)
    assert table["Status"] == ["pass", "fail", "[ERROR] No output", "[ERROR] Timed out"]
    assert (table["testIdx"], table["q"][0]) == (["0", "0", "1", "1"], "=1+1")
    assert table["human"] == ["pass", "pass", "fail", "fail"]


def test_inspect_letters_are_spelled_out_and_old_crashes_are_no_fails():
    old_crash = {"value": "I", "explanation": "Grade not found in model output: x"}
    added = {"value": "C", "history": [{"value": "C", "provenance": {"author": "a"}}]}
    scores = [*({"value": letter} for letter in "CIPN"), old_crash, added]
    log = samples.inspect(*({"qa": each, "match": {"value": "C"}} for each in scores))
    table = Loaded(log)
    assert [cell[:7] for cell in table["qa"]] == [
        "pass",
        "fail",
        "partial",
        "no answ",
        "[ERROR]",
        "",
    ]
    assert table.named("judge") == ["qa"]


def test_an_inspect_score_with_parts_gives_a_judge_for_each():
    table = Loaded(samples.inspect({"qa": {"value": {"tone": "C", "facts": 0.5}}}))
    assert (table["qa.tone"], table["qa.facts"]) == (["pass"], ["0.5"])


def test_an_unfinished_inspect_log_with_an_entry_of_several_frames_is_read():
    sample = json.dumps(samples.inspect({"qa": {"value": "C"}})["samples"][0]).encode()
    packed = zstd.compress(sample[:20]) + zstd.compress(sample[20:])
    name = b"samples/0_epoch_1.json"
    sizes = struct.pack(
        "<HHHIIIHH", 93, 0, 0, zlib.crc32(sample), len(packed), len(sample), len(name), 0
    )
    entry = b"PK\3\4" + struct.pack("<HH", 63, 0) + sizes + name + packed
    listing = b"PK\1\2" + struct.pack("<HHH", 63, 63, 0) + sizes + bytes(14) + name
    start = b"_journal/start.json"
    listing += b"PK\1\2" + bytes(24) + struct.pack("<H", len(start)) + bytes(16) + start
    end = b"PK\5\6" + struct.pack("<HHHHIIH", 0, 0, 2, 2, len(listing), len(entry), 0)
    table = Loaded(entry + listing + end)
    assert table["qa"] == ["pass"]
    assert "unfinished-run" in table.notes


def test_an_export_with_no_rows_says_so():
    assert "holds no samples" in refusal(zipped({"header.json": "{}"}))


def test_deepeval_uses_success_where_there_is_one_and_else_the_score():
    low_is_good = {"name": "Bias", "success": True, "score": 0.1, "threshold": 0.5}
    table = Loaded(samples.deepeval(low_is_good, {"name": "Tone", "score": 0.7}))
    assert (table["Bias"], table["Tone"], table["human"]) == (["pass"], ["0.7"], ["pass"])


def test_label_studio_compares_only_the_criterion_that_the_judge_rated():
    people = [answers(who, tone="pass", facts="fail") for who in (1, {"email": "b@example.com"})]
    table = Loaded(task(people, [answers(tone="fail")]))
    assert table.named("human") == ["tone by person 1", "tone by person b@example.com"]
    assert (table.named("judge"), table.roles["facts by person 1"]) == (["v1"], "other")


def test_several_criteria_never_pass_for_several_people():
    both = answers(1, tone="pass", facts="fail")
    table = Loaded(task([both], [answers(overall="pass")]))
    assert table.named("human") == []
    assert "several-criteria" in table.notes


def test_an_annotation_begun_from_a_prediction_is_asked_about():
    table = Loaded(task([answers(1, tone="pass") | {"parent_prediction": 4}]))
    assert table.questions == ["saw-the-judge"]


def test_label_studio_csv_matches_a_criterion_to_a_judge_in_the_data():
    table = Loaded(samples.LABEL_STUDIO_CSV)
    assert table.named("human") == ["tone by person 1", "tone by person 2"]
    assert (table["question"], table["judge_tone"]) == (["Two\nlines"], ["pass"])


def test_a_raters_repeats_count_once_or_not_at_all():
    person = [score("ANNOTATION", "tone", "pass", authorUserName="a")] * 2
    table = Loaded([*person, score("EVAL", "tone", "pass"), score("EVAL", "tone", "fail")])
    assert (table["tone by person a"], table["tone"]) == (["pass"], ["[ERROR] conflicting ratings"])
    assert "conflicting-ratings" in table.notes


def test_an_export_whose_repeats_often_conflict_is_asked_about():
    said = ("pass", "fail")
    runs = [("ANNOTATION", 0), ("EVAL", 0), ("EVAL", 1)]
    scores = [
        score(source, "tone", said[(n + (again and n < 6)) % 2], traceId=f"t{n}")
        for n in range(40)
        for source, again in runs
    ]
    with pytest.raises(judgewise.InputError, match="several lines for 6 ids"):
        judgewise.check(scores)
    assert judgewise.check(scores[12:]).judges[0].compared == 34


def test_a_langfuse_api_score_is_nobodys_until_the_user_says():
    table = Loaded([score("API", "thumb", 1), score("EVAL", "tone", 0.5, observationId="o")])
    assert (table.roles["thumb (API)"], table["tone"]) == (None, ["0.5"])


def test_langfuse_observations_that_people_rated_are_items_of_their_own():
    rated = [
        score(source, "tone", value, observationId=value)
        for source in ("ANNOTATION", "EVAL")
        for value in ("pass", "fail")
    ]
    assert Loaded(rated)["tone"] == ["pass", "fail"]


def test_langfuse_traces_hold_their_scores_in_lists():
    text = 'id,timestamp,sessionId,userId,tags,human,judge\nt,1,,,[],[1],"[0,0]"\nu,2,,,[],[],[1]'
    table = Loaded(text)
    assert (table["human"], table["judge"]) == (["1", ""], ["0", "1"])


def test_phoenix_scores_are_unpacked():
    table = Loaded(samples.PHOENIX_CSV)
    assert (table["tone"], table["tone reason"]) == (["rude", "[ERROR] Timeout"], ["Curt", ""])
    assert (table.named("judge"), table.roles["human_score"]) == (["tone"], None)


def test_mlflow_errors_are_crashes():
    table = Loaded(samples.MLFLOW_CSV)
    assert (table["safety"], table["human"]) == (["yes", "[ERROR] Timeout"], ["yes", "no"])
    assert table.named("judge") == ["safety"]


def test_ragas_and_langsmith_metrics_are_judges_and_references_are_text():
    ragas = Loaded("user_input,response,reference,faithfulness,human\nq,yes,yes,1.0,pass")
    assert (ragas.named("judge"), ragas.roles["reference"]) == (["faithfulness"], "text")
    smith = Loaded("reference.answer,feedback.correct,feedback.human,example_id\nyes,1,0,e")
    assert list(smith.roles.values()) == ["text", "judge", None, "item"]


def test_an_export_is_recognised_after_its_columns_were_respelled_or_moved():
    table = Loaded("GRADER_REASON,STATUS,human\nNo output,FAIL,pass\nWrong,FAIL,fail")
    assert table["Status"] == ["[ERROR] No output", "fail"]
    assert len(Loaded(samples.LABEL_STUDIO_CSV.replace("annotation_id", "Annotation ID")).rows) == 1
