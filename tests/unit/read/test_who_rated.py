"""What exports declare of who rated, on made-up files."""

import json

import pytest

from judgewise.base import limits
from judgewise.read.table import CONFLICT
from unit.ratings.checking import check, judge, notes, table
from unit.read import samples
from unit.read.loaded import Loaded, refusal, zipped
from unit.read.samples import answers, assessment, score, trace


def test_ragas_metrics_that_the_user_named_are_judges_and_plain_checks_are_not():
    header = "user_input,retrieved_contexts,response,polite,id_based_context_recall,label"
    read = Loaded(table(header, "q,[],a,1.0,0.0,1", "r,[],b,,1.0,0"))
    assert (read.named("judge"), read.named("other")) == (["polite"], ["id_based_context_recall"])
    assert read.roles["label"] is None


def test_a_plain_ragas_check_is_the_judge_where_there_is_no_other():
    read = Loaded("user_input,response,rouge_score(mode=f),human\nq,a,0.5,1")
    assert read.named("judge") == ["rouge_score(mode=f)"]


def test_phoenix_says_which_scores_are_a_persons_a_models_and_codes():
    kinds = {"mine": "human", "tone": "llm", "exact": "code"}
    row = {
        f"{name}_score": {"score": 1, "kind": kind, "direction": "maximize"}
        for name, kind in kinds.items()
    }
    read = Loaded([row, row])
    assert [read.roles[name] for name in kinds] == ["human", "judge", "other"]


def test_phoenix_annotations_give_one_row_a_span():
    read = Loaded(
        table(
            "span_id,user_id,annotation_name,annotator_kind,result.label,result.score",
            "s1,,tone,LLM,good,1 / s1,u1,tone,HUMAN,bad,0 / s1,,length,CODE,,7 / s2,,tone,LLM,,0",
        )
    )
    assert (read["tone"], read["tone by person u1"]) == (["good", "0"], ["bad", ""])
    assert read.named("judge") == ["tone"]


def test_a_phoenix_annotations_name_may_be_spelt_as_loosely_as_a_label():
    header = "span_id,annotation_name,annotator_kind,result.label"
    read = Loaded(table(header, "s1,tone,LLM,good / s2,TONE,LLM,bad / s2,Tone.,HUMAN,bad"))
    assert (read.named("judge"), read["tone"]) == (["tone"], ["good", "bad"])
    assert read["tone by person"] == ["", "bad"]


def test_phoenix_annotations_saved_without_their_spans_are_refused():
    assert "index" in refusal("annotation_name,annotator_kind,result.label\ntone,LLM,good")


def test_mlflow_keeps_a_person_and_a_judge_of_one_name_apart():
    crashed = assessment("tone", "CODE", None, feedback={"error": {"error_message": "Down"}})
    overruled = assessment("tone", "LLM_JUDGE", "no", valid=False)
    person = assessment("tone", "HUMAN", "no")
    read = Loaded(
        [
            trace("a", overruled, assessment("tone", "LLM_JUDGE", "yes"), person),
            trace("b", crashed, person, assessment("short", "CODE", True)),
        ]
    )
    assert (read["tone"], read["tone by person ann"]) == (["yes", "[ERROR] Down"], ["no", "no"])
    assert read.named("judge") == ["tone"]


def test_an_mlflow_column_that_was_edited_outranks_the_list():
    given = [assessment("fine", "HUMAN", True), assessment("tone", "CODE", True)]
    read = Loaded([trace("a", *given) | {"fine/value": False, "tone/value": True}])
    assert (read["fine"], read.named("human"), read.named("judge")) == (
        ["false"],
        ["fine"],
        ["tone"],
    )


def test_every_langsmith_feedback_is_an_evaluators_unless_it_is_named_for_people():
    keys = ["correct_answer", "expected_tool_called", "human", "ground_truth"]
    read = Loaded(table(f"example_id,{','.join(f'feedback.{key}' for key in keys)}", "e,1,0,1,1"))
    assert read.named("judge") == ["feedback.correct_answer", "feedback.expected_tool_called"]


