"""The columns about the two sides of a pair: their systems, their outputs and their lengths."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from judgewise.base.jobs import Job
from judgewise.base.pairs import pair_readings
from judgewise.load.pair_columns import PairColumns, paired_systems
from judgewise.load.plan import Plan
from judgewise.propose.clues import has_word
from judgewise.propose.draft import as_list, is_settled
from judgewise.propose.given import Given
from judgewise.propose.names import group, words
from judgewise.recipe.choices import Recipe
from judgewise.shape.profiles import Profile

_LETTERS = (("a", "b"), ("left", "right"))
# These may as well count turns or passages.
_NUMBERS = (("1", "2"), ("0", "1"), ("first", "second"))
_LONGEST_NAME = 80
_CONVERSATIONS = {"conversation", "messages", "transcript", "chat", "text"}
_LENGTHS = {"length", "len", "chars", "characters", "words", "tokens"}


def twins(columns: Sequence[Profile]) -> list[PairColumns]:
    """The columns that are named alike but for a place, as `model_a` and `model_b` are."""
    return [both for places in (*_LETTERS, *_NUMBERS) for both in _twins(columns, places)]


def _twins(columns: Sequence[Profile], places: tuple[str, str]) -> list[PairColumns]:
    by_name = {tuple(words(column.stem)): column for column in reversed(columns)}
    return [
        (first, second)
        for name, first in reversed(by_name.items())
        for at, word in enumerate(name)
        if word == places[0] and (second := by_name.get((*name[:at], places[1], *name[at + 1 :])))
    ]


def sides_of_a_pair(columns: Sequence[Profile]) -> list[PairColumns]:
    """All the twins that change places when the outputs do. None, unless that is plain."""
    for places in (*_LETTERS, *_NUMBERS):
        found = _twins(columns, places)
        of_outputs = [*map(_hold_outputs, found)]
        if any(of_outputs) and (places in _LETTERS or (all(of_outputs) and not found[1:])):
            return found
    return []


def length_columns(plan: Plan) -> PairColumns | None:
    """The two outputs, or else their lengths."""
    found = twins([column for column, role, _ in plan.uses if role in ("none", "note")])
    lengths = [
        both
        for both in found
        if _LENGTHS.intersection(words(both[0].stem))
        and all(column.content_type == "numbers" for column in both)
    ]
    return next(iter([*filter(_hold_outputs, found), *lengths]), None)


def _hold_outputs(both: PairColumns) -> bool:
    if any(column.content_type in ("numbers", "nothing") for column in both):
        return False
    if _are_named_as_systems(both):
        return False
    said = {*words(both[0].stem)} & {*words(both[1].stem)}
    outputs = group("output") | _CONVERSATIONS
    is_prose = both[0].content_type in ("text", "replies")
    return said <= outputs | group("qualifier") and bool(said & outputs or is_prose)


def propose_pair_systems(given: Given, recipe: Recipe, free: Sequence[Profile]) -> Job[None]:
    """Settle `system` as one column, two or none. Two are proposed where they plainly are such."""
    draft, dataset = given.draft, given.dataset
    names = as_list(recipe.pop("system", None))
    if len(names) == 1:
        recipe["system"] = names[0]
    elif names:
        found = [column for name in names for column in draft.find(dataset.columns, [name])[:1]]
        if len(found) == len(names):
            recipe["system"] = [*map(dataset.name_of, found)]
    elif "system" not in draft.choices and not is_settled(draft.entries[0]):
        plain = [both for both in twins(free) if _are_named_as_systems(both)]
        if len(plain) == 1 and _rate_pairs(given, recipe):
            systems = yield from paired_systems(dataset.table.rows, plain[0])
            # With one system in each place, A and B are the systems.
            if systems and len({(a, b) for a, b in systems.pairs if a and b and a != b}) > 1:
                recipe["system"] = [*map(dataset.name_of, plain[0])]


def _are_named_as_systems(both: PairColumns) -> bool:
    said = {*words(both[0].stem)} & {*words(both[1].stem)}
    is_named = said & group("system") and said <= group("system") | {"name", "id"}
    # Such columns may hold what each model wrote.
    are_short = all(len(label) <= _LONGEST_NAME for column in both for label in column.labels)
    return bool(is_named) and are_short and not any(column.unique for column in both)


def plainly_of_systems(columns: Sequence[Profile]) -> list[Profile]:
    """Those that name a pair's systems, though "model" is a word for a judge too."""
    plain = filter(_are_named_as_systems, twins(columns))
    named = [c for both in plain for c in both if c.content_type == "labels"]
    of_pairs = [column for column in columns if named and _say_which_won([column])]
    return [column for column in named if of_pairs and column not in of_pairs]


def _rate_pairs(given: Given, recipe: Recipe) -> bool:
    """Whether there is a judge, and every column of ratings says A, B or tie."""
    raters = [rater for rater in recipe["raters"] if "column" in rater]
    told = (to for rater in raters for to in rater.get("labels", {}).values())
    if {"pass", "fail"}.intersection(told) or any("order" in rater for rater in raters):
        return False
    columns = [c for r in raters for c in given.columns(given.source_of(r), [r["column"]])]
    return any(rater["side"] == "judge" for rater in raters) and _say_which_won(columns)


def _say_which_won(columns: Sequence[Profile]) -> bool:
    return pair_readings([dict.fromkeys(column.labels, 1) for column in columns]) is not None


def system_columns(plan: Plan) -> Iterator[PairColumns]:
    """Each two columns that may name a pair's systems, the likeliest first."""
    if plan.pair_systems:
        yield plan.pair_systems
    if not _say_which_won([rater.column for rater in plan.raters]):
        return
    rated = {label for rater in plan.raters for label in rater.column.labels}
    columns = [
        column
        for column, role, _ in plan.uses
        if role in ("none", "note", "id") and rated.isdisjoint(column.labels)
        if column.content_type == "labels" or has_word(column.stem, "system")
    ]
    named = sorted(twins(columns), key=lambda both: not _are_named_as_systems(both))
    alike = [
        (first, second)
        for first, second in combinations(columns, 2)
        if len(first.labels & second.labels) > 1 and not first.unique
    ]
    for both in dict.fromkeys([*named, *alike]):
        if not _hold_outputs(both) and {*both} != {*(plan.pair_systems or ())}:
            yield both


def naming_a_pairs_systems(plan: Plan) -> list[Profile]:
    """The columns that do so, or plainly could, whether or not the systems are being ranked."""
    plain = filter(_are_named_as_systems, twins(plan.dataset.columns))
    return [column for both in (plan.pair_systems or (), *plain) for column in both]


def places_hold_several_systems(plan: Plan) -> bool:
    return any(_varies(plan, column) for both in system_columns(plan) for column in both)


def _varies(plan: Plan, column: Profile) -> bool:
    names: set[str] = set()
    for block in plan.dataset.table.rows.blocks([column.at]):
        names.update(filter(None, block.cells[0]))
        if len(names) > 1:
            return True
    return False
