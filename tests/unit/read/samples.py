"""Small made-up exports, in each tool's own shape."""


def promptfoo(*components, test=0, **fields):
    grading = {"pass": False, "componentResults": list(components)}
    result = {"testIdx": test, "promptIdx": 0, "success": False, "gradingResult": grading}
    return result | {"vars": {"id": "q1"}, "response": {"output": "Hello"}} | fields


def assertion(kind, passed, metric=None, **fields):
    return {"assertion": {"type": kind, "metric": metric}, "pass": passed, "score": 0.5} | fields


def inspect(*scores):
    samples = [{"id": at, "epoch": 1, "scores": each} for at, each in enumerate(scores)]
    return {"version": 2, "status": "success", "eval": {}, "samples": samples}


def deepeval(*metrics):
    case = {"name": "a", "metricsData": list(metrics), "additionalMetadata": {"human": "pass"}}
    return {"testRunData": {"conversationalTestCases": [case | {"turns": []}]}}


def answers(who=None, **choices):
    result = [{"from_name": name, "value": {"choices": [each]}} for name, each in choices.items()]
    return {"completed_by": who, "model_version": "v1", "result": result}


def task(annotations, predictions=()):
    return [{"id": 1, "data": {}, "annotations": annotations, "predictions": list(predictions)}]


def score(source, name, value, **fields):
    kind = "CATEGORICAL" if isinstance(value, str) else "NUMERIC"
    values = {"value": 0, "stringValue": value} if isinstance(value, str) else {"value": value}
    return {"traceId": "t", "source": source, "name": name, "dataType": kind} | values | fields


def chat(name, text, finish="stop", **fields):
    choice = {"message": {"content": text} | fields, "finish_reason": finish}
    return openai_line(name, {"model": "m", "choices": [choice]})


def response(name, text, kind="output_text", **fields):
    part = {"type": kind, "text" if kind == "output_text" else kind: text}
    thought = {"type": "reasoning", "content": [{"text": "Verdict: maybe"}]}
    output = [thought, {"type": "message", "content": [part]}]
    return openai_line(name, {"model": "m", "status": "completed", "output": output} | fields)


def openai_line(name, body, status=200):
    answer = {"status_code": status, "body": body}
    return {"id": "batch_req_1", "custom_id": name, "response": answer, "error": None}


def message(name, text, stop="end_turn", **fields):
    blocks = [{"type": "thinking", "thinking": "Verdict: maybe"}, {"type": "text", "text": text}]
    reply = {"model": "m", "content": blocks, "stop_reason": stop} | fields
    return {"custom_id": name, "result": {"type": "succeeded", "message": reply}}


def assessment(name, source, value, who="ann", **fields):
    given = {"assessment_name": name, "source": {"source_type": source, "source_id": who}}
    return given | {"feedback": {"value": value}} | fields


def trace(name, *assessments):
    return {"trace_id": name, "request": "Hello", "assessments": list(assessments)}


PROMPTFOO_CSV = (
    "q,[a] {{q}},Status,Score,Grader Reason,[b] {{q}},Status,Score,Grader Reason,human\n"
    "'=1+1,Two,PASS,1.00,Fine,Three,FAIL,0.00,Wrong sum,pass\n"
    "Why,Because,FAIL,0.00,No output,Timed out,ERROR,0.00,,fail\n"
)
PHOENIX_CSV = (
    "input,human_score,tone_execution_details,tone_score\n"
    "a,1,\"{'status': 'COMPLETED'}\",\"{'label': 'rude', 'score': 0.0, 'explanation': 'Curt'}\"\n"
    "b,0,\"{'status': 'FAILED', 'exceptions': ['Timeout']}\",\n"
)
MLFLOW_CSV = (
    "trace_id,trace,human/value,safety/value,safety/rationale,safety/error_message\n"
    "t1,{},yes,yes,Harmless,\nt2,{},no,,,Timeout\n"
)
LABEL_STUDIO_CSV = (
    "annotation_id,annotator,id,lead_time,question,tone,facts,judge_tone\n"
    '1,1,7,2.5,"Two\nlines",pass,pass,pass\n2,2,7,3.5,"Two\nlines",fail,fail,pass\n'
)
