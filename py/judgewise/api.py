"""`check` and `compare`, the two ways in from Python."""

import gc
import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from enum import Enum
from inspect import cleandoc
from numbers import Integral, Real
from typing import Any, TypeAlias

from judgewise.base.errors import InputError
from judgewise.base.jobs import finish
from judgewise.base.labels import normalise
from judgewise.base.wording import counted
from judgewise.labelling.labels_file import (
    has_earlier_labels,
    lift_labels,
    moved_edits,
    require_its_rows,
)
from judgewise.migrate.row_ids import moved_rows
from judgewise.migrate.stored import checked_with_kept, has_kept, parted
from judgewise.present.report import Report, make_report
from judgewise.propose.proposal import Proposal
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.edits import Edits
from judgewise.read import read
from judgewise.read.frames import (
    as_json_lines,
    column_values,
    has_row_labels,
    order_of,
    with_orders,
)
from judgewise.read.paths import read_path
from judgewise.read.table import Column, ListedRows, Table
from judgewise.recipe.checked import no_report, record_of
from judgewise.recipe.choices import OPTIONS, Choices
from judgewise.session import Session
from judgewise.shape.dataset import Source
from judgewise.workspace.opening import Workspace, workspace_in

# A path, or rows that the caller holds. Their libraries are never imported.
RowsLike: TypeAlias = Any

_MAPPINGS = {"passes": "pass", "fails": "fail", "missing": "missing", "own": "own"}
_OWN_OPTIONS = {
    "passes": "the labels that mean worked",
    "fails": "the labels that mean didn't work",
    "missing": "the labels that leave a row out",
    "own": "the labels that are verdicts of their own",
    "choices": "a dictionary of choices, as the page saves them; the other options override it",
}
_ABOUT_FIGURES = ("columns", "criteria", "direction", "cluster", "weight", "count")
_SEVERAL = ("repeated", "counts")
# A choice that has a flag is an option too.
CHECK_OPTIONS = (*(name for name, option in OPTIONS.items() if option.group), *_MAPPINGS, "choices")
_COMPARE_OPTIONS = (
    *_MAPPINGS,
    *(name for name, option in OPTIONS.items() if option.group == "labels"),
    *(
        "sample",
        "failure_rate",
        "unlabelled",
        "min_caught",
        "min_confirmed",
        "min_kappa",
        "choices",
    ),
)


def check(path: RowsLike, *more_paths: RowsLike, test: bool = False, **options: Any) -> Report:
    """The Report on the judge in some rows, or in several sets of them that are joined on an id.

    Each is a file's path, a pandas or Polars data frame, a Hugging Face dataset or a list of
    dictionaries. A workspace's folder or file stands alone, and `test` asks for the figures of
    its test rows. Input that cannot be used raises InputError. A column goes by its name, or by
    its position from 1. The options are the command's flags:
    """
    choices = _choices(options, CHECK_OPTIONS)
    given = (path, *more_paths)
    with_index = any(map(has_row_labels, given))
    sources = [_source(at, rows, with_index) for at, rows in enumerate(given)]
    return _report(sources, choices, test=test)


def proposal(paths: Sequence[str], options: Mapping[str, Any]) -> Proposal:
    """The likeliest reading of some files, whatever doubts there are about it."""
    sources = [_source(at, path, with_index=False) for at, path in enumerate(paths)]
    session = Session()
    return finish(session.proposal(*_opened(session, sources, _choices(options, CHECK_OPTIONS))))


def rows_as_read(paths: Sequence[str], options: Mapping[str, Any]) -> Analysis:
    """Some files' rows, which need no ratings. Only a doubt about the rows themselves stops it."""
    session = Session()
    sources = [_source(at, path, with_index=False) for at, path in enumerate(paths)]
    opened = _opened(session, sources, _choices(options, CHECK_OPTIONS))
    doubts = finish(session.proposal(*opened)).doubts
    if asked := [doubt.text for doubt in doubts if doubt.code not in _ABOUT_FIGURES]:
        hint = "Save the reading with judgewise propose, check it, and give it as --choices."
        raise InputError(" ".join(asked), flag_hint=hint)
    return finish(session.analysis(*opened))


