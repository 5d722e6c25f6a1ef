"""The bridge, the worker and the page's Python, driven through a page with test calls in it."""

import ast
import datetime
import gzip
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from browser.watched import kill_worker, wait_for_python
from pack.archives import unzipped, zipped
from pack.embedding import zstd
from pack.image import page_files
from pack.page import page_html
from pack.project import version
from pack.wheels import package_wheel
from unit.read.loaded import Loaded
from unit.read.parquet_files import made_up

HERE = Path(__file__).parent
PHASE_AND_RESTARTS = "[engine.status.value.phase, engine.status.value.restarts]"
SUPERSEDED = {"Superseded": ""}


@pytest.fixture(scope="module")
def probe_address(tmp_path_factory):
    files = unzipped(package_wheel().read_bytes())
    files["judgewise/calls/probe.py"] = (HERE / "probe_calls.py").read_bytes()
    path = tmp_path_factory.mktemp("probe") / "index.html"
    path.write_bytes(page_html(zipped(files), entry=HERE / "probe.js"))
    return path.as_uri()


@pytest.fixture(scope="module")
def probe(module_pages, probe_address):
    return module_pages.open(address=probe_address)


def call(page, name, **arguments):
    return page.evaluate("([name, args]) => call(name, args)", [name, arguments])


def test_a_call_made_before_python_is_ready_is_answered(probe):
    assert probe.evaluate("early.phase") == "loading"
    assert probe.evaluate("early.outcome") == {"result": "early"}


def test_progress_rises_until_python_is_ready(probe):
    wait_for_python(probe)
    statuses = probe.evaluate("statuses")
    shares = [status["progress"] for status in statuses]
    assert len(shares) > 5
    assert shares == sorted(shares)
    assert statuses[-1] == {"phase": "ready", "progress": 1, "message": "", "restarts": 0}


def test_values_cross_unchanged(probe):
    value = {"text": "naïve 👍 \0 </script> '''", "list": [1, -2.5, None, True], "none": {}}
    assert call(probe, "echo", value=value) == {"result": value}
    half_an_emoji = 'async () => (await call("echo", {value: "\\ud83d"})).result === "\\ud83d"'
    assert probe.evaluate(half_an_emoji)


def test_bad_input_is_a_refusal_without_advice_on_flags(probe):
    assert call(probe, "refuse") == {"Refusal": "Row 3 is empty."}


@pytest.mark.parametrize(
    ("name", "error"), [("crash", "ZeroDivisionError"), ("import_module", "LookupError")]
)
def test_an_unexpected_exception_is_a_fault_that_python_survives(probe, name, error):
    assert error in call(probe, name)["EngineFault"]
    assert error in probe.trouble.pop()
    assert call(probe, "echo", value=1) == {"result": 1}
    assert probe.evaluate("engine.status.value.restarts") == 0


def test_a_new_call_supersedes_the_one_in_its_lane_and_closes_it(probe):
    old, new, events = probe.evaluate("""async () => {
      await call("events");
      const { ended } = await endless({ lane: "a" });
      const next = await call("echo", { value: 2 }, { lane: "a" });
      return [await ended, next, await call("events")];
    }""")
    assert (old, new, events) == (SUPERSEDED, {"result": 2}, {"result": ["closed"]})


def test_another_lane_is_answered_during_a_long_call_which_can_then_be_cancelled(probe):
    assert probe.evaluate("""async () => {
      const { ended } = await endless({ lane: "a" });
      const other = await call("echo", { value: 3 }, { lane: "b" });
      engine.cancel("a");
      return [other, await ended, engine.status.value.restarts];
    }""") == [{"result": 3}, SUPERSEDED, 0]


def test_only_the_last_of_a_burst_of_calls_is_answered(probe):
    burst = "Promise.all([1, 2, 3].map((value) => call('echo', {value}, {lane: 'a'})))"
    assert probe.evaluate(burst) == [SUPERSEDED, SUPERSEDED, {"result": 3}]


