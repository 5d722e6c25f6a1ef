"""`judgewise run` with sixteen jobs and with one, against a stand-in that takes 200 ms."""

import io
import time
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.measure import faster, medians, seconds
from judgewise.cli import main
from unit.run.chat_server import serving

ROWS = 128


def run(bench):
    folder = Path(bench.enter_context(TemporaryDirectory()))
    rows, prompt, out = folder / "rows.csv", folder / "prompt.md", folder / "out.jsonl"
    rows.write_text("id,answer\n" + "".join(f"r{n},A made-up reply {n}\n" for n in range(ROWS)))
    prompt.write_text("Is it polite? {{answer}}")
    server = bench.enter_context(serving(lambda _: time.sleep(0.2) or "pass"))

    def send(jobs):
        out.unlink(missing_ok=True)
        flags = ["--prompt", prompt, "--model", "m", "--base-url", server.url, "--out", out]
        with redirect_stdout(io.StringIO()):
            assert main([*map(str, ["run", rows, *flags, "--jobs", jobs])]) == 0

    # One job only waits, so it is timed once.
    (many,) = medians(lambda: seconds(lambda: send(16)))
    yield faster(f"{ROWS} rows with 16 jobs, against one", many, seconds(lambda: send(1)), 12)
