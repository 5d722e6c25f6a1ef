"""Versions where there are several judges or criteria, and what reruns and gaps may be called."""

import json

from judgewise.base.jobs import finish
from judgewise.calls import improve, rows
from unit.improve.made_up import labelled, mended, results, verdicts, weak, written
from unit.ratings.checking import Page

ROWS = results()
# `weak` passes the 40 failures about a refund, and `mended` differs from it in those alone.
FIXED = sum(weak(row) != mended(row) for row in ROWS)
CAUGHT = sum(weak(row) == row["human"] == "fail" for row in ROWS)


def lenient(_):
    return "pass"


def human(row):
    return row["human"]


def file(**columns):
    lines = ([row["id"], *(say(row) for say in columns.values())] for row in ROWS)
    return written(["id", *columns], lines).encode()


def two_judges():
    return Page(file(human=human, gpt4=lenient, claude=weak))


def two_criteria():
    return Page(file(human_tone=human, judge_tone=lenient, human_facts=human, judge_facts=weak))


def ids(page):
    return [rater["id"] for rater in page.confirm()["raters"] if rater["side"] == "judge"]


def add(page, text, **said):
    page.add("judge", text)
    page.inputs["choices"]["sources"][-1] |= said
    return page


def shown(page, judge):
    """The sections that Improve shows for a judge, by their titles."""
    overview = page.call("report")["answer"]["overview"]
    return {made["title"]: made for made in overview if judge in made.get("judges", ())}


def column(made, name):
    table = made["charts"][0]
    return [line[table["head"].index(name)] for line in table["rows"]]


def names(page, judge):
    return [version["name"] for version in finish(improve.state(page.inputs, judge))["versions"]]


def mark_rerun(page, place):
    key = ids(page)[place]
    next(rater for rater in page.inputs["choices"]["raters"] if rater["id"] == key)["rerun"] = True


def lock(page, scored):
    made = finish(improve.propose(page.inputs, [], 0.5, 1))["lock"]
    page.inputs["edits"]["split"] = made | {"scored": [ids(page)[at] for at in scored]}
    return set(made["test"])


def test_a_run_follows_the_judge_that_its_column_names_whichever_was_on_the_screen():
    page = two_judges()
    add(page, file(claude=mended), version_of=ids(page)[0])
    assert column(shown(page, 2)["Versions: claude"], "Fixed") == ["", str(FIXED)]
    assert names(page, 2) == ["claude, version 1", "claude, version 2"]
    assert names(page, 0) == ["gpt4"]
    assert [*shown(page, 0)] == ["From gpt4 to claude, version 2: better"]
    answer = page.call("report")["answer"]
    assert answer["first_shown"] == 2
    assert answer["overview"][0]["charts"][0]["opens"] == [[2], [0]]


def test_a_run_with_a_plain_name_follows_the_judge_on_the_screen():
    page = two_judges()
    gpt4, claude = ids(page)
    add(page, file(judge=mended), version_of=claude)
    add(page, file(judge=weak), version_of=gpt4)
    assert names(page, 3) == ["gpt4, version 1", "gpt4, version 2"]
    assert names(page, 1) == ["claude, version 1", "claude, version 2"]


def test_a_run_that_could_follow_either_judge_is_asked_about():
    page = add(two_judges(), file(judge=mended))
    assert [doubt.code for doubt in page.call("read")["doubts"]] == ["versions"]
    claude = ids(page)[1]
    page.inputs["choices"]["raters"][-1]["version_of"] = claude
    assert names(page, 2) == ["claude, version 1", "claude, version 2"]


def test_a_file_of_both_judges_gives_each_its_next_version():
    page = add(two_judges(), file(claude=mended, gpt4=weak))
    assert column(shown(page, 0)["Versions: gpt4"], "Fixed") == ["", str(CAUGHT)]
    assert column(shown(page, 1)["Versions: claude"], "Fixed") == ["", str(FIXED)]


def test_versions_outlast_the_arrival_of_another_judge():
    page = Page(labelled(ROWS).encode(), ("judge", verdicts(ROWS, mended).encode()))
    add(page, file(claude=lenient), adds="judge")
    assert column(shown(page, 1)["Versions: judge"], "Fixed") == ["", str(FIXED)]


