"""`judgewise run`, against a stand-in that misbehaves. The rows are made up."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
from collections import Counter
from pathlib import Path

import pytest

import judgewise
from judgewise.cli import main
from shared_files import ROOT
from unit.prompt.stand_in import completion
from unit.run.chat_server import DROP, Refusal, serving

KEY = "made-up-key-0123456789"
# Rows 0 to 5 fail, and 36 to 39 have no label. The stand-in fails rows 2 to 7.
LABELS = ["fail"] * 6 + ["pass"] * 30 + [""] * 4
ROWS = "id,human,answer,note\n" + "".join(
    f"r{n},{label},Reply number {n} to a customer.,A private remark {n}.\n"
    for n, label in enumerate(LABELS)
)


def number_in(prompt):
    return int(prompt.partition("number ")[2].split()[0])


def judge(prompt):
    return json.dumps({"verdict": "fail" if 2 <= number_in(prompt) <= 7 else "pass"})


def arguments(url, *more):
    named = ["--prompt", "prompt.md", "--model", "m", "--base-url", url, "--out", "out.jsonl"]
    return ["run", "rows.csv", *named, *more]


def replies():
    return [json.loads(line) for line in Path("out.jsonl").read_text().splitlines()]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    Path("rows.csv").write_text(ROWS)
    Path("prompt.md").write_text("Is it polite? {{answer}}")


def test_every_row_is_judged_and_check_reads_the_replies():
    with serving(judge) as server:
        assert main(arguments(server.url)) == 0
    sent = {f"Is it polite? Reply number {n} to a customer." for n in range(40)}
    assert (len(server.prompts), set(server.prompts), server.keys) == (40, sent, {f"Bearer {KEY}"})
    first = next(line for line in replies() if line["id"] == "r0")
    assert (first["reply"], first["model"]) == ('{"verdict": "pass"}', "m")
    assert (first["input_tokens"], first["output_tokens"]) == (43, 2)
    (found,) = judgewise.check("rows.csv", "out.jsonl").judges
    assert (found.failures_caught.value, found.agreement.value) == (4 / 6, 32 / 36)


def test_rows_with_no_id_and_no_labels_get_the_ids_that_check_gives_them():
    Path("rows.csv").write_text("".join(line.split(",", 1)[1] for line in ROWS.splitlines(True)))
    with serving(judge) as server:
        assert main(arguments(server.url)) == 0
        assert judgewise.check("rows.csv", "out.jsonl").judges[0].agreement.value == 32 / 36
        Path("rows.csv").write_text("id,answer\na,Reply number 2 here.\nb,Reply number 9 here.\n")
        Path("out.jsonl").unlink()
        assert main(arguments(server.url)) == 0
    assert sorted(line["id"] for line in replies()) == ["a", "b"]


def test_a_failed_refused_or_cut_reply_is_a_crash_and_only_those_are_sent_again():
    refused = completion("")
    refused["choices"][0]["message"]["refusal"] = "I cannot."
    bad = {
        10: completion("pass", "length"),
        11: refused,
        12: Refusal(500),
        13: Refusal(400),
        14: "",
    }
    with serving(lambda prompt: bad.get(number_in(prompt), judge(prompt))) as server:
        assert main(arguments(server.url)) == 1
        assert {line["id"] for line in replies() if "error" in line} == {f"r{n}" for n in bad}
        assert judgewise.check("rows.csv", "out.jsonl").judges[0].agreement.value == 27 / 31
        bad.clear(), server.prompts.clear()
        assert main(arguments(server.url)) == main(arguments(server.url)) == 0
    assert sorted(map(number_in, server.prompts)) == [10, 11, 12, 13, 14]
    assert judgewise.check("rows.csv", "out.jsonl").judges[0].agreement.value == 32 / 36


def test_a_rate_limit_a_dropped_connection_and_a_hang_are_tried_again():
    tries, over = Counter(), threading.Event()

    def answer(prompt):
        tries[n := number_in(prompt)] += 1
        if n == 2 and tries[n] == 1:
            over.wait()
        return {0: Refusal(429), 1: DROP}.get(n, judge(prompt)) if tries[n] == 1 else judge(prompt)

    with serving(answer) as server:
        assert main(arguments(server.url, "--timeout", "2")) == 0
        over.set()
    assert min(tries[0], tries[1], tries[2]) >= 2
    assert len(replies()) == 40


@pytest.mark.parametrize(
    ("refusal", "cause"),
    [
        (Refusal(401, f"Incorrect key: {KEY}"), "OPENAI_API_KEY"),
        (Refusal(404, "No such model."), "--model"),
        (Refusal(307, headers={"Location": "/elsewhere"}), "/elsewhere"),
    ],
)
def test_a_wrong_key_model_or_address_stops_at_once(refusal, cause, capsys):
    with serving(lambda _: refusal) as server:
        assert main(arguments(server.url, "--jobs", "1")) == 2
    said = capsys.readouterr().err
    assert (len(server.prompts), replies(), cause in said, KEY in said) == (1, [], True, False)


def test_an_address_where_nothing_answers_is_refused(capsys):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert main(arguments(f"http://127.0.0.1:{unused.getsockname()[1]}/v1")) == 2
    assert "--base-url" in capsys.readouterr().err


def test_twenty_failures_in_a_row_stop_the_run_and_the_key_is_written_nowhere(capsys):
    with serving(lambda _: Refusal(400, f"Bad request from {KEY}")) as server:
        assert main(arguments(server.url, "--jobs", "1")) == 2
    assert len(server.prompts) == 20
    assert KEY not in capsys.readouterr().err + Path("out.jsonl").read_text()


@pytest.mark.parametrize(
    ("prompt", "flags", "cause"),
    [
        ("{{answer}} {{human}}", [], "never sent"),
        ("Judge this.", ["--field", "answer", "--field", "2"], "never sent"),
        ("Judge this.", [], "--field"),
        ("{{result}}", [], "--field"),
        ("{anwser}", [], "“answer”"),
        ("{{answer}}", ["--field", "note"], "{{note}}"),
        (" ", [], "empty"),
        ("{{text}}", ["--fill", "text=human"], "never sent"),
        ("{{text}}", ["--fill", "txt=answer"], "no placeholder"),
    ],
)
def test_no_label_and_no_unnamed_field_is_sent(prompt, flags, cause, capsys):
    Path("prompt.md").write_text(prompt)
    with serving(judge) as server:
        assert main(arguments(server.url, *flags)) == 2
    assert cause in capsys.readouterr().err
    assert server.prompts == []


def test_a_dry_run_prints_one_request_and_sends_nothing(capsys):
    Path("prompt.md").write_text("Judge this.")
    with serving(judge) as server:
        assert main(arguments(server.url, "--dry-run", "--field", "answer")) == 0
    said = capsys.readouterr().out
    assert "40 rows" in said and "Reply number 0" in said and "private" not in said
    assert (server.prompts, Path("out.jsonl").exists()) == ([], False)


def test_braces_that_fill_does_not_name_stay_text(capsys):
    Path("prompt.md").write_text(r"Is \frac{a}{note} in {{text}}")
    assert main(arguments("http://127.0.0.1/v1", "--dry-run", "--fill", "text=answer")) == 0
    assert r"Is \frac{a}{note} in Reply number 0 to" in capsys.readouterr().out


def test_the_command_that_it_suggests_reads_the_labels_as_it_did(capsys):
    Path("rows.csv").write_text(ROWS.replace("id,human", "ticket,mine"))
    with serving(judge) as server:
        assert main(arguments(server.url, "--id", "ticket", "--human", "mine")) == 0
    assert main(capsys.readouterr().out.splitlines()[-1].split()[1:]) == 0
    assert "40 ids matched" in capsys.readouterr().out


def test_a_file_of_another_run_or_of_anything_else_is_left_alone(capsys):
    with serving(judge) as server:
        main(arguments(server.url))
        before = Path("out.jsonl").read_text()
        assert main(arguments(server.url, "--model", "other")) == 2
        assert main(arguments(server.url, "--out", "rows.csv")) == 2
        Path("rows.csv").write_text(ROWS.replace("customer", "colleague"))
        assert main(arguments(server.url)) == 2
        Path("rows.csv").write_text(ROWS)
        Path("prompt.md").write_text("Is it kind? {{answer}}")
        assert main(arguments(server.url)) == 2
    assert capsys.readouterr().err.count("Name another --out") == 4
    assert (Path("out.jsonl").read_text(), Path("rows.csv").read_text()) == (before, ROWS)


def test_half_a_line_and_a_changed_row_are_sent_again():
    with serving(judge) as server:
        main(arguments(server.url, "--jobs", "1"))
        Path("out.jsonl").write_bytes(Path("out.jsonl").read_bytes()[:-30])
        Path("rows.csv").write_text(ROWS.replace("number 20 to", "number 3 to"))
        assert main(arguments(server.url, "--jobs", "1")) == 0
    assert [*map(number_in, server.prompts[40:])] == [3, 39]
    assert judgewise.check("rows.csv", "out.jsonl").judges[0].agreement.value == 31 / 36


def test_each_repeat_is_a_judge_of_its_own():
    with serving(judge) as server:
        main(arguments(server.url))
        server.answer = lambda _: "pass"
        assert main(arguments(server.url, "--repeat", "2")) == 0
    judges = judgewise.check("rows.csv", "out.jsonl").judges
    assert (len(server.prompts), [one.agreement.value for one in judges]) == (
        80,
        [32 / 36, 30 / 36],
    )


def test_pairs_go_in_both_orders(capsys):
    lines = [f"p{n},{'AB'[n % 2]},Left text {n},Right text {n}\n" for n in range(40)]
    Path("rows.csv").write_text("id,human,answer_a,answer_b\n" + "".join(lines))
    Path("prompt.md").write_text("A: {{answer_a}} B: {{answer_b}}")
    with serving(lambda _: "A") as server:
        assert main(arguments(server.url)) == 0
        assert {"A: Left text 7 B: Right text 7", "A: Right text 7 B: Left text 7"} < {
            *server.prompts
        }
        assert judgewise.check("rows.csv", "out.jsonl").judges[0].position.first_both_times == 40
        Path("rows.csv").write_text("id,answer_a,answer_b\np1,Left text,Right text\n")
        assert main(arguments(server.url)) == 2
    assert "--pair A B" in capsys.readouterr().err


@pytest.mark.skipif(os.name == "nt", reason="It sends a POSIX signal.")
def test_ctrl_c_keeps_the_replies_that_are_on_their_way():
    asked, pressed = threading.Semaphore(0), threading.Event()

    def answer(prompt):
        asked.release(), pressed.wait()
        return judge(prompt)

    # A shell starts a background job with Ctrl-C ignored.
    start = "import signal as s, sys; s.signal(s.SIGINT, s.default_int_handler); "
    start += "from judgewise.cli import main; sys.exit(main())"
    with serving(answer) as server:
        command = [sys.executable, "-c", start, *arguments(server.url, "--jobs", "3")]
        settings = {**os.environ, "PYTHONPATH": str(ROOT / "py")}
        with subprocess.Popen(command, env=settings, stderr=subprocess.PIPE, text=True) as process:
            assert all(asked.acquire(timeout=120) for _ in range(3))
            process.send_signal(signal.SIGINT)
            said = process.stderr.readline()
            pressed.set()
            assert (process.wait(), "Waiting" in said) == (130, True)
    assert (len(server.prompts), len(replies())) == (3, 3)
