"""The column that names each row's system or date, and the one that names its input."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judgewise.base.dates import Period
from judgewise.base.errors import InputError
from judgewise.base.jobs import finish
from judgewise.base.names import words
from judgewise.base.pairs import pair_verdict
from judgewise.base.wording import quoted
from judgewise.columns.plan import Glossary, SystemColumns
from judgewise.propose.dates import propose_date_format_of, propose_period
from judgewise.read.table import SAMPLE_ROWS, Row
from judgewise.recipe.choices import Choices
from judgewise.shape.dataset import Dataset
from judgewise.shape.join_keys import chosen_id
from judgewise.shape.profiles import Profile, matching
from judgewise.shape.stack import FILE_COLUMN

_SYSTEM_WORDS = {
    *("system", "model", "provider", "variant", "candidate", "arm", "experiment", "agent"),
    *("release", "version", "generator", "bot", "build", "config", "pipeline"),
}
_SYSTEM_NAMES = ("file", "prompt label", "prompt name", "run name", "output model")
_OTHERS = {"judge", "grader", "evaluator", "annotator", "human", "output", "answer", "response"}
_INPUTS = ("input", "question", "prompt", "query", "instruction")
_GO_WITH_IT = ("no_worse_than", "baseline", "period", "looks")
_LONGEST_NAME = 80
_MOST_NAMES = 50


class Offer(NamedTuple):
    """A column that could divide the rows into systems, or into periods."""

    column: Profile
    period: Period | None
    # Its name or its values make that likely, so the page suggests it.
    likely: bool


def system_column(dataset: Dataset, choices: Choices) -> Profile | None:
    """The column that the user chose, without which the choices that go with it are refused."""
    if "system" not in choices:
        if given := [name for name in _GO_WITH_IT if name in choices]:
            raise InputError(
                f"The choice “{given[0]}” is about systems, and no column was chosen to name them.",
                flag_hint="Choose one with --system.",
            )
        return None
    name = choices["system"]
    # An export's own "prompt" is filled in with each input, and its label names it.
    labelled = chosen_id(dataset.columns, f"{name} label") if name == "prompt" else []
    found = labelled or (chosen_id(dataset.columns, name) and matching(dataset.columns, name))
    each_its_own = len(found) > 1 and all(len(column.labels) == 1 for column in found)
    joined = len(dataset.parts) > 1 and not dataset.stacked
    if joined and (each_its_own or (name == FILE_COLUMN and not found)):
        raise InputError(
            "The files are joined side by side. To make each one a system, stack them.",
            flag_hint="Say so with --stack.",
        )
    return (found or matching(dataset.columns, name))[0]


def system_columns(
    dataset: Dataset,
    choices: Choices,
    system: Profile,
    row_id: Profile | None,
    raters: Sequence[Profile],
) -> SystemColumns:
    if system.at in {column.at for column in raters}:
        raise InputError(
            f"The column {quoted(system.name)} holds ratings, so it cannot name the systems too. "
            "Choose the column that names each row's model or prompt."
        )
    _require_own_ratings(dataset, system, raters)
    wanted = dataset.parts[0].wanted_id
    named = [] if wanted is None else chosen_id(dataset.columns, wanted)
    given = row_id if wanted is not None and not named else next(iter(named), None)
    if given and given.at == system.at:
        raise InputError(
            f"The column {quoted(system.name)} is chosen as both the id and the system. "
            "The id names the input that the systems share."
        )
    shared = given or _input(dataset, system, row_id)
    are_files = dataset.stacked and system.name == FILE_COLUMN
    if "period" not in choices:
        return SystemColumns(system, None, shared, are_files)
    date_format, doubt = finish(propose_date_format_of(dataset.table, system.at))
    if doubt:
        raise InputError(doubt.text)
    return SystemColumns(system, choices["period"], shared, are_files, date_format or "iso")


def _require_own_ratings(dataset: Dataset, system: Profile, raters: Sequence[Profile]) -> None:
    """Refuse a file that is joined on the input alone: one rating would stand for every system."""
    if not any(note.code == "joined-to-repeats" for note in dataset.table.notes):
        return
    for column in raters:
        part = dataset.parts[column.source]
        if column.source != system.source and not chosen_id(part.columns, system.stem):
            raise InputError(
                f"File {part.file + 1} does not say which system each rating in "
                f"{quoted(column.name)} is of. Add the column {quoted(system.stem)} to it."
            )


def _input(dataset: Dataset, system: Profile, row_id: Profile | None) -> Profile | None:
    """The column whose values the systems share, where the user has named none."""
    sample = dataset.table.rows.sample()
    columns = [column for column in dataset.columns if column.at != system.at]
    if item := next((column for column in columns if column.role == "item"), None):
        return item
    once = [c for c in _named_as_inputs(columns) if _is_distinct(sample, system.at, c.at)]
    # Rows sorted by system may show no repeat in the sample, and then an id is the best guess.
    repeating = [c for c in once if not _is_distinct(sample, c.at)]
    if row_id and row_id.is_called("id", "item", "item id") and len(row_id.labels) > 1:
        repeating[:0] = [] if _is_distinct(sample, row_id.at) else [row_id]
    return next(iter([*repeating, *once]), None)


def _named_as_inputs(columns: Sequence[Profile]) -> list[Profile]:
    return [c for c in columns if c.named == "id"] + [c for c in columns if c.is_called(*_INPUTS)]


def offers(dataset: Dataset, free: Sequence[Profile]) -> Iterator[Offer]:
    """Each of the `free` columns that holds a few short names, or dates."""
    sample = dataset.table.rows.sample()
    # One name in a full sample may be followed by others further down.
    goes_on = 2 * len(sample) >= SAMPLE_ROWS
    for column in free:
        cells = Counter(cell for row in sample if (cell := row[column.at].strip()))
        if not cells or (max(map(len, cells)) > _LONGEST_NAME and column.role != "other"):
            continue
        named = _names_a_system(column)
        if not named and (dated := propose_period(column.stem, cells)):
            yield Offer(column, *dated)
        elif len(cells) <= min(_MOST_NAMES, cells.total() / 2) and (
            len(cells) > 1 or (named and goes_on)
        ):
            yield Offer(column, None, named)


def names_what_was_judged(column: Profile, columns: Sequence[Profile], glossary: Glossary) -> bool:
    """Whether a column such as `model` holds the systems' names, and not a model's verdicts."""
    if column.holds != "labels" or column.role or not _names_a_system(column):
        return False
    others = [other for other in columns if other.stem != column.stem]
    if _is_one_of_a_pair(column, others):
        return True
    known = {*glossary.mapped, *glossary.same, *glossary.order}
    judged = any(c.holds != "labels" and c.named in ("judge", "rating") for c in others)
    judged = judged or column.is_called("model name")
    return judged and column.labels.isdisjoint(known.union(*(other.labels for other in others)))


def _is_one_of_a_pair(column: Profile, others: Sequence[Profile]) -> bool:
    """Whether a verdict names it as the winner, as one does with `model_a`."""
    name = column.stem.casefold()
    is_named = pair_verdict(name) is not None and any(name in other.labels for other in others)
    return is_named and not any(map(pair_verdict, column.labels))


def _names_a_system(column: Profile) -> bool:
    its = set(words(column.stem))
    if column.role == "other" and column.is_called("prompt"):
        return True
    return column.is_called(*_SYSTEM_NAMES) or bool(its & _SYSTEM_WORDS and not its & _OTHERS)


def _is_distinct(rows: Sequence[Row], *columns: int) -> bool:
    return len({tuple(row[at] for at in columns) for row in rows}) == len(rows)