def test_each_criterion_has_its_own_versions_reruns_and_test_result():
    page = add(two_criteria(), file(judge_tone=weak, judge_facts=mended))
    add(page, file(judge=weak), version_of=ids(page)[1])
    assert column(shown(page, 0)["Versions: tone"], "Fixed") == ["", str(CAUGHT)]
    assert column(shown(page, 4)["Versions: facts"], "Broken") == ["", "0", str(FIXED)]

    mark_rerun(page, 4)
    (flips,) = shown(page, 4)["Reruns: facts"]["lists"]
    expected = [at for at, row in enumerate(ROWS) if weak(row) != mended(row)]
    assert finish(rows.find(page.inputs, flips["query"], {})) == expected
    assert [*shown(page, 0)] == ["Versions: tone"]

    test_rows = lock(page, [1, 3])
    tone, facts = (finish(improve.state(page.inputs, at))["locked"] for at in (0, 4))
    assert (tone["result"], len(tone["unscored"])) == (None, 2)
    assert "No version has been scored" in tone["text"]
    fixed = sum(ROWS[at]["id"] in test_rows for at in expected)
    assert column(facts["result"], "Fixed") == ["", str(fixed)]


def test_a_rerun_is_never_called_worse():
    page = Page(labelled(ROWS, lenient).encode())
    for judge in (mended, weak):
        add(page, verdicts(ROWS, judge).encode())
    mark_rerun(page, 2)
    made = shown(page, 2)["Versions"]
    assert column(made, "Against the last") == ["", "better", "a rerun"]
    assert made["lead"] == (
        f"“3.csv” is “2.csv” run again, with nothing changed: it fixed 0 rows and broke {FIXED}."
    )


def without(page, file):
    """As the page removes a file."""
    choices = page.confirm()
    gone = choices["sources"].pop(file)["ref"]
    choices["raters"] = [rater for rater in choices["raters"] if rater["source"] != gone]
    for number, entry in enumerate(choices["sources"], 1):
        entry["file"] = number
    del page.inputs["sources"][file]


def test_removing_one_of_two_runs_leaves_an_answer():
    page = Page(labelled(ROWS).encode(), ("judge", verdicts(ROWS, mended).encode()))
    page.confirm()["runs"] = True
    assert "runs" in page.confirm()
    without(page, 1)
    assert "runs" not in page.confirm()
    assert len(page.call("report")["answer"]["judges"]) == 1


def test_a_rerun_of_a_removed_version_is_no_rerun_of_the_one_before():
    added = [("judge", verdicts(ROWS, mended).encode())] * 2
    page = Page(labelled(ROWS).encode(), *added)
    mark_rerun(page, 2)
    without(page, 1)
    assert column(shown(page, 1)["Versions"], "Against the last") == ["", "better"]


def test_a_version_with_no_verdict_on_a_test_row_is_untested_and_not_accused():
    page = Page(labelled(ROWS).encode())
    test_rows = lock(page, [0])
    add(page, verdicts([row for row in ROWS if row["id"] not in test_rows], mended).encode())
    page.inputs["edits"]["split"]["scored"] = ids(page)
    lead = finish(improve.state(page.inputs, 1))["locked"]["result"]["lead"]
    assert lead.startswith("“2.csv” has no verdict on a labelled test row")
    assert "memorised" not in lead


def test_the_json_has_each_versions_name_and_the_test_figures_that_were_asked_for():
    page = Page(labelled(ROWS, lenient).encode())
    for judge in (weak, mended):
        add(page, verdicts(ROWS, judge).encode())
    page.confirm()["sources"][2]["name"] = "Mended"
    test_rows = lock(page, [1, 2])
    report = json.loads(page.call("export", "json", False))
    assert [judge["version"] for judge in report["judges"]] == ["1.csv", "2.csv", "Mended"]
    assert "test" not in report["judges"][0]
    locked = [row for row in ROWS if row["id"] in test_rows]
    failures = [row for row in locked if row["human"] == "fail"]
    caught = sum(mended(row) == "fail" for row in failures) / len(failures)
    assert report["judges"][2]["test"]["failures_caught"] == caught
    (step,) = report["test_comparisons"]
    assert (step["fixed"], step["broken"]) == (sum(weak(r) != mended(r) for r in locked), 0)


def test_tokens_a_row_stand_beside_the_kappa_of_each_version_that_has_them():
    def line(at, row):
        usage = {"prompt_tokens": 1000 + 100 * (at % 2), "completion_tokens": 200}
        choice = {"message": {"content": f"Verdict: {mended(row)}"}, "finish_reason": "stop"}
        body = {"model": "small", "choices": [choice], "usage": usage}
        return json.dumps({"custom_id": row["id"], "response": {"status_code": 200, "body": body}})

    batch = "\n".join(line(at, row) for at, row in enumerate(ROWS))
    page = add(Page(labelled(ROWS).encode()), batch.encode())
    table = shown(page, 1)["Versions"]["charts"][0]
    assert table["head"].index("Tokens a row") == table["head"].index("Kappa") + 1
    assert column(shown(page, 1)["Versions"], "Tokens a row") == ["", "1,250"]