def test_blobs_are_sent_once_and_dropped_when_no_lane_names_them(probe):
    seen, sent = probe.evaluate("""async () => {
      engine.forget();
      await call("events");
      const sent = [];
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (message) {
        if (message.kind === "blob") sent.push(message.key);
        post.call(this, message);
      };
      const [x, y, z] = [[0, 255], [1], []].map((bytes) => new Blob([new Uint8Array(bytes)]));
      const held = async (lane, blobs) =>
        (await call("held", { keys: ["x", "y", "z"] }, { lane, blobs })).result;
      const seen = [await held("a", { x }), await held("b", { x, y }), await held("a", { z })];
      seen.push(await held("b"), await held("b", { y }), (await call("events")).result);
      engine.forget();
      seen.push(await held("a"), (await call("events")).result, await held("b", { y }));
      return [seen, sent];
    }""")
    x, y, z = {"x": [0, 255]}, {"y": [1]}, {"z": []}
    assert seen == [x, x | y, x | y | z, x | y | z, y | z, ["forgot"], {}, ["forgot"], y]
    assert sent == ["x", "y", "z", "y"]


def test_a_file_that_is_gone_from_the_disk_is_refused(probe, tmp_path):
    path = tmp_path / "labels.csv"
    path.write_text("human,judge\n")
    probe.evaluate(
        "document.body.append(Object.assign(document.createElement('input'), {type: 'file'}))"
    )
    probe.set_input_files("input", path)
    path.unlink()
    chosen = "call('held', {keys: []}, {blobs: {g: document.querySelector('input').files[0]}})"
    assert "Open it again" in probe.evaluate(chosen)["Refusal"]


def test_cancel_keeps_a_worker_that_answers(probe):
    assert probe.evaluate("""async () => {
      await call("events");
      await endless({ lane: "a" });
      engine.cancel("a");
      // With no timer, a slow machine cannot make the answer late.
      const timer = setTimeout;
      window.setTimeout = () => {};
      const freed = engine.free();
      window.setTimeout = timer;
      await freed;
      return call("events");
    }""") == {"result": ["closed"]}


def a_dead_worker_fails_its_calls_and_is_replaced_with_the_blobs_sent_again(page):
    page.evaluate("""async () => {
      window.blobs = { x: new Blob(["a"]) };
      window.running = await endless({ lane: "a", blobs });
    }""")
    kill_worker(page)
    assert "Your work is kept" in page.evaluate("running.ended")["EngineFault"]
    assert page.evaluate("call('held', {keys: ['x']}, {blobs})") == {"result": {"x": [97]}}
    assert page.evaluate("statuses.some((status) => status.phase === 'restarting')")
    assert page.evaluate(PHASE_AND_RESTARTS) == ["ready", 1]


def cancel_replaces_a_stuck_worker_and_the_other_calls_are_still_answered(page):
    assert page.evaluate("""async () => {
      let stuck;
      await new Promise((onProgress) => { stuck = call("stuck", {}, { lane: "a", onProgress }); });
      const other = call("held", { keys: ["x"] }, { lane: "b", blobs: { x: new Blob(["a"]) } });
      engine.cancel("a");
      await Promise.all([engine.free(), engine.free()]);
      return [await stuck, await other];
    }""") == [SUPERSEDED, {"result": {"x": [97]}}]
    assert page.evaluate(PHASE_AND_RESTARTS) == ["ready", 0]


def a_worker_that_ends_without_a_word_is_replaced(page):
    # The page can notice only once it has queued for the worker's lock.
    page.evaluate("async () => { while (!(await navigator.locks.query()).pending.length); }")
    with page.expect_worker():
        page.workers[-1].evaluate("void setTimeout(close)")
    assert call(page, "echo", value=1) == {"result": 1}


def test_each_way_that_a_worker_ends_is_survived_until_it_keeps_happening(open_page, probe_address):
    page = open_page(address=probe_address)
    drawn = call(page, "draw")["result"]
    cancel_replaces_a_stuck_worker_and_the_other_calls_are_still_answered(page)
    assert call(page, "draw")["result"] != drawn, "Each start draws its own random numbers."
    a_dead_worker_fails_its_calls_and_is_replaced_with_the_blobs_sent_again(page)
    a_worker_that_ends_without_a_word_is_replaced(page)
    assert "EngineFault" in call(page, "evaluate", expression="use('os').abort()")
    assert call(page, "echo", value=1) == {"result": 1}
    assert "ran out of memory" in call(page, "exhaust")["EngineFault"]
    assert call(page, "echo", value=1) == {"result": 1}
    assert page.evaluate(PHASE_AND_RESTARTS) == ["ready", 4]

    outcomes = [call(page, "exhaust") for _ in range(3)]
    assert "keeps stopping" in outcomes[-1]["EngineFault"]
    assert page.evaluate(PHASE_AND_RESTARTS) == ["failed", 5]


