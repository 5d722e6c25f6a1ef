"""Which files of a folder or a zip seem to be one table, and how each is read."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeAlias

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.notes import Doubt
from judgewise.base.wording import first_few, quoted
from judgewise.propose.proposed import ProposedReading
from judgewise.read import read
from judgewise.read.archive import Archive
from judgewise.read.folder import (
    OBJECTS,
    all_files,
    file_settings,
    in_file,
    json_object,
    kept_files,
    read_folder,
    stacked,
    with_notes,
)
from judgewise.read.tools import document_reader
from judgewise.recipe.recipe import ReadSettings

ProposeFile: TypeAlias = Callable[[bytes, ReadSettings], Job[ProposedReading]]

_TABLE_ENDINGS = ("csv", "tsv", "json", "jsonl", "ndjson", "xlsx", "xlsm", "eval", "gz", "parquet")


def propose_folder(
    archive: Archive, given: ReadSettings, propose_file: ProposeFile
) -> Job[ProposedReading]:
    settings = given.copy()
    doubts: list[Doubt] = []
    if "left_out" not in given:
        settings["left_out"], doubts = _left_out(list(all_files(archive)))
    paths = kept_files(archive, settings)
    is_open = not given.keys() & {"format", "sheet"}
    if given.get("format") == OBJECTS or (
        is_open and _is_one_row(archive.read(min(paths.values())))
    ):
        settings = {"format": OBJECTS, "left_out": settings["left_out"]}
        return ProposedReading(settings, (yield from read_folder(archive, settings, read)), doubts)
    found: dict[str, ProposedReading] = {}
    for name, path in paths.items():
        with in_file(name):
            found[name] = yield from propose_file(archive.read(path), file_settings(given, name))
    unsure = [Doubt(d.code, f"In {quoted(n)}: {d.text}") for n in found for d in found[n].doubts]
    table = yield from stacked({name: each.table for name, each in found.items()})
    shared = next(iter(found.values())).settings
    files = {name: own for name in found if (own := _apart(found[name].settings, shared))}
    settings = {**shared, "left_out": settings["left_out"], "files": files}
    return ProposedReading(settings, with_notes(table, settings), doubts + unsure[:1])


def _left_out(names: list[str]) -> tuple[list[str], list[Doubt]]:
    """The files that do not end as most of the tables do, such as a README."""
    endings = {name: name.rpartition("/")[2].partition(".")[2].lower() for name in names}
    endings = {name: ending.rpartition(".")[2] for name, ending in endings.items()}
    counts = Counter(endings.values())
    usual = max(counts, key=lambda ending: (ending in _TABLE_ENDINGS, counts[ending]))
    left_out = [name for name in names if endings[name] != usual]
    if tables := [quoted(name) for name in left_out if endings[name] in _TABLE_ENDINGS]:
        text = f"The folder's .{usual} files are read, and not {first_few(tables)}."
        return left_out, [Doubt("files-unsure", text)]
    return left_out, []


def _is_one_row(data: bytes) -> bool:
    """Whether it is one JSON object with values of its own, and no export or wrapped list."""
    with suppress(InputError):
        if not document_reader(each := json_object(data)):
            return not all(isinstance(value, list) for value in each.values())
    return False


def _apart(own: Mapping[str, Any], shared: Mapping[str, Any]) -> dict[str, Any]:
    keys = sorted({*own, *shared})
    return {key: own.get(key) for key in keys if own.get(key) != shared.get(key)}
