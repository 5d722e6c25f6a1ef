"""Marks are planted in all that is hidden, and looked for in the result of every call."""

import ast
import base64
import importlib
import inspect
import io
import json
import pkgutil
import re
import zipfile
from itertools import product
from random import Random

import pytest

import judgewise.calls
from judgewise.base.jobs import finish
from judgewise.base.json_ready import json_ready
from judgewise.calls import improve, prompt, systems
from judgewise.calls import rows as rows_calls
from judgewise.calls.workspace import analysed
from shared_files import ROOT
from unit.labelling.desk import JUDGED, Desk, fails_every, rows, text

TASKS, ITEMS = 16, 2
ROWS = range(TASKS * ITEMS)
LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEF"
DRAFT = {"task": "Help a customer", "conditions": ["It is right"], "examples": []}
# These hand a rater or a judge any row, and nothing of it but the ticked fields.
BLIND = {"label.queue", "label.row", "label.packet", "prompt.export", "systems.deal"}
# These are of other files than the workspace's, and answer with ids, counts and choices.
OF_OTHER_FILES = ("copies.", "check.arrival", "label.merge", "prompt.rated")


def calls_about_rows():
    for module in pkgutil.iter_modules(judgewise.calls.__path__):
        found = importlib.import_module(f"judgewise.calls.{module.name}")
        for name in getattr(found, "__all__", ()):
            call, title = getattr(found, name), f"{module.name}.{name}"
            is_ours = not title.startswith(OF_OTHER_FILES)
            if is_ours and "inputs" in inspect.signature(call).parameters:
                yield title, call


def question(n):
    return f"Where is the parcel of customer zq{n // ITEMS:02}q now?"


def answer(n):
    return f"The parcel zq{n // ITEMS:02}a{n % ITEMS} left the depot this morning."


