"""The README and the docs say what the code does."""

import dataclasses
import os
import re
import shlex
import subprocess
import sys
import textwrap

import pytest

from judgewise.cli import main
from judgewise.recipe.choices import Choices
from pack.commands import _parser
from shared_files import ROOT
from unit.report_parts import SCHEMA
from unit.test_released_surface import READING_CODES

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^( *)```(sh|python|yaml)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
BUILD = re.compile(r"^(?:\w+=\S+ )*python3 build\.py(.*)$", re.MULTILINE)
# These need a network or the checkout. test_packaging.py installs the package.
INSTALL = re.compile(r"^(?:(?:python3? -m )?pipx? install|git clone|cd judgewise\b).*$", re.M)
LINK = re.compile(r"\]\((?!https:)([\w./-]*)(?:#([\w-]+))?\)")
ALSO_WARNINGS = {"labels-alike", "off-scale-value"}
REFERENCE = (ROOT / "docs/command.md").read_text("utf-8")


def blocks(text, *languages):
    found = BLOCK.findall(text)
    return [
        (language, textwrap.dedent(code)) for _, language, code in found if language in languages
    ]


@pytest.fixture
def run(tmp_path):
    """Runs a program in one folder, empty at first, with `judgewise` on the PATH."""
    (tools := tmp_path / "bin").mkdir()
    (folder := tmp_path / "work").mkdir()
    for name, module in {"judgewise": "-m judgewise", "python": "", "python3": ""}.items():
        (tools / name).write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} {module} "$@"\n')
        (tools / name).chmod(0o755)
    path = f"{tools}{os.pathsep}{os.environ['PATH']}"
    settings = {**os.environ, "PATH": path, "PYTHONPATH": str(ROOT / "py")}

    def ran(*command, **more):
        return subprocess.run(
            command, cwd=folder, env=settings | more, input="", capture_output=True, text=True
        )

    return ran


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_example_runs(page, run):
    for language, code in blocks(page.read_text("utf-8"), "sh", "python"):
        if language == "sh":
            for arguments in BUILD.findall(code):
                _parser().parse_args(shlex.split(arguments, comments=True))
            done = run("sh", "-ec", INSTALL.sub("", BUILD.sub("", code)))
        else:
            done = run(sys.executable, "-c", code)
        assert done.returncode == 0, f"{code}\n{done.stderr}"


@pytest.mark.parametrize(("missed", "status"), [(1, 0), (60, 1)])
def test_the_workflow_step_fails_with_the_judge_and_writes_its_summary(run, missed, status):
    ((_, workflow),) = blocks(REFERENCE, "yaml")
    step = textwrap.dedent(workflow.rpartition("run: |\n")[2])
    counts = f"human,judge,count\npass,pass,200\nfail,fail,50\nfail,pass,{missed}\n"
    run("sh", "-c", 'mkdir evals; printf %s "$0" > evals/labels.csv', counts)
    assert run("bash", "-ec", step, GITHUB_STEP_SUMMARY="summary.md").returncode == status
    assert run("cat", "summary.md").stdout.startswith("## ")


def test_every_flag_choice_and_json_key_is_documented(capsys):
    with pytest.raises(SystemExit):
        main(["check", "--help"])
    flags = set(re.findall(r"^  (--[a-z-]+)", capsys.readouterr().out, re.MULTILINE))
    keys = {
        field.name for part in SCHEMA for field in dataclasses.fields(part) if field.name[0] != "_"
    }
    written = set(re.findall(r"`([a-z_-]+)", REFERENCE))
    assert {*flags, *keys, *Choices.__annotations__} - written == set()


def test_the_notes_page_lists_exactly_the_codes_that_the_checker_gives():
    paths = (ROOT / "py/judgewise").rglob("*.py")
    checker = [path for path in paths if "scoring" not in str(path.relative_to(ROOT))]
    source = "".join(path.read_text("utf-8") for path in checker)
    given = {*re.findall(r'(?:Note|Doubt|warning)\(\s*"([a-z0-9-]+)"', source), *READING_CODES}
    page = (ROOT / "docs/notes.md").read_text("utf-8")
    # A reader's question is listed by the flag that answers it.
    given = given - {*re.findall(r"--as-is ([a-z-]+)", page)} | ALSO_WARNINGS
    assert sorted(re.findall(r"^\| `([a-z0-9-]+)` \|", page, re.MULTILINE)) == sorted(given)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for file, anchor in LINK.findall(page.read_text("utf-8")):
        target = page.parent / (file or page.name)
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], file
