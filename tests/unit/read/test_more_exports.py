"""Files of many tools and providers that all hold the same 40 made-up rows."""

import pytest

import judgewise
from shared_files import shared
from unit.ratings.checking import check, notes, refusal

COUNTS = [[17, 4], [6, 10]]
BATCHES = [
    "openai-batch-chat",
    "openai-batch-responses",
    "anthropic-batch",
    "anthropic-batch-thinking",
]
# Each file's judges, found with no choices.
JUDGES = {
    "ragas.csv": ["context_recall"],
    "ragas-aspect-and-builtin.csv": ["names_a_day", "context_recall"],
    "ragas-aspect-and-plain.csv": ["names_a_day"],
    "ragas-harmfulness.csv": ["harmfulness"],
    "ragas-experiment.csv": ["score"],
    "phoenix.csv": ["correctness"],
    "phoenix-with-code-check.jsonl": ["correctness"],
    "phoenix-hallucination.csv": ["hallucination"],
    "phoenix-minimize.csv": ["evasive"],
    "phoenix-annotations.csv": ["correctness"],
    "mlflow.csv": ["names_a_day"],
    "mlflow-no-rationale.csv": ["names_a_day"],
    "mlflow-human-feedback.csv": ["names_a_day"],
    "mlflow-traces.csv": ["names_a_day"],
    "langsmith.csv": ["feedback.correctness"],
    "langsmith-correct-answer.csv": ["feedback.correct_answer", "feedback.concise"],
    "langsmith-judge-as-target.csv": ["outputs.verdict"],
    "langsmith-test-results.csv": ["feedback.correctness"],
    "langfuse-traces.csv": ["helpfulness"],
    "langfuse-events.csv": ["llm_judge"],
    "langfuse-api-v2.json": ["helpfulness"],
    "langfuse-api-v3.json": ["helpfulness"],
    "datasets.parquet": ["judge"],
    "weave-calls.jsonl": ["output.scores.names_a_day.passed"],
}
# Files of tools that have no reader, and the answers to what is asked about them.
ANSWERS = {
    "pydantic-evals.json": {"judge": "assertions.LLMJudge.value"},
    "braintrust-results.json": {"judge": "scores.Factuality"},
    "braintrust-events.json": {
        "human": "scores.Human review",
        "judge": "scores.Factuality",
        "id": "root_span_id",
    },
    "argilla-flat.json": {"human": "label.responses", "judge": "label.suggestion"},
    "argilla.json": {"human": "responses.label.0.value", "judge": "suggestions.label.value"},
    "openai-evals.json": {"judge": "results.names_a_day"},
    "opik-items.json": {"judge": "feedback_scores.names_a_day"},
    "opik-test-results.jsonl": {"judge": "score_results.names_a_day"},
    "datasets.csv": {"passes": ["0"], "fails": ["1"], "missing": ["-1"]},
}
REFUSED = {
    "langsmith-no-person.csv": "no human labels",
    "openai-batch-errors.jsonl": "error file",
    "otel-logs.jsonl": "OpenTelemetry",
}


def judges(*names, **options):
    return judgewise.check(*(shared(f"exports/more/{name}") for name in names), **options).judges


@pytest.mark.parametrize("name", JUDGES)
def test_a_known_tools_file_needs_no_choices(name):
    found = judges(name)
    assert [each.name for each in found] == JUDGES[name]
    for each in found:
        concise = each.name == "feedback.concise"
        assert (each.counts, each.left_out) == (([[16, 6], [13, 4]], 1) if concise else (COUNTS, 3))


@pytest.mark.parametrize("name", BATCHES)
def test_batch_results_need_only_the_labels(name):
    assert [(e.counts, e.left_out) for e in judges("labels.csv", f"{name}.jsonl")] == [(COUNTS, 3)]


@pytest.mark.parametrize("name", ANSWERS)
def test_another_tools_file_is_right_after_a_question(name):
    assert [(e.counts, e.left_out) for e in judges(name, **ANSWERS[name])] == [(COUNTS, 3)]


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_with_nothing_to_compare_says_why(name):
    with pytest.raises(judgewise.InputError, match=REFUSED[name]):
        judges(name)


def test_a_label_and_a_verdict_on_different_lines_of_one_id_make_one_row():
    lines = "trace,span,human,score / a,root,pass, / a,scorer,,0 / b,scorer,,0 / b,root,fail,"
    report = check(lines, id="trace", judge="score")
    assert report.judges[0].counts == [[0, 1], [0, 1]]
    assert "2 items (“a” and “b”) had several" in notes(report, "lines-gathered")


def test_lines_that_each_have_both_sides_stay_rows():
    assert check("trace,human,judge / a,1,1 / a,0,1 / b,,0", id="trace").reading.rows == 3


def test_telemetry_is_refused_by_name_in_one_line_or_many():
    for lines in (1, 2):
        assert "OpenTelemetry" in refusal(b'{"resourceLogs": [{"scopeLogs": []}]}\n' * lines)
