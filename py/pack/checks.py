"""The checks of `build.py test`, which take turns since the long ones fill every core."""

import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from pack.project import JS, PYTHON, ROOT
from pack.tools import find_browser, find_quick_browser, node_tool


class Outcome(NamedTuple):
    passed: bool
    output: str
    seconds: float


def run_checks(page: Callable[[], str], *, engines: bool) -> list[str]:
    """Runs every check, so that one run shows all that is wrong. Returns those that failed."""
    checks = _checks(page)
    print(f"Running {', '.join(checks)}. Each reports when it ends.", flush=True)
    failed = [name for name, check in checks.items() if not _shown(name, check())]
    if engines:
        outcome = _pytest("tests/browser/test_engines.py", JUDGEWISE_PAGE=page())
        if not _shown("engines", outcome):
            failed.append("engines")
    return failed


def environment(**settings: str) -> dict[str, str]:
    path = os.pathsep.join(str(ROOT / folder) for folder in ("py", "tests"))
    # Without bytecode, each process that a test starts would compile the package again.
    return {**os.environ, "PYTHONPATH": path, "PYTHONDONTWRITEBYTECODE": "", **settings}


def _checks(page: Callable[[], str]) -> dict[str, Callable[[], Outcome]]:
    cores = os.cpu_count() or 1
    biome = (node_tool("biome"), "ci", "--error-on-warnings", "--colors=off")
    spread = ("-n", str(cores), "--dist")
    node = ("node", "--test", "--test-reporter=spec", f"--test-concurrency={cores}")
    node_tests = sorted((ROOT / "tests/js").glob("*.test.js"))

    def in_the_browser() -> Outcome:
        find_browser()
        find_quick_browser()
        return _pytest(
            "tests/browser", *spread, "loadfile", "--no-loadscope-reorder", JUDGEWISE_PAGE=page()
        )

    return {
        "ruff check": lambda: _run(PYTHON, "-m", "ruff", "check"),
        "ruff format": lambda: _run(PYTHON, "-m", "ruff", "format", "--check"),
        "Biome": lambda: _run(*biome, ".", "../css", "../py", "../tests", cwd=JS),
        "mypy": lambda: _run(PYTHON, "-m", "mypy"),
        "tsc": lambda: _run(node_tool("tsc"), cwd=JS),
        "tsc for Node": lambda: _run(node_tool("tsc"), "-p", "engine/build", cwd=JS),
        "Node's tests": lambda: _run(*node, *node_tests, cwd=JS),
        "unit tests": lambda: _pytest("tests/unit", *spread, "worksteal"),
        "browser tests": in_the_browser,
    }


def _pytest(*arguments: str, **settings: str) -> Outcome:
    return _run(PYTHON, "-m", "pytest", "-q", *arguments, cwd=ROOT, **settings)


def _run(*command: str | Path, cwd: Path = ROOT, **settings: str) -> Outcome:
    start = time.monotonic()
    done = subprocess.run(
        command,
        cwd=cwd,
        env=environment(**settings),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=False,
    )
    output = done.stdout.decode(errors="replace")
    return Outcome(not done.returncode, output, time.monotonic() - start)


def _shown(name: str, outcome: Outcome) -> bool:
    """Prints it, and says whether it passed."""
    verdict = "passed" if outcome.passed else "FAILED"
    print(f"== {name}: {verdict} in {outcome.seconds:.0f} s\n{outcome.output}", end="", flush=True)
    return outcome.passed
