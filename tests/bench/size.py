"""Big files in the page. Times are the page's own, from the user's act to the drawn answer."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.measure import RUNS, Line, at_most, medians
from bench.rows import write_rows
from browser.serving import serving
from browser.using import go
from browser.watched import PATIENCE_MS, wait_for_python
from pack.project import PYODIDE

BARE = b"""<!doctype html><script type="module">
import { loadPyodide } from "./pyodide.mjs";
const python = await loadPyodide();
python.globals.set("text", await (await fetch("./rows.csv")).text());
python.runPython("import csv, io; from collections import Counter");
window.count = () => {
  const start = performance.now();
  python.runPython("Counter((row[1], row[2]) for row in csv.reader(io.StringIO(text)))");
  return performance.now() - start;
};
</script>"""

# From the next input event until the answer has been busy, or absent, and is so no longer.
STOPWATCH = """() => {
  window.longest = 0;
  window.shares = new Set();
  new PerformanceObserver((tasks) => {
    for (const { duration } of tasks.getEntries()) window.longest = Math.max(longest, duration);
  }).observe({ type: "longtask" });
  window.answered = new Promise((resolve) => addEventListener("input", () => {
    const start = performance.now();
    let working = false;
    const observer = new MutationObserver(() => {
      const done = document.querySelector(".view[data-settled=true]");
      shares.add(document.querySelector(".working progress")?.value);
      working ||= !done;
      if (working && done) observer.disconnect(), resolve(performance.now() - start);
    });
    observer.observe(document, { subtree: true, childList: true, attributes: true });
  }, { capture: true, once: true }));
}"""


def run(bench):
    folder = Path(bench.enter_context(TemporaryDirectory()))
    small, medium, large = (write_rows(folder, count) for count in (1_000, 100_000, 1_000_000))
    stock = {f"/{path.name}": path.read_bytes() for path in PYODIDE.iterdir() if path.is_file()}
    with serving({**stock, "/bare": BARE, "/rows.csv": medium.read_bytes()}) as server:
        visits = []

        def open_large():
            visits.append(_visit(bench, large))
            return visits[-1]["seconds"]

        floor, ours, million = medians(
            lambda: _bare_count(bench, server),
            lambda: _visit(bench, medium)["seconds"],
            open_large,
            # Single visits differ by a third, with how soon the browser optimises Python.
            runs=max(RUNS, 11),
        )
    yield at_most("100,000 rows in the page, file chosen to answer", ours, floor, 3.5)
    size = f"{large.stat().st_size / 1e6:.0f} MB"
    yield at_most(f"1,000,000 rows ({size}) in the page, against 100,000", million, ours, 12)
    peak, longest, steps = (
        sorted(visit[key] for visit in visits)[len(visits) // 2]
        for key in ("megabytes", "longest", "steps")
    )
    yield Line("its peak memory", f"{peak:.0f} MB", "within 1 GB", peak <= 1000)
    measured = f"{longest:.0f} ms" if longest else "under 50 ms"
    yield Line("its longest main-thread task", measured, "at most 100 ms", longest <= 100)
    yield Line("its progress", f"{steps} steps shown", "some", steps > 2)

    yield _change_line(bench, "label mapping", (large, small), "Data", _map_label)
    scores = [write_rows(folder, count, score=True) for count in (1_000_000, 1_000)]
    yield _change_line(bench, "threshold", scores, "Answer", _move_threshold)


def _bare_count(bench, server):
    """In a fresh page each time, as ours is, since WebAssembly gets quicker as it runs."""
    with bench.browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{server.address}/bare")
        page.wait_for_function("window.count", timeout=PATIENCE_MS)
        return page.evaluate("count()") / 1000


def _visit(bench, path):
    with bench.pages() as pages:
        page = pages.open()
        seconds = open_file(page, path)
        return {
            "seconds": seconds,
            "longest": page.evaluate("longest"),
            "steps": page.evaluate("shares.size"),
            "megabytes": _renderer_peak(bench.browser),
        }


def open_file(page, path):
    wait_for_python(page)
    return _timed(page, lambda: page.get_by_label("Open a file", exact=True).set_input_files(path))


def _timed(page, act):
    page.evaluate(STOPWATCH)
    act()
    seconds = page.evaluate("answered") / 1000
    # The rows are fetched after the answer, and must not run on into the next measure.
    page.locator(".row-line").or_(page.get_by_label("Meaning of")).first.wait_for()
    return seconds


def _renderer_peak(browser):
    """The page and its worker share one process. Only Linux tells its peak this way."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    files = [Path(f"/proc/{p['id']}/status") for p in processes if p["type"] == "renderer"]
    peaks = [re.search(r"VmHWM:\s*(\d+)", file.read_text()) for file in files if file.exists()]
    return max((int(peak[1]) / 1000 for peak in peaks if peak), default=float("nan"))


def _change_line(bench, what, paths, view, change):
    with bench.pages() as pages:
        opened = [pages.open() for _ in paths]
        for page, path in zip(opened, paths, strict=True):
            open_file(page, path)
            go(page, view)
        large, small = medians(*(lambda page=page: change(page) for page in opened), runs=9)
    return at_most(f"a changed {what} at 1,000,000 rows, against 1,000", large, small, 2)


def _map_label(page):
    meaning = page.get_by_label("Meaning of fail in judge")
    other = "own" if meaning.input_value() == "fail" else "fail"
    return _timed(page, lambda: meaning.select_option(other))


def _move_threshold(page):
    return _timed(page, lambda: page.get_by_role("slider", name="Threshold").press("ArrowLeft"))
