"""Checking the files that people bring, beside the least that reading them could cost.

Times are processor seconds. Those of a command or script include its start and its imports.
JUDGEWISE_BENCH_SHARE=0.1 shrinks the files.
"""

import csv
import json
import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import judgewise
from bench.measure import SHARE, Line, at_most, medians
from bench.rows import NOTES, write_rows
from shared_files import ROOT

# A child's ru_maxrss starts from its parent's, so a small parent stands between.
USAGE = """
import resource, subprocess, sys
subprocess.run([sys.executable, *sys.argv[1:]], stdout=subprocess.DEVNULL, check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""
BARE = """
import csv, sys
for _ in csv.reader(open(sys.argv[1], newline="", encoding="utf-8")):
    pass
"""


def run(bench):
    folder = Path(bench.enter_context(TemporaryDirectory()))
    chats = write_chats(folder, int(8_000 * SHARE))
    size = chats.stat().st_size / 1e6
    yield _beside(f"{size:.0f} MB of chats, against json.loads on each line", chats, _loads, 2.5)
    peak = _process("-m", "judgewise", "check", chats, "--json")[1]
    yield at_most("the command's peak memory for them, against the file", peak, size, 2, "MB")
    count = int(50_000 * SHARE)
    what = f"{count:,} distinct replies of 1 KB, against csv.reader"
    yield _beside(what, write_replies(folder, count), _csv_reader, 6)
    count = int(1_000_000 * SHARE)
    rows = write_rows(folder, count)
    ours, bare = medians(
        lambda: _process("-m", "judgewise", "check", rows, "--json")[0],
        lambda: _process("-c", BARE, rows)[0],
    )
    yield at_most(f"the command, {count:,} tidy rows, against csv.reader", ours, bare, 3)
    yield _peak_in_page(bench, chats)


def write_chats(folder, count):
    """JSON Lines of 12.5 KB a chat: twenty turns, with quotes, line breaks and emoji."""
    path, random = folder / "chats.jsonl", Random(count)
    with path.open("w", encoding="utf-8") as file:
        for number in range(count):
            turns = [f"{_sentences(random, 4)}\n{_sentences(random, 5)} 🙂" for _ in range(20)]
            roles = ["user", "assistant"] * 10
            human, judge = _verdicts(random)
            messages = [{"role": r, "content": t} for r, t in zip(roles, turns, strict=True)]
            record = {"id": number, "messages": messages, "human": human, "judge": judge}
            print(json.dumps(record, ensure_ascii=False), file=file)
    return path


def write_replies(folder, count):
    path, random = folder / "replies.csv", Random(count)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "human", "judge"])
        for number in range(count):
            human, judge = _verdicts(random)
            writer.writerow([number, human, f"{_sentences(random, 15)}\nVerdict: {judge}"])
    return path


def _sentences(random, count):
    return " ".join(
        f"{note.format(random.randrange(999))}." for note in random.choices(NOTES, k=count)
    )


def _verdicts(random):
    human = random.choice(["pass", "fail"])
    return human, human if random.random() < 0.8 else random.choice(["pass", "fail"])


def _beside(what, path, baseline, times):
    ours, theirs = medians(partial(_processor, _check, path), partial(_processor, baseline, path))
    return at_most(what, ours, theirs, times)


def _processor(action, path):
    start = time.process_time()
    action(path)
    return time.process_time() - start


def _check(path):
    assert judgewise.check(path).judges[0].left_out == 0


def _loads(path):
    with path.open(encoding="utf-8") as file:
        for line in file:
            json.loads(line)


def _csv_reader(path):
    with path.open(newline="", encoding="utf-8") as file:
        for _ in csv.reader(file):
            pass


def _process(*arguments):
    """The processor seconds and the peak megabytes of a Python process."""
    environment = {**os.environ, "PYTHONPATH": str(ROOT / "py"), "PYTHONDONTWRITEBYTECODE": ""}
    printed = subprocess.check_output([sys.executable, "-c", USAGE, *arguments], env=environment)
    seconds, peak = map(float, printed.split())
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e3)


def _peak_in_page(bench, path):
    """The most that the page's process, with its worker, has held. Only Linux keeps that."""
    what = "the page's peak memory for those chats"
    if sys.platform != "linux":
        return Line(what, "not measured", "under 1,000 MB", True)
    with bench.pages() as pages:
        page = pages.open()
        page.get_by_label("Open a file", exact=True).set_input_files(path)
        page.get_by_role("region", name="Results").get_by_text("caught").first.wait_for(timeout=3e5)
        browser = bench.browser.new_browser_cdp_session()
        found = browser.send("SystemInfo.getProcessInfo")["processInfo"]
        statuses = [
            Path(f"/proc/{p['id']}/status").read_text() for p in found if p["type"] == "renderer"
        ]
    peak = max(int(status.partition("VmHWM:")[2].split()[0]) for status in statuses) / 1e3
    return Line(what, f"{peak:.0f} MB", "under 1,000 MB", peak < 1_000)
