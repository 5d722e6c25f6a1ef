"""Stars, kept rows and the other flags that reshape, on the command and in `judgewise.check`."""

import json
import shlex

import pytest

import judgewise
from unit.propose.commanding import Folder, counts
from unit.ratings.checking import Page, check, judge, refusal

RIGHT = [[2, 1], [0, 1]]
# Two records, each with two rated things: the person's label, and the judge's.
RECORDS = [[("pass", "pass"), ("pass", "fail")], [("pass", "pass"), ("fail", "fail")]]
ROWS = "pass,pass / pass,fail / pass,pass / fail,fail"


def tasks(side):
    """A file a task, with requirements that were met or not."""
    return {
        f"{('people', 'agent')[side]}/{number}.json": {
            "name": f"task {number}",
            "is_training_needed": bool(number),
            "requirements": [
                {
                    "requirement_id": at,
                    "criteria": f"It does {at}",
                    "satisfied": own[side] == "pass",
                }
                for at, own in enumerate(record)
            ],
        }
        for number, record in enumerate([RECORDS[0][:1], RECORDS[0][1:] + RECORDS[1]])
    }


CASES = {
    "a star for the items of lists": (
        {"a.json": [{"h": [h for h, _ in own], "j": [j for _, j in own]} for own in RECORDS]},
        {"human": "h.*", "judge": "j[*]"},
    ),
    "a star for the objects in a list": (
        {"a.json": [{"claims": [{"h": h, "j": j} for h, j in own]} for own in RECORDS]},
        {"human": "claims.*.h", "judge": "claims.*.j"},
    ),
    "a star for each of two lists, one inside the other": (
        {"a.json": [{"tasks": [{"steps": [{"h": h, "j": j} for h, j in own]} for own in RECORDS]}]},
        {"human": "tasks.*.steps.*.h", "judge": "tasks[*].steps[*].j"},
    ),
    "a star for keys, in any order": (
        {
            "a.json": [
                {"h": {"x": a[0], "y": b[0]}, "j": {"y": b[1], "x": a[1]}} for a, b in RECORDS
            ]
        },
        {"human": "h.*", "judge": "j.*"},
    ),
    "a star for a part of a name": (
        {"a.csv": "x_h,y_h,y_j,x_j / pass,pass,fail,pass / pass,fail,fail,pass"},
        {"human": "*_h", "judge": "*_j"},
    ),
    "a star in two folders": (
        tasks(0) | tasks(1),
        {"human": "requirements.*.satisfied", "judge": "requirements.*.satisfied"},
    ),
    "rows kept by a value, in any letter case": (
        {"a.csv": f"human,judge,set / {ROWS.replace(' /', ',Test /')},test / fail,pass,dev"},
        {"where": ["set=test"]},
    ),
    "rows kept by either of two values, and by another column": (
        {
            "a.csv": "human,judge,n1,lang / pass,pass,1,en / pass,fail,2.0,en / pass,pass,1,en / "
            "fail,fail,2,en / fail,pass,3,en / fail,pass,1,de"
        },
        {"where": ["n1=1", "n1=2", "lang=en"]},
    ),
    "two keys": (
        {
            "h.csv": "a,b,human / 1,x,pass / 1,y,pass / 2,x,pass / 2,y,fail",
            "j.csv": "a,b,judge / 2,y,fail / 2,x,pass / 1,y,fail / 1,x,pass",
        },
        {"id": ["a", "b"]},
    ),
    "a header below another table": (
        {"a.csv": f"human,judge / fail,pass / a,b / {ROWS}"},
        {"header_row": 3, "human": "a", "judge": "b"},
    ),
    "an encoding": (
        {"a.csv": f"люди,судья / {ROWS}".replace(" / ", "\n").encode("cp1251")},
        {"encoding": "cp1251", "human": "люди", "judge": "судья"},
    ),
}


def both_ways(path, files, options):
    """The judges by the command's flags, which must be those by the function's options."""
    folder = Folder(path, files)
    listed = {name: to if isinstance(to, list) else [to] for name, to in options.items()}
    flags = [f"--{name.replace('_', '-')}={to}" for name, own in listed.items() for to in own]
    judges = folder.answer(shlex.join(flags))
    report = judgewise.check(*(path / name for name in folder.names), **options)
    assert json.loads(report.to_json())["judges"] == judges
    return judges


@pytest.mark.parametrize(("files", "options"), CASES.values(), ids=CASES)
def test_a_flag_and_its_option_give_the_right_counts(files, options, tmp_path):
    assert counts(both_ways(tmp_path, files, options)) == [RIGHT]


def test_two_folders_of_tasks_are_right_once_confirmed(tmp_path):
    assert counts(Folder(tmp_path, tasks(0) | tasks(1)).pasted()) == [RIGHT]