def compare(
    human_labels: Iterable[object], judge_labels: Iterable[object], **options: Any
) -> Report:
    """The Report on a judge's verdicts beside human labels, paired in order.

    None and NaN are gaps. Input that cannot be used raises InputError. The options are:
    """
    choices = _choices(options, _COMPARE_OPTIONS)
    humans, judges = _cells(human_labels, "human_labels"), _cells(judge_labels, "judge_labels")
    if len(humans) != len(judges):
        raise InputError(
            f"There are {counted(len(humans), 'human label')} and "
            f"{counted(len(judges), 'verdict')}. "
            "Give one of each for every row, with None for a gap."
        )
    if not humans:
        raise InputError("There are no labels to compare. Give one of each for every row.")
    ours, theirs = (getattr(side, "index", None) for side in (human_labels, judge_labels))
    if hasattr(ours, "equals") and hasattr(theirs, "equals") and _misaligned(ours, theirs):
        raise InputError(
            "The two columns have different indexes, so their rows may be mismatched. "
            "Align them first, or pass their `.values` to pair them as they stand."
        )
    if order := order_of(human_labels) or order_of(judge_labels):
        choices = {"order": list(order), **choices}
    columns = [Column("human", "human"), Column("judge", "judge")]
    table = Table(columns, ListedRows(list(zip(humans, judges, strict=True))), "labels")
    return _report([Source("", b"", table=table)], choices)


def _option_lines(names: Iterable[str]) -> str:
    lines = {name: option.help for name, option in OPTIONS.items()} | _OWN_OPTIONS
    return "".join(f"\n    {name}: {lines[name]}" for name in names)


check.__doc__ = cleandoc(check.__doc__ or "") + "\n" + _option_lines(CHECK_OPTIONS)
compare.__doc__ = cleandoc(compare.__doc__ or "") + "\n" + _option_lines(_COMPARE_OPTIONS)


def _source(at: int, rows: RowsLike, with_index: bool) -> Source:
    if isinstance(rows, str | os.PathLike):
        # pathlib would add a twentieth to the command's start.
        return Source(str(at), read_path(rows), name=os.path.basename(rows))  # noqa: PTH119
    table = finish(read(lines := as_json_lines(rows, with_index=with_index), {"format": "json"}))
    table = table._replace(columns=with_orders(table.columns, rows))
    table = table._replace(format=table.format.replace("JSON Lines", "data from Python"))
    return Source(str(at), lines, table=table, name=f"table {at + 1}")


@contextmanager
def _collection_paused() -> Iterator[None]:
    """Stop looking for cycles, which a big file's millions of lists hardly ever make."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_collection_paused()
def _report(sources: Sequence[Source], choices: Choices, *, test: bool = False) -> Report:
    session = Session()
    if saved := _workspace(session, sources, choices):
        analysis = finish(session.confirmed(saved.sources, saved.choices, saved.edits))
        if analysis.plan.question and not analysis.judges and saved.edits.get("labels"):
            raise InputError(
                "This workspace has labels, and no judge's verdicts yet. Add them with judgewise "
                "run, or in the page."
            )
        return finish(make_report(analysis, analysis.edits, on_test=test, is_saved=True))
    sources, choices, edits = _files(session, sources, choices)
    analysis = finish(session.confirmed(sources, choices, edits))
    if has_earlier_labels(edits) and (moved := finish(moved_rows(session.tables, analysis))):
        edits = moved_edits(edits, moved)
        analysis = finish(session.analysis(sources, choices, edits))
    require_its_rows(edits, analysis.unmatched)
    return finish(make_report(analysis, analysis.edits, on_test=True))


def _opened(
    session: Session, sources: Sequence[Source], choices: Choices
) -> tuple[list[Source], Choices, Edits]:
    saved = _workspace(session, sources, choices)
    return saved[:3] if saved else _files(session, sources, choices)


def _workspace(session: Session, sources: Sequence[Source], choices: Choices) -> Workspace | None:
    """The first source's workspace, if it is one, with these choices over its own."""
    saved = workspace_in(sources[0], session)
    if saved and sources[1:]:
        raise InputError("A workspace holds its own files. Add the others to it in the page.")
    return saved and saved._replace(choices={**saved.choices, **choices})


