"""From opening the file to the first answer. Every run has a fresh context, so nothing is cached.

Times are the page's own clock, which starts when the browser is given the address.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from bench.measure import Line, at_most, medians
from browser.keeping import with_key
from browser.serving import serving
from browser.using import load_example, wait_for_kept_answer
from browser.watched import PATIENCE_MS, WATCH, wait_for_python
from pack.project import PYODIDE

STOCK = b"""<!doctype html><script type="module">
import { loadPyodide } from "./pyodide.mjs";
(await loadPyodide()).runPython("1 + 1");
console.log(`done ${performance.now()}`);
</script>"""

# These act from inside the page, so that the driver's polling is not in the figures.
WHEN = """
const when = (find) => new Promise((resolve) => {
  const look = () => find() && (observer.disconnect(), resolve(find()));
  const observer = new MutationObserver(look);
  observer.observe(document, { childList: true, subtree: true });
});
const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
const done = () => console.log(`done ${performance.now()}`);
"""
FIND = """
const named = (element) => element.getAttribute("aria-label") ??
  document.getElementById(element.getAttribute("aria-labelledby"))?.textContent;
const all = (selector) => [...document.querySelectorAll(selector)];
const answer = () => all("section, [role=region]").find((region) =>
  named(region) === "Results" && region.textContent.includes("85%"));
"""
EXAMPLE = """
when(() => all("button").find((button) => button.textContent === "Load the support bot example"))
  .then((button) => button.click())
  .then(() => when(answer))
  .then(done);
"""
PASTE = """
when(() => document.querySelector("textarea:enabled")).then(async (box) => {
  await painted();
  box.focus();
  document.execCommand("insertText", false, "pass,fail");
  await painted();
  if (box.value === "pass,fail") done();
});
"""
# 10 megabits a second, with 100 ms of delay.
THROTTLE = {"offline": False, "latency": 100, "downloadThroughput": 1.25e6, "uploadThroughput": -1}


def run(bench):
    content = bench.built_file.read_bytes()
    stock = {f"/{path.name}": path.read_bytes() for path in PYODIDE.iterdir() if path.is_file()}
    with serving({**stock, "/stock": STOCK, "/page": content}) as server:
        on_disk, served = bench.built_file.as_uri(), f"{server.address}/page"
        copy = Path(bench.enter_context(TemporaryDirectory())) / "judgewise.html"
        with_key(bench.built_file, copy, "1")
        ours, baseline, returning = medians(
            lambda: _visit(bench, on_disk, EXAMPLE)[0],
            lambda: _visit(bench, f"{server.address}/stock")[0],
            lambda: _return(bench, copy.as_uri()),
        )
        yield at_most("open the file, to the example's answer", ours, baseline, 0.5)
        yield at_most("a returning user's answer, against a first visit's", returning, ours, 0.35)
        yield _paste_line("open the file, to a box that takes a paste", bench, on_disk)
        yield _paste_line("the same, at 10 Mbit/s", bench, served, THROTTLE)
    yield Line(
        "size of the file", f"{len(content) / 1e6:.2f} MB", "at most 9.5 MB", len(content) <= 9.5e6
    )


def _return(bench, address):
    """Seconds to the answer in a new tab, once another has shown it and been closed."""
    with bench.browser.new_context() as context:
        context.set_default_timeout(PATIENCE_MS)
        first = context.new_page()
        first.goto(address)
        load_example(first)
        wait_for_kept_answer(first)
        first.close()
        page = context.new_page()
        page.add_init_script(f"{{ {WHEN} {FIND} when(answer).then(done); }}")
        return _seconds_to_done(page, address)


def _seconds_to_done(page, address):
    with page.expect_console_message(lambda said: said.text.startswith("done ")) as message:
        page.goto(address, wait_until="commit")
    return float(message.value.text.split()[1]) / 1000


def _paste_line(what, bench, address, throttle=None):
    visits = []

    def paste():
        visits.append(_visit(bench, address, PASTE, throttle, until_ready=True))
        return visits[-1][0]

    box, python = medians(paste, lambda: visits[-1][1])
    measured = f"{box:.2f} s; Python is ready at {python:.2f} s"
    return Line(what, measured, "before Python is ready", box < python)


def _visit(bench, address, script="", throttle=None, until_ready=False):
    """Seconds until the page says that it is done, and until Python is ready."""
    with bench.browser.new_context() as context:
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(f"{{ {WATCH} {WHEN} {FIND} {script} }}")
        page = context.new_page()
        if throttle:
            session = context.new_cdp_session(page)
            session.send("Network.enable")
            session.send("Network.emulateNetworkConditions", throttle)
        seconds = _seconds_to_done(page, address)
        if until_ready:
            wait_for_python(page)
        ready = page.evaluate("window.pythonReadyAt ?? 0")
        return seconds, ready / 1000
