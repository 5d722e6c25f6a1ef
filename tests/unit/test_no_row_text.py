"""With the rows' text left out, no report has a marker that was planted in the rows' cells."""

import csv
import io
import json
import pickle
import re
from random import Random

import pytest

from judgewise.base.jobs import finish
from judgewise.base.json_ready import json_ready
from judgewise.calls.report import printed
from judgewise.cli import main
from unit.ratings.checking import Page, check
from unit.read.samples import answers, openai_line, task

MARKER = re.compile("zqx|秘密", re.IGNORECASE)
SHAPES = ("Zqx{}", "zqx {}", "Is “zqx {}” right for Jane?", "秘密{}", "zqx{}@example.com")
SIDES = {"human": ["human"], "judge": ["judge"]}
VERDICTS = ("pass", "fail")


def as_csv(rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


def on_the_page(page):
    """The CSV, and the answer from which the page draws the HTML report."""
    answer = json_ready(finish(printed(page.inputs, row_text=False)))
    return [page.call("export", "disagreements", False), json.dumps(answer, ensure_ascii=False)]


def require_no_marker(*files, **options):
    """Returns the JSON report without the rows' text, once the full one is known to have some."""
    report = check(*files, **options)
    page = Page(files[0], *((None, file) for file in files[1:]), choices=options)
    assert MARKER.search(json.dumps(report.to_dict(), ensure_ascii=False))
    document = json.loads(report.to_json(row_text=False))
    written = [report.to_text(row_text=False), report.to_markdown(row_text=False)]
    for text in [*written, json.dumps(document, ensure_ascii=False), *on_the_page(page)]:
        assert [line[:300] for line in text.splitlines() if MARKER.search(line)] == []
    assert numbers(document) == numbers(report.to_dict())
    return document


def numbers(value):
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return [number for item in items for number in numbers(item)]
    return [value] if isinstance(value, int | float) else []


def rows_of(shape, size=40):
    """The judge is right but for every seventh row."""
    return [
        {"id": shape.format(n), "human": VERDICTS[n % 2], "judge": VERDICTS[(n + (n % 7 == 0)) % 2]}
        for n in range(size)
    ]


@pytest.mark.parametrize("seed", range(15))
def test_a_marker_in_every_cell_that_is_no_known_label_is_in_no_report(seed):
    draw = Random(seed)
    labels = (VERDICTS, ("red", "green", "blue"), tuple("12345"))[seed % 3]
    of_systems = seed % 6 == 0

    def marked(number):
        return SHAPES[seed % len(SHAPES)].format(number)

    def rating(label, remark):
        odd = draw.choices([None, "", f"[ERROR] {remark}", remark], [40, 1, 1, 1])[0]
        return label if odd is None else odd

    rows = []
    for n in range(90):
        label, topic = draw.choice(labels), draw.randrange(3)
        verdict = draw.choice(labels) if draw.random() < (0.9 if topic == 0 else 0.05) else label
        rows.append(
            {
                "id": marked(n),
                "model": marked(n % 2),
                "topic": marked(topic),
                "question": f"{marked(topic)} zqx{'abc'[topic]} {marked(n)}",
                "human": rating(label, marked(100 + n % 3)),
                "judge": rating(verdict, marked(200 + n % 3)),
                "judge_reason": marked(n),
            }
        )
    options = {**SIDES, "id": "id", "by": "topic", "patterns": True, "sample": "random"}
    options |= {"cluster": False, "as_is": ["off-scale-value"]}
    options |= {"system": "model", "no_worse_than": 0.01} if of_systems else {}
    require_no_marker(as_csv(rows), **options)


@pytest.mark.parametrize("shape", SHAPES)
def test_ids_whose_ratings_conflict_in_a_long_table(shape):
    lines = [
        {"item": row["id"], "rater": side, "label": row[side]}
        for row in rows_of(shape)
        for side in SIDES
    ]
    lines.append({**lines[0], "label": "fail"})
    document = require_no_marker(as_csv(lines), id="item", rater="rater", label="label")
    assert "conflicting-ratings" in [note["code"] for note in document["reading"]["notes"]]


@pytest.mark.parametrize("shape", SHAPES)
def test_ids_that_only_one_file_has(shape):
    rows = rows_of(shape)
    labels = as_csv([{"id": row["id"], "human": row["human"]} for row in rows[:-2]])
    verdicts = as_csv([{"id": row["id"], "judge": row["judge"]} for row in rows[2:]])
    notes = require_no_marker(labels, verdicts, id="id", sample="random")["reading"]["notes"]
    assert "Ids that are missing from file 2 (2): “…” and “…”." in [n["text"] for n in notes]


@pytest.mark.parametrize(
    "failure",
    [
        openai_line("q0", {"error": {"message": "Cannot answer: zqx"}}, status=400),
        openai_line("q0", {"choices": [{"message": {"content": None, "refusal": "Not zqx."}}]}),
    ],
)
def test_a_batchs_errors_and_refusals(failure):
    rows = rows_of("q{}")
    replies = [
        openai_line(row["id"], {"choices": [{"message": {"content": row["judge"]}}]})
        for row in rows[1:]
    ]
    labels = as_csv([{"id": row["id"], "human": row["human"]} for row in rows])
    require_no_marker(labels, "\n".join(map(json.dumps, [failure, *replies])).encode())


@pytest.mark.parametrize("value", ["Zqx", "秘密", "what is my zqx code"])
def test_a_patterns_value(value):
    rows = [
        {
            "topic": value if n < 30 else "other",
            "human": VERDICTS[n % 2],
            "judge": VERDICTS[n % 2 * (n >= 30)],
        }
        for n in range(120)
    ]
    document = require_no_marker(as_csv(rows), patterns=True, cluster=False)
    assert [found["value"] for found in document["judges"][0]["patterns"]] == [None]


def test_a_remark_in_a_labels_cell():
    rows = rows_of("q{}")
    rows[7]["human"] = "Ask Zqx about her diagnosis"
    assert require_no_marker(as_csv(rows))["judges"][0]["labels"] == ["pass", "fail", "label 1"]


def test_the_conditions_in_a_judges_replies():
    def conditions(verdict):
        return json.dumps([{"condition": "It names Zqx", "verdict": verdict}])

    rows = [
        {
            **row,
            "judge": f'{{"conditions": {conditions(row["judge"])}, "verdict": "{row["judge"]}"}}',
        }
        for row in rows_of("q{}")
    ]
    report = check(as_csv(rows), **SIDES)
    assert "“It names Zqx” lies behind" in report.to_text()
    assert "“Condition 1” lies behind" in report.to_text(row_text=False)


def test_the_value_by_which_rows_were_kept():
    rows = [{**row, "customer": ("Zqx", "Other")[n < 5]} for n, row in enumerate(rows_of("q{}"))]
    require_no_marker(as_csv(rows), where={"customer": ["Zqx"]})


def two_systems(*names):
    return as_csv([{**row, "model": name} for name in names for row in rows_of("q{}")])


def test_systems_are_numbered_in_a_report_and_in_a_gates_message(tmp_path, capsys):
    rows = two_systems("Tell Zqx no", "Zqx")
    options = {"system": "model", "as_is": ["labels-alike"]}
    systems = require_no_marker(rows, **options)["judges"][0]["systems"]
    assert [system["name"] for system in systems] == ["System 1", "System 2"]
    (path := tmp_path / "rows.csv").write_bytes(b"\n".join(rows.splitlines()[:45]))
    flags = ["--system", "model", "--no-worse-than", "0.01", "--no-row-text"]
    assert main(["check", str(path), *flags]) == 1
    assert "“System 2” cannot be compared with “System 1”" in capsys.readouterr().err


def test_serial_numbers_and_the_labels_that_both_sides_use_stay():
    assert "“v2” and “old”" in check(two_systems("old", "v2"), system="model").to_text(
        row_text=False
    )
    rows = "id,human,judge / t1,red,red / t2,red,blue / t3,blue,blue / t4,blue,red / t5,red,"
    text = check(rows).to_text(row_text=False)
    assert "“red” taken for “blue”" in text
    assert "no verdict: id t5." in text


def test_a_pickled_report_still_leaves_the_text_out():
    rows = rows_of("Zqx{}")
    rows = [{**row, "topic": "Zqx"} for row in rows]
    rows[3]["judge"] = ""
    report = pickle.loads(pickle.dumps(check(as_csv(rows), by="topic")))
    assert '"name": "Group 1"' in report.to_json(row_text=False)
    assert "id Zqx3" in report.to_json()
    assert "no verdict: row 5." in report.to_json(row_text=False)


def test_the_id_of_a_task_with_a_cancelled_annotation():
    annotations = [answers(1, tone="pass"), {"was_cancelled": True}]
    (only,) = task(annotations, [answers(tone="pass")])
    document = require_no_marker(json.dumps([only | {"id": "zqx Jane"}]).encode())
    assert "cancelled-annotations" in [note["code"] for note in document["reading"]["notes"]]
