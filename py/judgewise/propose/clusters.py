"""Which column says that rows belong together, and which how many rows each stands for."""

from collections.abc import Sequence
from operator import eq
from typing import NamedTuple

from judgewise.base.caching import cached_by_first
from judgewise.base.jobs import Job
from judgewise.base.labels import normalise, number
from judgewise.base.wording import quoted
from judgewise.propose.clues import clue, has_word, is_called, named
from judgewise.propose.given import Given
from judgewise.propose.names import group, words
from judgewise.read.table import Rows
from judgewise.recipe.choices import Recipe
from judgewise.recipe.recipe import EACH, STAR
from judgewise.shape.dataset import Dataset
from judgewise.shape.profiles import Profile, found_in
from judgewise.shape.row_ids import id_key, reads_as_text

# From here on a needless cluster costs little. Fewer values may as well be categories.
FEWEST_CLUSTERS = 15
# Fewer rows are too few either way, so they are taken as repeats with no question.
_ROWS_FOR_A_VERDICT = 30
# Past this size a file is not read once more only to learn that nothing repeats.
_LARGE_FILE = 2_000_000


class _Repeats(NamedTuple):
    values: int
    rows: int
    # Most rows follow another with the same value, as a list's items follow its first.
    in_runs: bool


def propose_clusters(given: Given, recipe: Recipe, free: Sequence[Profile]) -> Job[None]:
    """Name the cluster, unless the user has, or has said that there is none.

    That nothing repeats is not stored, since it would pass for their word once rows are added.
    """
    if "cluster" in recipe:
        return
    dataset = given.dataset
    declared = _declared(dataset, recipe)
    inputs = [c for c in free if _names_an_input(c) or _holds_a_question(dataset, c)]
    inputs = list(dict.fromkeys([*declared, *inputs]))
    others = [c for c in free if _is_an_id(c) and c not in inputs]
    if only := _enough_for_a_large_file(dataset, [*inputs, *others]):
        recipe["cluster"] = dataset.name_of(only)
        return
    found = yield from _repeats(dataset.table.rows, [*inputs, *others])
    few = {c for c in found if found[c].values < FEWEST_CLUSTERS and c not in declared}
    categories = {*others, *found_in(dataset.columns, recipe.get("by", ""))} & few
    repeating = [c for c in found if 1 < found[c].values < found[c].rows and c not in categories]
    if not repeating:
        return
    best = min(
        repeating, key=lambda c: (c in few, c in others, not found[c].in_runs, found[c].values)
    )
    recipe["cluster"] = dataset.name_of(best)
    if best in few and (found[best].rows >= _ROWS_FOR_A_VERDICT or "count" in recipe):
        given.draft.doubt(
            "cluster",
            f"{quoted(best.name)} has only {found[best].values} different values in "
            f"{found[best].rows:,} rows. Are rows with the same value repeats of one input, which "
            "say less than separate rows would? Or are the values only categories?",
        )


def propose_weight(given: Given, recipe: Recipe, free: Sequence[Profile]) -> Job[None]:
    """A column that is named as a weight is used or asked about, unless it never changes."""
    called = [c for c in free if group("weight").intersection(words(c.stem)[-1:])]
    called = [
        c
        for c in called
        if c.content_type in ("numbers", "verdicts") and c.declared_role in (None, "other")
    ]
    if "weight" in recipe or not called:
        return
    found = yield from _repeats(given.dataset.table.rows, called)
    if not (varied := [column for column in called if found[column].values > 1]):
        return
    best = max(varied, key=lambda column: has_word(column.stem, "sampling"))
    numbers = (number(normalise(row[best.at]).text) for row in given.dataset.table.rows.sample())
    # The weights of a list's items are a rubric's points.
    could_be = STAR not in best.name and all(n is None or n > 0 for n in numbers)
    recipe["weight"] = given.dataset.name_of(best) if could_be else False
    if not could_be or not has_word(best.stem, "sampling"):
        question = f"Does {quoted(best.name)} say how many rows each sampled row stands for?"
        given.draft.doubt("weight", question)


def _declared(dataset: Dataset, recipe: Recipe) -> list[Profile]:
    """The record that a star divided, an export's item, and the input that systems share."""
    record = dataset.id[:1] if any(column.name == EACH for column in dataset.id[1:]) else ()
    items = [column for column in dataset.columns if column.declared_role == "item"]
    return [*record, *items, *found_in(dataset.columns, recipe.get("input", ""))]


def _is_an_id(column: Profile) -> bool:
    """Whether it is an id, and not of who answered or rated, a category, or a place in a list."""
    whose = " ".join(words(column.stem)[-2:])
    not_inputs = has_word(whose, "system", "criterion", "no input") or clue(whose).side
    is_id = named(column) == "id" or is_called(column, *group("input id"))
    return is_id and not not_inputs and STAR not in column.name and column.content_type != "nothing"


def _names_an_input(column: Profile) -> bool:
    return _is_an_id(column) and group("input", "input id").issuperset(words(column.stem)[-2:])


def _holds_a_question(dataset: Dataset, column: Profile) -> bool:
    said = [word for word in words(column.stem) if word != "text"]
    is_named = group("question").intersection(said[-1:]) and not {"system", "judge"} & {*said}
    if not is_named or STAR in column.name:
        return False
    cells = [cell for row in dataset.table.rows.sample() if (cell := row[column.at])]
    return 2 * sum(reads_as_text(cell[:200]) for cell in cells) > len(cells)


def _enough_for_a_large_file(dataset: Dataset, columns: Sequence[Profile]) -> Profile | None:
    """The one column that could matter, which changes nothing if it turns out not to repeat."""
    if sum(len(part.source.data) for part in dataset.parts) < _LARGE_FILE:
        return None
    # Rows that repeat a row's own id repeat whatever else names its input.
    left = [c for c in columns if not (c.unique and is_called(c, "id"))] or columns
    if len(left) != 1:
        return None
    values = {row[left[0].at] for row in dataset.table.rows.sample()} - {""}
    return left[0] if len(values) >= FEWEST_CLUSTERS else None


@cached_by_first
def _counted(_: object) -> dict[int, _Repeats]:
    """By column, what has been counted of some rows."""
    return {}


def _repeats(rows: Rows, columns: Sequence[Profile]) -> Job[dict[Profile, _Repeats]]:
    """How each column's cells repeat, in the whole table."""
    known = _counted(rows)
    new = [column.at for column in columns if column.at not in known]
    seen: list[set[int]] = [set() for _ in new]
    filled, following = [0] * len(new), [0] * len(new)
    for block in rows.blocks(new) if new else ():
        for place, cells in enumerate(block.cells):
            keys = list(filter(None, map(id_key, cells)))
            seen[place].update(map(hash, keys))
            filled[place] += len(keys)
            following[place] += sum(map(eq, keys, keys[1:]))
        yield block.done
    for at, values, count, alike in zip(new, map(len, seen), filled, following, strict=True):
        known[at] = _Repeats(values, count, in_runs=2 * alike > count - values)
    return {column: known[column.at] for column in columns}