@pytest.mark.parametrize(("last", "name"), [("False", "outputs.verdict"), ("True", "feedback.ok")])
def test_langsmith_feedback_that_only_compares_output_and_label_is_no_judge(last, name):
    rows = f"a,pass,pass,True / b,fail,fail,True / c,fail,pass,{last}"
    assert judge(table("example_id,outputs.verdict,reference.human,feedback.ok", rows)).name == name


def test_langfuse_api_scores_name_their_authors_by_id():
    people = [score("ANNOTATION", "tone", "pass", authorUserId=who) for who in ("u1", "u2")]
    assert Loaded(people).named("human") == ["tone by person u1", "tone by person u2"]


def test_langfuse_api_version_3_has_a_subject_and_typed_values():
    shared = {"name": "tone", "dataType": "CATEGORICAL"}
    whole, part = {"kind": "trace", "id": "t"}, {"kind": "observation", "id": "o", "traceId": "t"}
    read = Loaded(
        [
            shared | {"id": "1", "source": "ANNOTATION", "value": "good", "subject": whole},
            shared | {"id": "2", "source": "EVAL", "value": "bad", "subject": part},
        ]
    )
    assert (read["tone by person"], read["tone"]) == (["good"], ["bad"])


def test_langfuse_events_count_a_trace_once_unless_its_observations_were_scored_apart():
    read = Loaded(
        table(
            "id,traceId,Start Time,sessionId,userId,tags,parentObservationId,human,judge",
            "a2,a,1,,,[],a1,[1],[0] / a1,a,1,,,[],,[1],[0]",
            "b1,b,1,,,[],,[],[] / b2,b,1,,,[],b1,[1],[1] / b3,b,1,,,[],b1,[0],[1]",
        )
    )
    assert (read["id"], read["human"]) == (["a1", "b2", "b3"], ["1", "1", "0"])


def test_langfuses_own_fields_are_no_scores_however_they_are_spelt():
    read = Loaded(
        table(
            "ID,TRACEID,STARTTIME,SESSIONID,USERID,TAGS,TYPE,Latency Ms,HUMAN,JUDGE",
            "a1,a,1,,,[],SPAN,90,[1],[0] / a2,a,1,,,[],GENERATION,40,[1],[0]",
        )
    )
    assert (read["id"], read["HUMAN"]) == (["a1"], ["1"])


def test_a_label_studio_task_that_is_there_twice_counts_once():
    rows = [(1, "pass", "pass"), (2, "fail", "pass"), (2, "fail", "pass"), (3, "fail", "fail")]
    tasks = [
        {"id": name, "data": {"judge": verdict}, "annotations": [answers(1, ok=label)]}
        for name, label, verdict in rows
    ]
    report = check(json.dumps(tasks))
    (result,) = report.judges
    assert (result.counts, result.kappa.value) == ([[1, 0], [1, 1]], pytest.approx(0.4))
    assert "“2”" in notes(report, "repeated-ratings")


@pytest.mark.parametrize(
    ("repeats", "kept"),
    [
        (["[ERROR] busy", "pass"], "pass"),
        (["pass", "Verdict: yes"], "pass"),
        (["pass", "fail", "pass"], CONFLICT),
    ],
)
def test_an_export_settles_repeats_as_a_join_does(repeats, kept):
    assert Loaded([score("EVAL", "tone", each) for each in repeats])["tone"] == [kept]
    verdicts = table("id,judge", "b,fail", *(f"a,{each}" for each in repeats))
    assert judge("id,human / a,pass / b,fail", verdicts).compared == 1 + (kept != CONFLICT)


def inspect_log(count, **fields):
    files = {"header.json": '{"status": "success"}'}
    for sample in samples.inspect(*[{"qa": {"value": "C"}}] * count)["samples"]:
        files[f"samples/{sample['id']}_epoch_1.json"] = json.dumps(sample | fields)
    return zipped(files)


def test_an_inspect_log_past_the_unpacked_limit_is_read_a_sample_at_a_time(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 5_000)
    assert Loaded(inspect_log(20, events=["x" * 1_000]))["qa"] == ["pass"] * 20
    assert "read_eval_log_samples" in refusal(inspect_log(1, events=["x" * 6_000]))
    assert "read_eval_log_samples" in refusal(inspect_log(20, input="x" * 1_000))
    assert "unpacks to more" in refusal(zipped({"a.csv": "human,judge\n" + "1,1\n" * 2_000}))
