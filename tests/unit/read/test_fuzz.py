"""Every input gives a Table or an InputError, and slight damage seldom brings a refusal."""

import contextlib
import copy
import gzip
import io
import json
import os
import random
import zipfile

import pytest

from judgewise.base.errors import InputError
from shared_files import shared
from unit.read import samples
from unit.read.export_readings import READINGS
from unit.read.loaded import Loaded, workbook, zipped
from unit.read.test_delimited import CLEAN, SAVED_AS
from unit.read.test_json import SHAPES

ROUNDS = int(os.environ.get("JUDGEWISE_FUZZ_ROUNDS", "40"))
PIECES = [
    *(bytes([byte]) for byte in b",;\t|\"'\n\r\0\\[]{}:-# \xff\xc3"),
    *(b"pass", b"Total", b"human", b"1", b"null", b"NaN", b"\xef\xbb\xbf", b"|---|\n", b"\\ud83d"),
]
ODD_VALUES = [
    None,
    True,
    0,
    -1.5,
    float("nan"),
    "",
    "\ud83d",
    [],
    {},
    [[]],
    [None],
    [{}],
    {"a": {}},
]
BOOK = workbook(
    {"S": [line.split(",") for line in CLEAN.splitlines()] + [["Total", "=1", True]]},
    lambda book: book["S"].merge_cells("B2:B3"),
)
DOCUMENTS = [
    *(shape for shape in SHAPES.values() if isinstance(shape, dict | list)),
    *(json.loads(shape) for name, shape in SHAPES.items() if name.startswith("pandas")),
    [samples.promptfoo(samples.assertion("llm-rubric", True))],
    samples.inspect({"qa": {"value": "C", "history": [{"value": "I"}]}}),
    samples.deepeval({"name": "Bias", "success": True}),
    samples.task([samples.answers(1, tone="pass", facts="fail")], [samples.answers(tone="fail")]),
    [samples.score("ANNOTATION", "tone", "pass"), samples.score("EVAL", "tone", 1)],
    [samples.chat("a", "Verdict: pass"), samples.response("b", "Verdict: fail")],
    [samples.message("a", "Verdict: pass"), samples.message("b", "Verdict: fail")],
    [samples.trace("t", *(samples.assessment("tone", by, "yes") for by in ("HUMAN", "CODE")))],
]
FILES = [
    *(source for source, _ in SAVED_AS.values() if len(source) < 1_000),
    *(shape for shape in SHAPES.values() if isinstance(shape, str | bytes)),
    *map(json.dumps, DOCUMENTS),
    *(text for name, text in vars(samples).items() if name.endswith("_CSV")),
    BOOK,
    zipped({"a.csv": CLEAN}),
    gzip.compress(CLEAN.encode(), mtime=0),
    b"",
]


def damaged(data, rng):
    data = bytearray(data.encode() if isinstance(data, str) else data)
    for _ in range(rng.randint(1, 6)):
        at, other = rng.randint(0, len(data)), rng.randint(0, len(data))
        piece = rng.choice([rng.choice(PIECES), rng.randbytes(1), data[other : other + 30], b""])
        data[at : at + rng.choice([0, 1, len(piece), 8])] = piece
    return bytes(data[: rng.randint(0, len(data))] if rng.random() < 0.1 else data)


def with_odd_values(document, rng):
    document = copy.deepcopy(document)
    for _ in range(rng.randint(1, 3)):
        node = document
        while node:
            key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if isinstance(node[key], dict | list) and rng.random() < 0.8:
                node = node[key]
                continue
            node[key] = copy.deepcopy(rng.choice(ODD_VALUES))
            if rng.random() < 0.3:
                del node[key]
            break
    return document


def is_read(source, rng):
    """Whether it gives a table that keeps every promise of `Rows`. If not, it must be refused."""
    try:
        table = Loaded(source, header=rng.choice([None, None, True, False]))
    except InputError:
        return False
    rows = table.table.rows
    assert table.rows, source
    assert [list(row) for row in rows.sample()] == table.rows[:1_000], source
    assert list(rows.row(len(table.rows) - 1)) == table.rows[-1], source
    assert rows.place(0)
    json.dumps([table.names, table.rows, table.notes], ensure_ascii=False).encode()
    return True


def test_a_damaged_file_is_read_or_refused_and_often_read():
    read = []
    for seed, file in enumerate(FILES):
        rng = random.Random(seed)
        assert not file or Loaded(file).rows
        read += [is_read(damaged(file, rng), rng) for _ in range(ROUNDS)]
    assert sum(read) > len(read) / 5


@pytest.mark.parametrize("seed", range(len(DOCUMENTS)))
def test_json_with_odd_values_is_read_or_refused_and_often_read(seed):
    rng = random.Random(seed)
    read = [is_read(with_odd_values(DOCUMENTS[seed], rng), rng) for _ in range(ROUNDS)]
    assert sum(read) > ROUNDS / 10


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_damage_to_one_note_mostly_leaves_a_table_and_never_changes_a_label(separator):
    rng, read = random.Random(separator), 0
    labels = [[f"q{at}", *rng.choices(["pass", "fail"], k=2)] for at in range(20)]
    for _ in range(ROUNDS):
        lines = [separator.join([*row, "Kind but late"]).encode() for row in labels]
        lines[10] += damaged(" and a little long", rng)
        header = separator.join(["id", "human", "judge", "note"]).encode()
        with contextlib.suppress(InputError):
            rows = Loaded(b"\n".join([header, *lines])).rows
            assert [row[:3] for row in rows if row[:3] in labels] == labels, lines[10]
            read += 1
    assert read > ROUNDS / 2


def test_a_workbook_with_damaged_parts_is_read_or_refused():
    rng, archive = random.Random(0), zipfile.ZipFile(io.BytesIO(BOOK))
    parts = {name: archive.read(name) for name in archive.namelist()}
    assert Loaded(zipped(parts)).rows
    for name in ["xl/worksheets/sheet1.xml", "xl/workbook.xml"] * ROUNDS:
        is_read(zipped(parts | {name: damaged(parts[name], rng)}), rng)
    # The colours say nothing of the rows.
    theme = "xl/theme/theme1.xml"
    assert Loaded(zipped(parts | {theme: damaged(parts[theme], rng)})).rows == Loaded(BOOK).rows


def test_a_damaged_export_is_read_or_refused_and_often_read():
    read = []
    for name in READINGS:
        rng, data = random.Random(name), shared(f"exports/{name}").read_bytes()
        for _ in range(ROUNDS // 8):
            read.append(is_read(damaged(data, rng), rng))
            if name.endswith(".json"):
                read.append(is_read(with_odd_values(json.loads(data), rng), rng))
    assert sum(read) > len(read) / 5
