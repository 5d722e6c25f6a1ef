"""Users' text stays text in a terminal, in Markdown and in a spreadsheet."""

import re
import shutil
import subprocess
import sys

import pytest

from judgewise.base.escaping import markdown_text, one_line, shell_line, spreadsheet_cell
from judgewise.cli import main
from unit.ratings.checking import Page, check


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("**a** _b_ `c` ~d~ $e$", r"\*\*a\*\* \_b\_ \`c\` \~d\~ \$e\$"),
        ("![x](y) | \\", r"!\[x\](y) \| \\"),
        ("<img src=x> &amp;", "&lt;img src=x&gt; &amp;amp;"),
        ("- a\n\n# b", r"\- a \# b"),
        ("1. first", r"1\. first"),
        ("@team #12", r"@&#8288;team \#&#8288;12"),
        (
            "https://a.test www.b.test :smile:",
            "https:&#8288;//a.test www&#8288;.b.test :&#8288;smile:",
        ),
        ("It costs 3.50, or (at most) 4.", "It costs 3.50, or (at most) 4."),
    ],
)
def test_markdown_has_no_markup_link_or_mention(text, written):
    assert markdown_text(text) == written


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "\t1", "\r1", "＝1"])
def test_a_formula_is_made_text(text):
    assert spreadsheet_cell(text) == f"'{text}"


@pytest.mark.parametrize("text", ["", "-1", "-0.5", "a=b", "é"])
def test_other_cells_are_unchanged(text):
    assert spreadsheet_cell(text) == text


def test_a_terminal_gets_no_control_character():
    assert one_line("a\x1b[2J\r\nb\x9b\u202e\ud800") == "a\ufffd[2J b\ufffd\ufffd\ufffd"


def test_no_cell_or_header_becomes_markup_or_a_command_in_a_report():
    odd = "<i>[a](b)|\x1b]0;t\x07 ##[error] " + "::error::x " * 12
    report = check(
        f"id,human,{odd},{odd}2 / {odd},pass,fail,{odd} / 2,<b>,<b>,{odd} / 3,fail,pass,b",
        judge=3,
        note=4,
        by=4,
    )
    markdown, text = report.to_markdown(), report.to_text()
    assert "&lt;i&gt;" in markdown
    assert not re.search(r"<|(?<!\\)\[|[\x00-\x09\x0b-\x1f]", markdown)
    assert "<i>" in text
    assert not re.search(r"^ *::|##\[|[\x00-\x09\x0b-\x1f]", text, re.MULTILINE)


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_the_shown_command_has_no_control_character_and_gives_the_same_words():
    words = ["plain", "it's \\n", "a\x1b[2J'\\b", "\x9b0m\u202e\nf"]
    line = shell_line(["printf", "%s\\0", *words])
    assert line.isprintable()
    assert subprocess.check_output(["bash", "-c", line]).decode().split("\0")[:-1] == words
    command = Page("human,judge\x1b]0;t\x07 / pass,pass / fail,pass").call("command")["line"]
    assert command.isprintable() and "\\x1b" in command


def test_csv_on_a_terminal_has_no_control_character(tmp_path, capsys, monkeypatch):
    (tmp_path / "in").write_text(
        '[{"id": "a\\u001b[2J\\u009b", "type": "CREATIVE_WORK", "scores": {"ETHICS": 7}}]'
    )
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert main(["verdict", str(tmp_path / "in"), "--csv"]) == 0
    assert "a\ufffd[2J\ufffd" in capsys.readouterr().out
