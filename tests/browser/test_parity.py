"""The built page and the command give one report: floats within 1e-9, and all else exactly."""

import base64
import json
import shlex

import pytest
from playwright.sync_api import expect

import judgewise
from browser.everyone import assert_fit, unfold
from browser.using import (
    FOUR_ROWS,
    button,
    downloaded,
    mark_first_disagreement,
    open_file,
    results,
)
from judgewise.cli import main
from shared_files import ROOT, shared
from unit.public_figures import CASES, misses
from unit.read.export_readings import NOTHING_TO_COMPARE, READINGS
from unit.read.parquet_files import COUNTS, made_up

EXAMPLES = {
    "Load the support bot example": ("support-bot.csv", ""),
    "named labels": ("named-labels.csv", ""),
    "a scale": ("scale.csv", ""),
    "a score": ("score.csv", ""),
    "several judges": ("several-judges.csv", ""),
    "several people": ("several-people.csv", ""),
    "position bias": ("position-bias.csv", "--swapped judge_swapped"),
    "groups": ("groups.csv", "--by topic"),
}
# They take the same path as another case, and the unit tests hold their figures.
REPEATS = ("llmbar chatgpt", "llmbar falcon", "pandalm without garbage", "hanna coherence")
# Each with the flags that it is read with.
FIXTURES = {
    "one label": ("human,judge\npass,pass\npass,pass\n", ""),
    "no header": ("pass\tfail\tcafé\nFAIL\t**No.**\t\n✓\t👍\tx\n1,0\t0\t\n", ""),
    "gaps": ("human,judge\npass,NaN\nfail,fail\nNone,pass\npass,[ERROR] 1\npass,Wahr\n", ""),
    "gap words": ("human,judge\nNone,None\nNone,minor\nmajor,major\nSTRASSE,Straße\n", ""),
    "replies": (
        'human,judge\npass,"Yes, it is."\nfail,Verdict: fail\nfail,It is hard to say\n',
        "",
    ),
    "long": ("item,rater,label\na,human,pass\na,judge,pass\nb,human,fail\nb,judge,pass\n", ""),
    "words": (
        "human,judge\nlow,low\nlow,medium\nhigh,medium\nhigh,high\n",
        "--order low,medium,high",
    ),
    "unsure": ("human,judge,count\npass,pass,36\npass,fail,4\nfail,pass,1\nfail,fail,9\n", ""),
    **{
        sample: (
            "human,judge,count\npass,pass,28\npass,fail,6\nfail,pass,2\nfail,fail,24\n"
            ",pass,800\n,fail,90\n",
            f"--sample {sample}",
        )
        for sample in ("random", "by-human", "by-judge")
    },
    "many labels": (
        "human,judge\n"
        + "".join(f"kind {n % 12},kind {n % 12 * (n % 5 > 0)}\n" for n in range(90)),
        "",
    ),
}


