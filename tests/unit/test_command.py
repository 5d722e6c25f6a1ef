"""`judgewise check`, in this process and as one of its own."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from judgewise.cli import main
from shared_files import ROOT, shared

COMMAND = [sys.executable, "-m", "judgewise", "check"]
SETTINGS = {**os.environ, "PYTHONPATH": str(ROOT / "py")}
ROWS = "human,judge,note\npass,pass,\nfail,pass,café 日本 \x1b[2J\nfail,fail,\n".encode()


def counted(*counts):
    pairs = ["pass,pass", "pass,fail", "fail,pass", "fail,fail"]
    return "\n".join(["human,judge,count", *map("{},{}".format, pairs, counts)])


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def ran(text, *flags):
        Path("labels.csv").write_text(text, "utf-8")
        try:
            status = main(["check", "labels.csv", *flags])
        except SystemExit as usage:
            status = usage.code
        return status, *capsys.readouterr()

    return ran


@pytest.mark.parametrize(
    ("counts", "flags", "cause"),
    [
        ((50, 50, 50, 50), "", ""),
        ((200, 1, 1, 100), "--require trust --sure 0.95", ""),
        ((200, 1, 1, 100), "--require trends", ""),
        # Kappa is 0.5.
        ((75, 25, 25, 75), "--require trends", ""),
        ((75, 25, 25, 75), "--require trust", "its verdict is trends"),
        ((50, 50, 50, 50), "--require trends", "its verdict is unreliable"),
        ((10, 0, 0, 10), "--require trends", "its verdict is too-few"),
        ((200, 0, 0, 9), "--require trust --sure 0.1", "10 failures, and has 9"),
        ((40, 3, 2, 12), "--require trust --sure 0.95", "chance of meeting the bar"),
    ],
)
def test_a_missed_bar_exits_with_one_and_still_reports(run, counts, flags, cause):
    status, out, err = run(counted(*counts), "--json", *flags.split())
    assert json.loads(out)["judges"][0]["compared"] == sum(counts)
    assert (status, bool(err)) == (bool(cause), bool(cause))
    assert cause in err


def test_every_judge_must_meet_the_bar(run):
    text = "human,judge1,judge2,count\npass,pass,pass,100\nfail,fail,pass,100\n"
    status, _, err = run(text, "--require", "trends")
    assert (status, "judge1" in err, "judge2" in err) == (1, False, True)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("absent.csv", "absent.csv cannot be read"),
        ("--judge nobody", "no column “nobody”"),
        ("--sure 0.9", "goes with --require trust"),
        ("--require trust --sure 90", "from 0 to 1"),
        ("--require trust --sure nan", "from 0 to 1"),
        ("--threshold high", "takes a number"),
        ("--failure-rate 5", "above 0 and below 1"),
        ("--unlabelled 5", "two counts"),
        ("--order a,A", "twice"),
        ("--json --markdown", "not allowed"),
        ("--choices labels.csv", "is not JSON"),
    ],
)
def test_a_call_that_cannot_be_used_exits_with_two(run, flags, cause):
    status, out, err = run(counted(1, 1, 1, 1), *flags.split())
    assert (status, out) == (2, "")
    assert cause in err


def test_a_bar_is_never_met_for_want_of_a_judge(run):
    assert run("human1,human2\npass,pass\nfail,fail\n", "--require", "trends")[0] == 2


def test_flags_override_the_choices_file(run):
    text = "a,b,c\nsafe,pass,fail\nunsafe,fail,fail\n"
    choices = {"human": ["a"], "judge": ["b"], "labels": {"safe": "pass", "unsafe": "fail"}}
    Path("choices.json").write_text(json.dumps(choices))

    def counts(*flags):
        out = run(text, "--choices", "choices.json", "--json", *flags)[1]
        return json.loads(out)["judges"][0]["counts"]

    assert counts() == [[1, 0], [0, 1]]
    assert counts("--judge", "c") == [[0, 1], [0, 1]]
    assert counts("--fail", "SAFE") == [[0, 0], [1, 1]]
    Path("choices.json").write_text('{"humans": ["a"]}')
    assert "no choice “humans”" in run(text, "--choices", "choices.json")[2]


@pytest.mark.parametrize("form", [[], ["--markdown"]])
def test_the_rows_text_can_be_held_back(run, form):
    assert "café" in run(ROWS.decode(), *form)[1]
    assert "café" not in run(ROWS.decode(), "--no-row-text", *form)[1]


def test_public_labels_give_their_known_figures(capsys):
    flags = ["--human", "human", "--judge", "gpt4", "--require", "trust"]
    assert main(["check", str(shared("data/nq301.csv")), *flags, "--json"]) == 0
    (judge,) = json.loads(capsys.readouterr().out)["judges"]
    assert (judge["compared"], judge["left_out"]) == (1487, 3)
    figures = [judge[key]["value"] for key in ("agreement", "kappa", "failures_caught")]
    assert figures == pytest.approx([0.848, 0.695, 0.867], abs=5e-4)


@pytest.mark.parametrize(("encoding", "shown"), [("utf-8", "café 日本"), ("ascii", "caf? ??")])
def test_standard_input_is_read_and_any_terminal_is_written_to(encoding, shown):
    settings = SETTINGS | {"PYTHONIOENCODING": encoding}
    done = subprocess.run([*COMMAND, "-"], input=ROWS, env=settings, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert shown in done.stdout.decode(encoding)
    assert b"\x1b" not in done.stdout


def test_a_closed_pipe_changes_nothing_about_the_status():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*COMMAND, "-"], input=ROWS, env=SETTINGS, stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_output_that_cannot_be_written_is_not_a_missed_bar(tmp_path):
    (tmp_path / "report").touch()
    with (tmp_path / "report").open("rb") as read_only:
        done = subprocess.run(
            [*COMMAND, "-"], input=ROWS, env=SETTINGS, stdout=read_only, stderr=subprocess.PIPE
        )
    assert done.returncode == 2
    assert done.stderr.startswith(b"judgewise: The output cannot be written")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a named pipe and signals")
def test_an_interrupt_ends_quietly(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    process = subprocess.Popen(
        [*COMMAND, pipe],
        env=SETTINGS,
        stderr=subprocess.PIPE,
        # A job in the background inherits a SIGINT that is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    # Opening returns once the command has opened the other end.
    with pipe.open("wb"):
        process.send_signal(signal.SIGINT)
    assert (process.communicate()[1], process.returncode) == (b"", 130)