def test_a_long_tables_criteria_are_each_checked(tmp_path):
    text = (
        "id,what,human,judge / a,tone,pass,pass / a,facts,fail,pass / "
        "b,facts,pass,pass / b,tone,fail,fail"
    )
    judges = both_ways(tmp_path, {"a.csv": text}, {"criterion": "what"})
    assert {judge["criterion"]: judge["counts"] for judge in judges} == {
        "tone": [[1, 0], [0, 1]],
        "facts": [[1, 0], [1, 0]],
    }


@pytest.mark.parametrize(("written", "months"), [("%d/%m/%Y", 2), ("%m/%d/%Y", 3)])
def test_a_date_format_settles_which_number_is_the_month(written, months, tmp_path):
    days = ["01/02/2026", "03/02/2026", "04/05/2026"]
    lines = [f"{day},{row}" for day in days for row in ROWS.split(" / ")]
    options = {"system": "day", "period": "month", "date_format": written}
    (judge,) = both_ways(tmp_path, {"a.csv": " / ".join(["day,human,judge", *lines])}, options)
    assert len(judge["systems"]) == months


def test_rows_are_kept_by_a_dictionary_too():
    text = "human,judge,k / pass,pass,1 / fail,fail,2 / fail,pass,3"
    assert check(text, where={"k": [1, 2]}).judges[0].counts == [[1, 0], [0, 1]]


LISTS = b'{"h": [1, 0], "j": [1, 0], "set": 1}\n{"h": [1, 0, 1], "j": [1, 0]}\n'


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"human": "h.*", "judge": "j.*"}, "line 2 differ in length: “h.*” has 3 and “j.*” has 2"),
        ({"human": "x.*", "judge": "j.*"}, "no column “x.*”"),
        ({"human": "*_h_*", "judge": "j.*"}, "needs one *"),
        ({"human": "h.*.*", "judge": "j.*"}, "No row has anything at “h.*.*”"),
        ({"where": "h"}, "COLUMN=VALUE"),
        ({"where": "k=1", "human": "h.0"}, "no column “k”"),
        ({"where": "set=7", "human": "h.0"}, "no row where “set” is “7”"),
        ({"encoding": "klingon"}, "klingon"),
    ],
)
def test_reshaping_that_cannot_work_is_refused_with_its_place(options, cause):
    assert cause in refusal(LISTS, **options)


def offers_for(document):
    page = Page(json.dumps(document))
    return {o["title"]: o["patterns"] for o in page.call("read")["sources"][0]["each"]}


def test_an_inner_list_is_offered_with_what_stands_around_it():
    tasks = [
        {"topic": topic, "steps": [{"h": h, "j": j} for h, j in own]}
        for topic, own in zip("xy", RECORDS, strict=True)
    ]
    patterns = offers_for([{"tasks": tasks}])["item of tasks.*.steps"]
    assert patterns == ["tasks.*.steps.*.h", "tasks.*.steps.*.j", "tasks.*.topic"]
    chosen = {"human": patterns[0], "judge": patterns[1], "cluster": False}
    found = judge(json.dumps([{"tasks": tasks}]), where="tasks.*.topic=y", **chosen)
    assert found.compared == 2


def test_inner_lists_that_differ_in_length_are_refused_though_their_totals_agree():
    tasks = [{"h": [1, 0, 1], "j": [1, 0]}, {"h": [1, 0], "j": [1, 0, 1]}]
    options = {"human": "t.*.h.*", "judge": "t.*.j.*"}
    assert "differ in length" in refusal(json.dumps([{"t": tasks}]), **options)


def test_an_offer_keeps_a_rater_who_skipped_a_system():
    record = {"bot-x": 1, "bot-y": 2, "bot-z": 3, "ann-x": 1, "ann-y": 2, "ann-z": 2}
    offers = offers_for([record | {"bo-x": n, "bo-y": 2} for n in (1, 2, 3)])
    assert offers["of x, y, z"] == ["bot-*", "ann-*", "bo-*"]


def test_lists_of_remarks_beside_the_rows_do_not_stop_the_reading():
    rows = [{"human": h, "judge": j} for own in RECORDS for h, j in own]
    summary = {"strengths": ["short", "clear", "kind"], "weaknesses": ["late", "vague"]}
    assert judge(json.dumps({"rows": rows, "summary": summary})).compared == 4


def test_a_zero_for_no_answer_is_asked_about_once_for_all_criteria():
    lines = [f"{n % 4},{n % 3 + 1},{(n + 1) % 4},{n % 3 + 1}" for n in range(24)]
    text = "\n".join(["human_tone,judge_tone,human_facts,judge_facts", *lines])
    assert "0 in “human_tone” and “human_facts” 12 times" in refusal(text)
