"""The column that names each row's system or date, and the one that names its input."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judgewise.base.dates import Period
from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.propose.clues import has_word, is_called, named
from judgewise.propose.dates import propose_date_format_of, propose_period
from judgewise.propose.draft import as_list
from judgewise.propose.given import Given
from judgewise.propose.names import words
from judgewise.read.table import SAMPLE_ROWS, Row
from judgewise.recipe.choices import ColumnName, Recipe
from judgewise.recipe.recipe import FILE
from judgewise.shape.dataset import Dataset
from judgewise.shape.profiles import Profile, found_in

_SYSTEM_NAMES = ("file", "prompt label", "prompt name", "run name", "output model")
_OTHERS = {"judge", "grader", "evaluator", "annotator", "human", "output", "answer", "response"}
_INPUTS = ("input", "question", "prompt", "query", "instruction")
_LONGEST_NAME = 80
_MOST_NAMES = 50
# Up to this many questions to an id are a few that were reworded.
_SAME_QUESTIONS = 1.05


class SystemOffer(NamedTuple):
    """A column that could divide the rows into systems, or into periods."""

    column: Profile
    period: Period | None
    # Its name or its values make that likely, so the page suggests it.
    likely: bool


def propose_systems(given: Given, recipe: Recipe) -> Job[None]:
    """Complete the choices that go with a column of systems."""
    dataset = given.dataset
    if not isinstance(name := recipe.get("system"), str | int):
        recipe.pop("input", None)
        return
    if not (found := _system_column(given, name)):
        given.draft.find(dataset.columns, [name])
        del recipe["system"]
        return
    system = found[0]
    recipe["system"] = dataset.name_of(system)
    if "input" not in recipe:
        chosen = [
            c for n in as_list(given.draft.choices.get("id")) for c in found_in(dataset.columns, n)
        ]
        shared = (
            next((c for c in chosen if c != system), chosen[0])
            if chosen
            else _input(dataset, system)
        )
        if shared and shared.declared_role != "item":
            shared = yield from _what_was_asked(dataset, shared, system)
        recipe["input"] = dataset.name_of(shared) if shared else ""
    if "period" in recipe and "date_format" not in recipe:
        date_format, doubt = yield from propose_date_format_of(dataset.table, system.at)
        recipe["date_format"] = date_format or "iso"
        if doubt:
            given.draft.doubt(doubt.code, doubt.text)


def _system_column(given: Given, name: ColumnName) -> list[Profile]:
    dataset = given.dataset
    # An export's own "prompt" is filled in with each input, and its label names it.
    labelled = found_in(dataset.columns, f"{name} label") if name == "prompt" else []
    found = labelled or found_in(dataset.columns, name)
    each_its_own = len(found) > 1 and all(len(column.labels) == 1 for column in found)
    if dataset.matches and (each_its_own or (name == FILE and not found)):
        raise InputError(
            "The files are joined side by side. To make each one a system, stack them.",
            flag_hint="Say so with --stack.",
        )
    return found


def _input(dataset: Dataset, system: Profile) -> Profile | None:
    """The column whose values the systems share, where the user has named none."""
    sample = dataset.table.rows.sample()
    columns = [column for column in dataset.columns if column.at != system.at]
    if item := next((column for column in columns if column.declared_role == "item"), None):
        return item
    once = [c for c in _named_as_inputs(columns) if _is_distinct(sample, system.at, c.at)]
    # Rows sorted by system may show no repeat in the sample, and then an id is the best guess.
    repeating = [c for c in once if not _is_distinct(sample, c.at)]
    row_id = next((column for column in dataset.id if column != system), None)
    if row_id and is_called(row_id, "id", "item", "item id") and len(row_id.labels) > 1:
        repeating[:0] = [] if _is_distinct(sample, row_id.at) else [row_id]
    return next(iter([*repeating, *once]), None)


def _what_was_asked(dataset: Dataset, key: Profile, system: Profile) -> Job[Profile]:
    """The id, unless it names other questions in other systems, as a row number may."""
    asked = next((c for c in dataset.columns if c != system and is_called(c, *_INPUTS)), key)
    if asked == key:
        return key
    pairs: set[tuple[int, int]] = set()
    for block in dataset.table.rows.blocks([key.at, asked.at]):
        keys, texts = (map(str.strip, cells) for cells in block.cells)
        pairs.update(
            (hash(k), hash(text)) for k, text in zip(keys, texts, strict=True) if k and text
        )
        yield block.done
    ids, questions = (len({pair[at] for pair in pairs}) for at in (0, 1))
    # Each system may wrap one question in a prompt of its own, and then no text has two ids.
    moved = questions < len(pairs) or is_called(asked, "question", "query")
    # A column of a few values names templates, and no questions.
    return asked if moved and len(pairs) > _SAME_QUESTIONS * ids and 2 * questions > ids else key


def _named_as_inputs(columns: Sequence[Profile]) -> list[Profile]:
    return [c for c in columns if named(c) == "id"] + [c for c in columns if is_called(c, *_INPUTS)]


def offers(dataset: Dataset, free: Sequence[Profile]) -> Iterator[SystemOffer]:
    """Each of the `free` columns that holds a few short names, or dates."""
    sample = dataset.table.rows.sample()
    # One name in a full sample may be followed by others further down.
    goes_on = 2 * len(sample) >= SAMPLE_ROWS
    for column in free:
        cells = Counter(cell for row in sample if (cell := row[column.at].strip()))
        if not cells or (max(map(len, cells)) > _LONGEST_NAME and column.declared_role != "other"):
            continue
        is_named = _names_a_system(column)
        if not is_named and (dated := propose_period(column.stem, cells)):
            yield SystemOffer(column, *dated)
        elif len(cells) <= min(_MOST_NAMES, cells.total() / 2) and (
            len(cells) > 1 or (is_named and goes_on)
        ):
            yield SystemOffer(column, None, is_named)


def _names_a_system(column: Profile) -> bool:
    its = set(words(column.stem))
    if column.declared_role == "other" and is_called(column, "prompt"):
        return True
    return is_called(column, *_SYSTEM_NAMES) or (
        has_word(column.stem, "system") and not its & _OTHERS
    )


def _is_distinct(rows: Sequence[Row], *columns: int) -> bool:
    return len({tuple(row[at] for at in columns) for row in rows}) == len(rows)