def test_the_page_knows_its_version_and_its_notices(probe):
    assert probe.evaluate("version") == version()
    notices = probe.evaluate("notices()")
    for name in ("Pyodide", "CPython", "preact", "idb-keyval", "zstddec", "openpyxl"):
        assert name in notices
    for name in ("@preact/signals-core", "immer", "valibot", "fflate"):
        assert name in notices
    assert "Mozilla Public License Version 2.0" in notices


def test_a_workbook_brings_in_openpyxl(probe):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["pass", 0.5, True, datetime.datetime(2024, 2, 29, 12), "=1+1"])
    book.save(saved)
    read = (
        "(bytes) => call('workbook', {key: 'x'}, {blobs: {x: new Blob([new Uint8Array(bytes)])}})"
    )
    assert probe.evaluate(read, list(saved.getvalue())) == {
        "result": [["pass", "0.5", "True", "2024-02-29 12:00:00", "=1+1"]]
    }


def test_every_module_of_the_package_imports_and_so_does_all_that_they_name(probe):
    assert "result" in call(probe, "evaluate", expression="use('openpyxl').__version__")
    names = set()
    for path, source in page_files(package_wheel().read_bytes()).items():
        if path.endswith(".py"):
            names.add(path.removesuffix(".py").removesuffix("/__init__").replace("/", "."))
            for node in ast.walk(ast.parse(source)):
                if isinstance(node, ast.Import):
                    names.update(alias.name for alias in node.names)
                elif isinstance(node, ast.ImportFrom) and not node.level:
                    names.add(node.module)
    assert {"judgewise.base.labels", "json"} <= names
    of_the_command = ("backports", "pyarrow", "_typeshed")
    wanted = sorted(name for name in names if not name.startswith(of_the_command))
    assert call(probe, "unimportable", names=wanted) == {"result": {}}


@pytest.mark.parametrize(
    "encoding",
    [
        *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le"),
        *("utf-32-be", "cp1252", "cp437", "latin-1", "mac-roman"),
    ],
)
def test_each_text_encoding_works(probe, encoding):
    expression = f"{'réussi ñ'.encode(encoding)!r}.decode({encoding!r})"
    assert call(probe, "evaluate", expression=expression) == {"result": "réussi ñ"}


def deflated_zip():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as opened:
        opened.writestr("a", "pass")
    return archive.getvalue()


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        (
            f"use('zipfile').ZipFile(use('io').BytesIO({deflated_zip()!r})).read('a').decode()",
            "pass",
        ),
        (f"use('compression.zstd').decompress({zstd.compress(b'pass')!r}).decode()", "pass"),
        # The next three import a module from C, where no import statement shows it.
        ("use('datetime').datetime.strptime('2024-02-29', '%Y-%m-%d').day", 29),
        ("(10**40000 // 10**20000).bit_length()", 66439),
        ("eval(r\"'\\N{EN DASH}'\")", "–"),
        ("len(bytes(100_000_000))", 100_000_000),
    ],
    ids=["zip", "zstd", "strptime", "long division", "character names", "growing memory"],
)
def test_what_the_standard_library_loads_late_still_works(probe, expression, expected):
    assert call(probe, "evaluate", expression=expression) == {"result": expected}


PARQUET = {
    "snappy": made_up(),
    "zstd": made_up(compression="zstd", data_page_version="2.0"),
    "gzip": made_up(compression="gzip", use_dictionary=False),
    "in a gzip file": gzip.compress(made_up(compression="none")),
}


@pytest.mark.parametrize("name", PARQUET)
def test_hyparquet_gives_the_cells_that_pyarrow_gives(probe, name):
    read = """([key, bytes]) =>
      call("table", {key}, {blobs: {[key]: new Blob([Uint8Array.from(bytes)])}})"""
    table = Loaded(PARQUET[name])
    found = probe.evaluate(read, [name, list(PARQUET[name])])
    assert found == {"result": [table.names, *table.rows]}
