"""What a tool's format knows is declared by its reader, so that nothing need be guessed."""

import json

import pytest

from unit.ratings.checking import judge
from unit.read.loaded import Loaded


def test_a_weave_scorers_verdict_outranks_its_score():
    scores = {
        "polite": {"passed": True, "score": 0.9, "reason": "It says please."},
        "clear": 4,
        "size": {"words": 9, "lines": 1},
        "human_label": True,
    }
    table = Loaded([{"id": "a", "op_name": "predict_and_score", "output": {"scores": scores}}])
    assert table.named("judge") == ["output.scores.polite.passed", "output.scores.clear"]
    assert (table.named("reason"), table.named("id")) == (["output.scores.polite.reason"], ["id"])


@pytest.mark.parametrize(
    ("others", "judges"), [(["tone"], ["tone"]), (["user_score"], []), (["tone", "facts"], [])]
)
def test_the_only_score_beside_a_persons_is_the_judges(others, judges):
    scores = dict.fromkeys(["human", *others], 1)
    feedback = {f"feedback.{key}": 1 for key in scores}
    langsmith = Loaded([{"id": "a", "execution_time": 0.1, "error": None, **feedback}])
    assert langsmith.named("judge") == [f"feedback.{key}" for key in judges]
    trace = {"id": "a", "timestamp": "", "sessionId": "", "userId": "", "tags": []}
    assert Loaded([trace | scores]).named("judge") == judges


def test_batch_results_come_in_any_order():
    message = {"content": [{"type": "text", "text": "pass"}]}
    line = {"custom_id": "a", "result": {"type": "succeeded", "message": message}}
    assert Loaded([line]).table.unordered


def trace(at, *assessments):
    listed = [
        {
            "assessment_id": f"a{place}",
            "assessment_name": "grounded",
            "source": {"source_type": source, "source_id": source},
            "feedback": {"value": value},
            **more,
        }
        for place, (source, value, more) in enumerate(assessments)
    ]
    return {"trace_id": f"tr-{at}", "request": f"Question {at}", "assessments": listed}


def overridden(at):
    return trace(at, ("LLM_JUDGE", "yes", {"valid": False}), ("HUMAN", "no", {"overrides": "a0"}))


def test_a_verdict_that_a_person_overrode_in_mlflow_is_still_the_judges():
    agreed = ["yes"] * 44 + ["no"] * 12
    traces = [trace(at, ("LLM_JUDGE", v, {}), ("HUMAN", v, {})) for at, v in enumerate(agreed)]
    result = judge(json.dumps([*traces, *map(overridden, range(56, 62))]).encode())
    assert result.counts == [[44, 0], [6, 12]]
    assert result.kappa.value == pytest.approx(0.7395, abs=1e-4)


def test_overrides_alone_are_no_labels_and_a_judges_own_override_replaces_its_verdict():
    first = ("LLM_JUDGE", "yes", {"valid": False})
    again = trace(1, first, ("LLM_JUDGE", "no", {"overrides": "a0"}))
    table = Loaded([overridden(0), again])
    assert (table["grounded"], table.named("human")) == (["yes", "no"], [])
