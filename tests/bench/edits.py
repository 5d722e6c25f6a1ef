"""What one label and one correction cost, in processor seconds.

JUDGEWISE_BENCH_SHARE=0.1 shrinks the larger workspaces.
"""

import json
import time
from itertools import count
from random import Random

from bench.measure import SHARE, at_most, medians
from browser.labelling import start_labelling
from browser.using import expect_saved, go, open_file, stored_workspace
from judgewise import page as worker
from judgewise.base.jobs import finish
from judgewise.calls import blobs, check
from judgewise.ratings.fingerprints import fingerprint
from judgewise.session import Session
from judgewise.shape.dataset import Source

PRESSES = 12
REPORTS = 4
ROWS_JUDGED = 200

# These act from inside the page, so that the driver's polling is not in the figures.
UNTIL = """const until = (holds) => new Promise((resolve) => {
  const observer = new MutationObserver(() => holds() && (observer.disconnect(), resolve()));
  const all = { subtree: true, childList: true, attributes: true, characterData: true };
  observer.observe(document, all);
});"""
PRESS = f"""async (times) => {{ {UNTIL}
  const standing = document.querySelector(".standing");
  const labelled = () => Number(standing.querySelector(".goal b").textContent);
  for (let at = 0; at < times; at++) {{
    const before = labelled();
    dispatchEvent(new KeyboardEvent("keydown", {{ key: at % 4 ? "y" : "n" }}));
    await until(() => labelled() > before && !standing.textContent.includes("Saving"));
  }}
}}"""
REPORT = f"""async (times) => {{ {UNTIL}
  const isSettled = () => document.querySelector(".view").dataset.settled === "true";
  for (let at = 0; at < times; at++) {{
    document.querySelectorAll(".reading-line input")[1 - (at % 2)].click();
    await until(() => !isSettled());
    await until(isSettled);
  }}
}}"""
STORE = """(workspace) => {
  const text = JSON.stringify({ ...workspace, saved: Date.now() + 1000 });
  localStorage.setItem(`judgewise:workspace:${workspace.id}`, text);
}"""


def run(bench):
    many = int(20_000 * SHARE)
    with bench.pages() as pages:
        few, large = (_labelled(pages, labels, many + 1_000) for labels in (200, many))
        small, big = medians(
            *(lambda page=page: _cost(bench, page, PRESS, PRESSES) for page in (few, large))
        )
        go(few, "Answer")
        few.locator(".row-line").first.wait_for()
        (report,) = medians(lambda: _cost(bench, few, REPORT, REPORTS))
    yield at_most("a label's key press, against a whole report", small, report, 0.25)
    yield at_most(f"the same at {many:,} labels, against 200", big, small, 1.5)
    big, small = (medians(_labeller(labels, many + 1_000))[0] for labels in (many, 200))
    yield at_most("Python's part of that", big, small, 1.5)
    most = max(13, int(120 * SHARE))
    ours, baseline = (medians(_corrector(versions), runs=3)[0] for versions in (most, 12))
    yield at_most(f"a correction with {most} versions, against 12", ours, baseline, 2)


def _work(labels, rows):
    """A file of a judge's verdicts, and the user's labels of some of its rows."""
    random = Random(rows)
    passed = [random.random() < 0.7 for _ in range(rows)]
    lines = (f"{n},Order {n} left the depot today.,{_word(passed[n])}" for n in range(rows))
    data = "\n".join(["id,answer,judge", *lines]).encode()
    dataset = finish(Session().plan([Source("", data)], {}, {})).dataset
    return data, [
        {"row": str(n), "author": "", "criterion": "", "chosen": "random", "serial": n + 1}
        | {"label": _word(passed[n] == (random.random() < 0.9))}
        | {"fingerprint": fingerprint(dataset, n, dataset.columns[1:2])}
        for n in random.sample(range(rows), labels)
    ]


def _labeller(labels, rows):
    """A function that labels the next rows, and times the call that the page makes for each."""
    data, given = _work(labels, rows)
    blobs.forget()
    blobs.put("rows", data)
    inputs = {"sources": [{"key": "rows", "name": ""}], "choices": {}, "edits": {"labels": given}}
    inputs["fields"], known = ["answer"], count()
    asked = {"criterion": "", "pool": "random", "skipped": [], "held": [], "key": "k"}
    order = _call("label.queue", inputs=inputs, **asked)["order"]

    def press():
        start = time.process_time()
        for _ in range(PRESSES):
            new = [given[0] | {"row": order[0]}]
            reply = _call("label.advance", key="k", known=next(known), labels=new, held=order)
            order[:] = reply["order"]
        return (time.process_time() - start) / PRESSES

    return press


def _labelled(pages, labels, rows):
    """A page at the next row to label, after so many labels."""
    data, given = _work(labels, rows)
    page = pages.open()
    open_file(page, "rows.csv", data)
    start_labelling(page)
    page.locator(".goal").first.wait_for()
    expect_saved(page)
    workspace = stored_workspace(page)
    workspace["edits"]["labels"] = given
    page.evaluate(f"(text) => ({STORE})(JSON.parse(text))", json.dumps(workspace))
    page.reload()
    page.locator(".goal b").get_by_text(str(labels), exact=True).wait_for()
    return page


def _cost(bench, page, script, times):
    """The page and its worker share one process. The other page is idle meanwhile."""
    session = bench.browser.new_browser_cdp_session()

    def used():
        found = session.send("SystemInfo.getProcessInfo")["processInfo"]
        return sum(one["cpuTime"] for one in found if one["type"] == "renderer")

    before = used()
    page.evaluate(script, times)
    return (used() - before) / times


def _corrector(versions):
    """A function that corrects one more label, and times the calls that the page then makes."""
    random = Random(versions)
    passed = [random.random() < 0.7 for _ in range(ROWS_JUDGED)]
    files = {"labels.csv": _column("human", passed)}
    for number in range(1, versions + 1):
        verdicts = [one == (random.random() < 0.88) for one in passed]
        files[f"v{number}.csv"] = _column("judge", verdicts)
    blobs.forget()
    for name, data in files.items():
        blobs.put(name, data)
    sources, corrections, rows = [{"key": name, "name": name} for name in files], [], count()
    inputs = {"sources": sources, "choices": {"versions": True}, "edits": {}}
    inputs["choices"] = finish(check.read(inputs))["recipe"]
    inputs["edits"]["corrections"] = corrections

    def correct():
        n = next(rows)
        corrections.append({"row": f"q{n}", "criterion": "", "label": _word(not passed[n])})
        start = time.process_time()
        _call("check.read", inputs=inputs)
        assert len(_call("check.report", inputs=inputs)["answer"]["names"]) == versions
        return time.process_time() - start

    return correct


def _call(name, **arguments):
    worker.begin(1, name, json.dumps(arguments))
    while "progress" in (reply := json.loads(worker.step(1))):
        pass
    worker.end(1)
    return reply["result"]


def _column(name, passed):
    return "\n".join([f"id,{name}", *(f"q{n},{_word(p)}" for n, p in enumerate(passed))]).encode()


def _word(passed):
    return "pass" if passed else "fail"
