"""What every benchmark shares: alternating runs, medians, and lines for the table."""

import os
import statistics
import time
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from browser.watched import Pages
from pack.tools import find_browser

RUNS = int(os.environ.get("JUDGEWISE_BENCH_RUNS", "5"))
SHARE = float(os.environ.get("JUDGEWISE_BENCH_SHARE", "1"))


class Line(NamedTuple):
    what: str
    measured: str
    bar: str
    met: bool


class Bench(ExitStack):
    """What a benchmark's `run` is given. The browser starts only if it is used."""

    @property
    def built_file(self):
        return Path(os.environ["JUDGEWISE_PAGE"]).resolve()

    @cached_property
    def browser(self):
        playwright = self.enter_context(sync_playwright())
        return playwright.chromium.launch(executable_path=find_browser())

    def pages(self):
        """`with bench.pages() as pages: pages.open()`, as `open_page` does in the tests."""
        return Pages(self.browser, self.built_file)


def medians(*measures, runs=RUNS):
    """Call each function in turn, after one round to warm up. Gives the median of each."""
    rounds = [[measure() for measure in measures] for _ in range(runs + 1)]
    return [statistics.median(figures) for figures in zip(*rounds[1:], strict=True)]


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def at_most(what, ours, baseline, times, unit="s"):
    measured = f"{ours:.3g} {unit} against {baseline:.3g} {unit}: {ours / baseline:.2f}×"
    return Line(what, measured, f"at most {times:g}×", ours <= times * baseline)


def faster(what, ours, baseline, times):
    measured = f"{ours:.3g} s against {baseline:.3g} s: {baseline / ours:.1f}× faster"
    return Line(what, measured, f"at least {times:g}× faster", ours * times <= baseline)