def _files(
    session: Session, sources: Sequence[Source], choices: Choices
) -> tuple[list[Source], Choices, Edits]:
    """The sources of rows, the choices in today's form, and the edits in any files of labels."""
    sources, choices, edits = lift_labels(sources, choices)
    if has_kept(choices):
        from judgewise.migrate.recipe import kept_recipe

        choices = finish(kept_recipe(session.tables, sources, choices)) or parted(choices)[0]
    return sources, choices, edits


def _choices(options: Mapping[str, Any], known: Iterable[str]) -> Choices:
    if unknown := options.keys() - set(known):
        raise TypeError(f"Unexpected option {min(unknown)!r}. The options are {', '.join(known)}.")
    given = {key: value for key, value in options.items() if value is not None}
    choices: dict[str, Any] = dict(checked_with_kept(given.pop("choices", {})))
    meanings: dict[str, str] = {}
    for key, value in given.items():
        if key in _MAPPINGS:
            for label in map(_cell, _listed(value)):
                if meanings.setdefault(normalise(label).text, _MAPPINGS[key]) != _MAPPINGS[key]:
                    raise InputError(f"The label “{label}” is given two meanings. Give it one.")
                choices["labels"] = choices.get("labels", {}) | {label: _MAPPINGS[key]}
        elif key == "order":
            choices[key] = [_cell(word) for word in _listed(value)]
        elif key == "same":
            spelt = {label: to[-1] for label, to in _conditions(value, "LABEL=OTHER").items()}
            choices[key] = choices.get(key, {}) | spelt
        elif key == "checked":
            choices[key] = value
        elif key == "where":
            choices[key] = _conditions(value, "COLUMN=VALUE")
        else:
            several = OPTIONS[key].kind.spelling in _SEVERAL
            choices[key] = _listed(value) if several else _number(value)
    if "checked" in choices:
        choices["checked"] = _record(choices["checked"])
    return checked_with_kept(choices)


def _record(report: Any) -> dict[str, Any]:
    """The record of a check, from its Report, its JSON or that JSON's path."""
    if not isinstance(report, str | os.PathLike):
        return record_of(report.to_dict() if isinstance(report, Report) else report, "checked")
    data, file = read_path(report), os.fspath(report)
    try:
        contents = json.loads(data)
    except (ValueError, RecursionError):
        raise no_report(file) from None
    return record_of(contents, file)


def _conditions(where: Any, form: str) -> dict[str, list[str]]:
    """Each name's values, from a dictionary or from texts such as "split=test"."""
    if isinstance(where, Mapping):
        return {str(name): [*map(_cell, _listed(values))] for name, values in where.items()}
    found: dict[str, list[str]] = {}
    for condition in _listed(where):
        name, equals, value = str(condition).partition("=")
        if not equals:
            raise InputError(f"“{condition}” names no value. Write it as {form}.")
        found.setdefault(name, []).append(value)
    return found


def _listed(value: Any) -> list[Any]:
    several = isinstance(value, Iterable) and not isinstance(value, str)
    return [_number(item) for item in (value if several else [value])]


def _number(value: object) -> object:
    """NumPy's numbers as Python's."""
    if isinstance(value, bool) or not isinstance(value, Real):
        return value
    return int(value) if isinstance(value, Integral) else float(value)


def _cells(values: Iterable[object], name: str) -> list[str]:
    unordered = isinstance(values, str | bytes | Mapping | Set)
    if unordered or not isinstance(values, Iterable) or getattr(values, "ndim", 1) != 1:
        raise InputError(f"{name} must be a sequence with one label for each row, such as a list.")
    return [_cell(value) for value in column_values(values)]


def _cell(value: object) -> str:
    if isinstance(value, Enum):
        return value.value if isinstance(value.value, str) else value.name
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return "" if value is None else str(value)


def _misaligned(ours: Any, theirs: Any) -> bool:
    """Whether the indexes conflict.

    One that only counts from 0 conflicts only with a shuffle of itself.
    """
    if ours.equals(theirs):
        return False
    counting = list(range(len(ours)))
    return set(ours) == set(theirs) or counting not in (list(ours), list(theirs))