@pytest.fixture
def command(capsys):
    def run(path, flags=""):
        assert main(["check", str(path), *shlex.split(flags), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def choices_for(flags):
    words = shlex.split(flags.replace("--no-cluster", ""))
    choices = {"cluster": False} if "--no-cluster" in flags else {}
    for flag, value in zip(words[::2], words[1::2], strict=True):
        key = flag.removeprefix("--")
        if key in ("human", "judge", "note"):
            choices.setdefault(key, []).append(value)
        elif key == "missing":
            choices["labels"] = {value: key}
        else:
            read = {"order": lambda text: text.split(","), "epsilon": float, "threshold": float}
            choices[key] = read.get(key, str)(value)
    return choices


def open_with(page, path, flags):
    """As a workspace file, which is how choices travel."""
    data = path.read_bytes()
    source = {"key": "k", "name": "f", "size": len(data), "base64": base64.b64encode(data).decode()}
    edits = {"labels": {}, "corrections": {}, "reviews": {}, "examples": {}, "skipped": []}
    workspace = {"judgewise": 1, "id": "w", "name": "w", "draft": None, "sources": [source]}
    workspace |= {"choices": choices_for(flags), "edits": edits, "labelling": None, "tools": {}}
    open_file(page, "w.json", json.dumps(workspace))


def page_report(page):
    expect(results(page)).to_have_attribute("aria-busy", "false")
    return json.loads(downloaded(page, "JSON"))


def nearly(value):
    if isinstance(value, dict):
        return {key: nearly(item) for key, item in value.items()}
    if isinstance(value, list):
        return [nearly(item) for item in value]
    return pytest.approx(value, abs=1e-9, rel=0) if isinstance(value, float) else value


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_gives_the_commands_report_and_is_fit_for_everyone(phone, command, name):
    file, flags = EXAMPLES[name]
    button(phone, name).click()
    assert page_report(phone) == nearly(command(ROOT / "js/examples" / file, flags))
    expect(results(phone)).to_contain_text("These rows are made up.")
    unfold(phone)
    assert_fit(phone)


@pytest.mark.parametrize("name", FIXTURES)
def test_each_fixture_gives_the_commands_report(page, command, tmp_path, name):
    text, flags = FIXTURES[name]
    path = tmp_path / "rows"
    path.write_text(text, encoding="utf-8")
    open_with(page, path, flags)
    assert page_report(page) == nearly(command(path, flags))


@pytest.mark.parametrize(
    "case", [c for c in CASES if c.name not in REPEATS], ids=lambda case: case.name
)
def test_public_labels_give_their_figures_in_the_page(page, command, case):
    path = shared(f"data/{case.file}")
    open_with(page, path, case.flags)
    report = page_report(page)
    assert misses(report, case.figures) == {}
    assert report == nearly(command(path, case.flags))


@pytest.mark.parametrize("name", READINGS)
def test_each_tools_export_gives_its_right_reading_in_the_page(page, command, name):
    path, right = shared(f"exports/{name}"), READINGS[name]
    open_file(page, "export", path.read_bytes())
    report = page_report(page)
    judge = report["judges"][0]
    assert (judge["compared"], judge["left_out"], judge["counts"]) == right[:3]
    assert report == nearly(command(path))


@pytest.mark.parametrize("name", ["promptfoo-thumbs.csv", "public/inspect-0.3.43.eval"])
def test_an_export_that_lacks_a_side_says_how_to_get_it(page, name):
    open_file(page, "export", shared(f"exports/{name}").read_bytes())
    expect(page.get_by_role("main")).to_contain_text(NOTHING_TO_COMPARE[name])
    expect(page.get_by_label("Add a file")).to_be_attached()
    expect(results(page)).to_have_count(0)


def test_parquet_gives_the_commands_reading_and_row_ids(page, tmp_path):
    """test_engine.py compares its every cell."""
    (path := tmp_path / "rows.parquet").write_bytes(made_up())
    report = judgewise.check(path)
    open_file(page, path.name, path.read_bytes())
    shown = page_report(page)
    assert (shown["reading"], shown["judges"][0]["counts"]) == (report.to_dict()["reading"], COUNTS)
    mark_first_disagreement(page)
    labels = downloaded(page, "My labels as CSV").decode()
    assert any(row["id"] in labels for row in report.disagreements())


@pytest.mark.parametrize("data", [made_up()[:-20], made_up(compression="brotli")], ids=len)
def test_parquet_that_the_page_cannot_decode_is_refused_with_a_way_out(page, data):
    open_file(page, "rows.parquet", data)
    expect(page.get_by_role("alert")).to_contain_text("save it again with Snappy")


def test_shift_jis_is_read_once_the_page_has_unpacked_charset_normalizer(page):
    lines = "".join(f"{line},回答を確認した\n" for line in FOUR_ROWS.splitlines()[1:])
    open_file(page, "labels.csv", f"human,judge,メモ\n{lines}".encode("cp932"))
    expect(results(page)).to_contain_text("3 of 4")
    expect(results(page)).to_contain_text("read as Shift-JIS")
