"""Calls for testing the engine. They go into a page of the tests' own, as judgewise.calls.probe.

Imports go by name, so that this module adds nothing to that page's standard library.
"""

from importlib import import_module

from judgewise.base.errors import InputError
from judgewise.calls import blobs
from judgewise.propose.reading import propose_reading

__all__ = [
    "crash",
    "draw",
    "echo",
    "endless",
    "evaluate",
    "events",
    "exhaust",
    "held",
    "refuse",
    "stuck",
    "table",
    "unimportable",
    "workbook",
]

_events = []
blobs.on_forget(lambda: _events.append("forgot"))


def echo(value):
    return value


def refuse():
    yield 0.5
    raise InputError("Row 3 is empty.", flag_hint="Use --missing.")


def crash():
    return 1 / 0


def exhaust():
    return [0] * 2**30


def endless():
    try:
        while True:
            yield 0.25
    finally:
        _events.append("closed")


def stuck():
    """Reports progress once, and never yields again."""
    import_module("time").sleep(0.02)
    yield 0.25
    while True:
        pass


def events():
    seen = _events.copy()
    _events.clear()
    return seen


def held(keys):
    found = {}
    for key in keys:
        try:
            found[key] = list(blobs.get(key))
        except KeyError:
            continue
    return found


def draw():
    return import_module("random").random()


def unimportable(names):
    faults = {}
    for name in names:
        try:
            import_module(name)
        except Exception as error:
            faults[name] = repr(error)
    return faults


def evaluate(expression):
    return eval(expression, {"use": import_module})


def workbook(key):
    book = import_module("openpyxl").load_workbook(import_module("io").BytesIO(blobs.get(key)))
    return [[str(cell) for cell in row] for row in book.active.values]


def table(key):
    found = (yield from propose_reading(blobs.get(key), {})).table
    return [[column.name for column in found.columns], *found.rows.sample()]