def planted(seed):
    """A locked workspace, and its test tasks. A task's mark is zq and its number."""
    random = Random(seed)
    unknown = random.choice(["findings", "thinking", "raw_response", "理由", "summary"])

    def line(n):
        said = random.choice(["pass", "fail"])
        return (
            f"t{n // ITEMS},{('old', 'new')[n % 2]},{question(n)},{answer(n)},{said},"
            f"heldback for zq{n // ITEMS:02}r in so many {LETTERS[n]} words,"
            f"It reads well heldback zq{n // ITEMS:02}u and so on {n}"
        )

    head = f"task_id,model,question,answer,judge,judge_reason,{unknown}"
    choices = {"cluster": "task_id", "id": "id", "judge": ["judge"], "human": []}
    desk = Desk(rows(head, line, len(ROWS)), choices=choices | {"sample": "random"})
    test = set(random.sample(range(TASKS), TASKS // 2))
    for n in random.sample(ROWS, 26):
        mark = f"zq{n // ITEMS:02}"
        said = random.choice(["pass", "fail"])
        desk.label([n], lambda _, said=said: said, note=f"{mark}n noted", tags=[f"{mark}t"])
    review = {"judge": None, "mark": "judge-wrong"}
    desk.edits["reviews"] = [
        {"row": f"r{n}", "reason": f"zq{n // ITEMS:02}v", **review} for n in ROWS
    ]
    desk.edits["split"] = {"seed": 1, "share": 0.5, "input": "task_id", "seen": 0, "scored": []} | {
        side: [f"r{n}" for n in ROWS if (n // ITEMS in test) == (side == "test")]
        for side in ("test", "dev")
    }
    return desk, test


def arguments(title, test):
    """The values to try for each parameter. A call with a new one must add it here."""
    quoted = ITEMS * min(test)
    own = f"Judge this. For example:\n{question(quoted)}\n{answer(quoted)}\n{{{{question}}}}"
    example = {"id": f"r{quoted}", "text": answer(quoted), "verdict": "pass", "reason": ""}
    forms = {"check.export": ["json", "markdown", "disagreements", "labels"]}
    return {
        "judge": [0], "criterion": [""], "search": ["", "zq"], "size": [50_000], "most": [100],
        "skipped": [[]], "held": [[]], "key": [""],
        "seen": [[]], "share": [0.5], "seed": [1], "former": [None],
        "examples": [None], "old_files": [1], "source": [0], "row_text": [True], "model": ["m"],
        "text": ["Well?"], "kind": ["pass-fail"], "labels": [""], "adding": [False],
        "everyone": [True],
        "column": ["question", "answer"], "only": [{}, {"search": "parcel"}], "rows": [[*ROWS]],
        "row": [f"r{n}" for n in ROWS] if title == "label.row" else ROWS,
        "pool": ["random", "balanced"], "which": ["labelled", "unlabelled"],
        "query": [{"kind": "all", "judge": 0}, {"kind": "direction", "judge": 0}],
        "draft": [DRAFT | {"examples": [example]}], "prompts": [{"1.csv": own}],
        "verdict": ["pass", "fail"], "sent": [None],
        "form": forms.get(title, ["jsonl", "csv", "promptfoo"]),
    }  # fmt: skip


def as_text(result):
    if isinstance(result, dict) and "base64" in result:
        data = base64.b64decode(result["base64"])
        if not zipfile.is_zipfile(io.BytesIO(data)):
            return data.decode()
        folder = zipfile.ZipFile(io.BytesIO(data))
        return "".join(folder.read(name).decode() for name in folder.namelist())
    return json.dumps(result, default=json_ready)


def marked(shown, kinds="a-z"):
    return {int(task) for task in re.findall(rf"zq(\d\d)[{kinds}]", shown)}


@pytest.mark.parametrize("seed", range(2))
def test_no_call_shows_a_test_row_and_no_rater_sees_a_field_that_is_held_back(seed):
    desk, test = planted(seed)
    seen = set()
    for title, call in calls_about_rows():
        inputs, values = desk.inputs, arguments(title, test)
        if title == "systems.deal":
            inputs = inputs | {"choices": inputs["choices"] | {"system": "model"}}
        names = [name for name in inspect.signature(call).parameters if name != "inputs"]
        for given in product(*(values[name] for name in names)):
            shown = as_text(finish(call(inputs, *given)))
            seen |= marked(shown)
            if title in BLIND or title == "rows.example":
                assert "heldback" not in shown, title
                assert not marked(shown, "ntv"), title
            if title not in BLIND or title == "systems.deal":
                assert not marked(shown) & test, title
    assert seen == set(range(TASKS))


def test_a_test_row_is_dealt_alone_and_never_again_once_it_is_labelled():
    desk, test = planted(2)
    labelled = {label["row"] for label in desk.edits["labels"]}
    for n in ROWS:
        row = desk.ask("row", "", "random", f"r{n}")
        if n // ITEMS not in test:
            assert [one["outcome"] for one in row["siblings"]] == ["", ""]
            assert [one["text"] for one in row["siblings"] if one["is_this"]] == [answer(n)]
        else:
            assert row is None if f"r{n}" in labelled else "siblings" not in row


def test_only_one_module_reads_a_rows_cells():
    package = ROOT / "py/judgewise"
    readers = {
        path.relative_to(package).as_posix()
        for part in ("rows", "results", "present", "labelling", "prompt", "calls")
        for path in (package / part).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute)
        and re.search(r"rows\.(row|blocks|sample)$", ast.unparse(node))
    }
    # A file of labels is read as a table too.
    assert readers == {"rows/visibility.py", "labelling/labels_file.py"}


def with_ratings(extra=""):
    def line(n):
        return f"{extra and 'en,'}{text(n)},{fails_every(4, n)},{fails_every(3, n)}"

    return Desk(rows(f"{extra}question,answer,human,judge", line))


@pytest.mark.parametrize("extra", ["", "lang,"])
def test_a_row_that_a_prompt_quotes_is_neither_scored_nor_locked_nor_run(extra):
    desk = with_ratings(extra)
    own = "Judge it.\n" + "\n".join(text(n).replace(",", "\n  A: ") for n in range(10, 20))
    desk.edits["quotes"] = {"": {"prompts": [own]}}
    desk.inputs["fields"] = ["lang", "question", "answer"]
    assert finish(analysed(desk.inputs)).judges[0][1].counts.total == 30
    lock = finish(improve.propose(desk.inputs, [], 0.75, 1))["lock"]
    assert {f"r{n}" for n in range(10, 20)} <= {*lock["dev"]}
    draft = DRAFT | {"own": {"text": own, "chosen": {}, "add_reply_form": False}}
    assert finish(prompt.rows(desk.inputs, draft))["count"] == 30


def test_a_policy_that_every_row_holds_quotes_no_row():
    policy = "Refunds are given within thirty days of the day of delivery."
    desk = Desk(rows("context,answer,human,judge", lambda n: f"{policy},It left on day {n},1,1"))
    desk.edits["quotes"] = {"": {"prompts": [f"The policy: {policy}"]}}
    assert finish(analysed(desk.inputs)).edits["quotes"] == {"": {"quoted": []}}


def test_more_failures_come_mixed_with_passes_after_some_random_labels():
    desk = Desk(rows("question,answer,judge", lambda n: f"{text(n)},{fails_every(10, n)}", 500))

    def label_ten(pool, chosen):
        dealt = [int(row[1:]) for row in desk.queue(pool)["order"][:10]]
        desk.label(dealt, lambda _: "pass", chosen=chosen)
        return sum(n % 10 == 0 for n in dealt)

    for _ in range(4):
        label_ten("random", "random")
    assert [label_ten("balanced", "by-judge") for _ in range(4)] == [5] * 4


def two_systems(new_head):
    new = rows(f"{new_head},judge", lambda n: f"{text(n)} New,{n * 7},{fails_every(5, n)}")
    choices = {"system": "file", "stack": True, "id": "id", "human": []}
    desk = Desk(JUDGED, (None, new), choices=choices)
    desk.inputs["fields"] = ["question", "answer", "reply", "latency_ms"]
    return desk


def test_a_column_that_only_one_system_has_is_never_dealt():
    desk = two_systems("question,answer,latency_ms")
    dealt = [finish(systems.deal(desk.inputs, 0, [])), desk.queue()]
    assert all("depot" in str(one) and "latency_ms" not in str(one) for one in dealt)
    assert not any("siblings" in row for row in dealt[1]["rows"])


def test_outputs_under_two_names_are_refused():
    with pytest.raises(judgewise.InputError, match="one name"):
        finish(systems.deal(two_systems("question,reply,latency_ms").inputs, 0, []))


def test_the_items_that_a_star_made_are_siblings_though_they_are_no_cluster():
    def record(n):
        items = [
            {"criteria": f"It does step {at}", "human": n % 2, "judge": (n + at) % 3 % 2}
            for at in range(3)
        ]
        return json.dumps({"id": f"t{n}", "answer": f"Here is work number {n}", "items": items})

    choices = {"human": ["items.*.human"], "judge": ["items.*.judge"], "cluster": False}
    desk = Desk("\n".join(map(record, range(20))), choices=choices)
    (body,) = finish(rows_calls.bodies(desk.inputs, {"kind": "all", "judge": 0}, [4]))
    assert [(one["text"][-6:], one["is_this"], one["outcome"]) for one in body["siblings"]] == [
        ("step 0", False, "Both said worked"),
        ("step 1", True, "False alarm"),
        ("step 2", False, "False alarm"),
    ]


def test_a_rubrics_lock_keeps_each_output_on_one_side():
    def line(n):
        return f"o{n // 12},{n % 12},{fails_every(3, n)},{fails_every(4, n)}"

    desk = Desk(rows("output_id,requirement_id,human,judge", line, 240))
    lock = finish(improve.propose(desk.inputs, [], 0.5, 1))["lock"]
    test, dev = ({int(row[1:]) // 12 for row in lock[side]} for side in ("test", "dev"))
    assert (len(test), len(dev), test & dev) == (10, 10, set())
