"""Each side's columns: those that the user chose, those guessed, and those of added files."""

from collections.abc import Sequence

from judgewise.columns.by_files import twins_of_named_files
from judgewise.columns.chosen import Chosen
from judgewise.columns.crash_signs import possible_signs
from judgewise.columns.guess import SIDES, Guess
from judgewise.columns.guesser import guess_sides
from judgewise.columns.name_clues import comparable, may_rate, with_values_first
from judgewise.columns.swapped import is_named_as_swapped
from judgewise.columns.systems import names_what_was_judged
from judgewise.recipe.choices import Choices, Side
from judgewise.shape.dataset import Dataset, SourceTable
from judgewise.shape.join_keys import chosen_id
from judgewise.shape.profiles import Profile

_LAST_RESORTS = ("only-person", "first-file", "not-added")


def find_sides(dataset: Dataset, chosen: Chosen, *, labelled: bool) -> Guess:
    columns = _may_be_raters(dataset, chosen)
    copies = [column for column in columns if _only_repeats(column, columns)]
    columns = [column for column in columns if column not in copies]
    added = {} if chosen.has_kept or dataset.stacked else _added(dataset, chosen, copies)
    guess = _what_is_known(dataset, chosen, columns, added)
    guess_sides(guess)
    if added:
        _make_room(guess, labels_added="human" in added.values())
    if labelled:
        _need_no_person(guess, dataset, any_added=bool(added))
    if added:
        _take_added(guess, columns, added)
    return guess


def _may_be_raters(dataset: Dataset, chosen: Chosen) -> list[Profile]:
    columns = [
        column
        for column in dataset.columns
        if column.at not in chosen.spoken_for and not is_named_as_swapped(column, dataset.columns)
        if not names_what_was_judged(column, dataset.columns, chosen.glossary(column))
    ]
    signs = possible_signs(columns, chosen)
    return [column for column in columns if column not in signs]


def _what_is_known(
    dataset: Dataset, chosen: Chosen, columns: Sequence[Profile], added: dict[int, Side]
) -> Guess:
    # An added file brings its own side's ratings, so it has no say in the other files' roles.
    free = [column for column in columns if column.source not in added]
    has_header = dataset.first_is_headed if added else dataset.table.has_header
    headless = not added and not dataset.first_is_headed
    settled = {*SIDES} if chosen.has_kept else {*chosen.sides}
    guess = Guess(free, has_header, settled, first_file_is_headless=headless)
    for side in SIDES:
        for column in chosen.having(side):
            kept = chosen.kept.get(column.at)
            guess.take(side, [column], kept["rule"] if kept else "chosen")
    guess.twins = twins_of_named_files(dataset, [*guess.humans, *guess.judges, *guess.free])
    return guess


def sides_alone(part: SourceTable, choices: Choices) -> set[Side]:
    """The sides that one source has, without the others."""
    named = {
        side for side in SIDES if any(chosen_id(part.columns, n) for n in choices.get(side, []))
    }
    free = [column for column in with_values_first(part.columns) if column != part.id]
    guess = guess_sides(Guess(free, part.table.has_header))
    return named | {side for side in SIDES if guess.taken[side]}


def _only_repeats(column: Profile, columns: Sequence[Profile]) -> bool:
    """Whether it is an earlier file's column again, beside its own file's new ratings."""
    if column.copy_of is None:
        return False
    beside = [c for c in columns if c.source == column.source and c != column and may_rate(c)]
    if _names_a_judge(column):
        # A rerun may well give the same verdicts.
        return any(
            c.copy_of is None and c.holds == column.holds and c.named in ("judge", "rating")
            for c in beside
        )
    return any(other.copy_of is None or _names_a_judge(other) for other in beside)


def _names_a_judge(column: Profile) -> bool:
    return "judge" in (column.named, column.role) or column.is_called("verdict")


def _added(dataset: Dataset, chosen: Chosen, copies: Sequence[Profile]) -> dict[int, Side]:
    """By source, the side that a later file is for, where the user or its columns say so."""
    judged = {column.stem for column in chosen.having("judge")}
    has_roles = {dataset.columns[at].source for at in chosen.roles}
    versions = [column for column in copies if _names_a_judge(column)]
    versions += [
        c
        for c in dataset.columns
        if c.stem in judged and c.source and c.at not in chosen.own and chosen.own
    ]
    added: dict[int, Side] = {c.source: "judge" for c in versions if c.source not in has_roles}
    return added | {at: side for at, p in enumerate(dataset.parts) if (side := p.source.added_as)}


def _make_room(guess: Guess, *, labels_added: bool) -> None:
    """Give a lone column of ratings to whichever side was not added."""
    other: Side = "judge" if labels_added else "human"
    by_position = not guess.has_header and not guess.chosen
    lone = guess.offered.get("judge", [])
    if by_position and guess.humans and not any(judge.could_rate for judge in guess.judges):
        lone, guess.taken = guess.humans, {"human": [], "judge": []}
    if not guess.humans and not guess.judges and len(lone) == 1:
        guess.take(other, lone, "not-added")
    if labels_added and "human" not in guess.chosen:
        guess.taken["human"] = [column for column in guess.humans if column.holds != "nothing"]


def _need_no_person(guess: Guess, dataset: Dataset, *, any_added: bool) -> None:
    """Drop a last-resort guess at the person, where the rows have labels from the page.

    One with gaps still may be, as those labels may fill them.
    """

    def may_be(column: Profile) -> bool:
        sample = dataset.table.rows.sample()
        return column.named in ("human", "rating") or not all(row[column.at] for row in sample)

    guess.taken["human"] = [
        c for c in guess.humans if guess.rules[c.at] not in _LAST_RESORTS or may_be(c)
    ]
    if guess.lacks("judge") and not guess.humans and not any_added:
        called = [c for c in guess.offered.get("judge", []) if c.is_called("verdict")]
        guess.take("judge", called, "verdict")
    offered = guess.offered.get("human", [])
    guess.offered["human"] = [c for c in offered if may_be(c) and c not in guess.judges]


def _take_added(guess: Guess, columns: Sequence[Profile], added: dict[int, Side]) -> None:
    unclear = set()
    for source, side in sorted(added.items(), key=lambda entry: SIDES.index(entry[1])):
        its = [column for column in columns if column.source == source]
        if all(column.source != source for column in guess.humans + guess.judges):
            ratings = _added_ratings(its, side, guess.partners(side))
            guess.take(side, ratings, "added")
            if not ratings and side not in guess.chosen and any(c.could_rate for c in its):
                unclear.add(side)
    for side in unclear:
        guess.taken[side] = []
    rest = [c for c in columns if c.could_rate and c not in guess.humans + guess.judges]
    # New verdicts raise no new doubt about where the human labels are.
    people = [column for column in guess.offered.get("human", []) if column in rest]
    guess.offered = {"human": rest if "human" in added.values() else people, "judge": rest}


def _added_ratings(its: list[Profile], side: Side, partners: Sequence[Profile]) -> list[Profile]:
    """The ratings in a file that the user added as one side's, whatever they are called."""
    if side == "human" and (people := guess_sides(Guess(its, has_header=True)).humans):
        return people
    declared = [column for column in its if column.role == "judge"]
    fitting = [column for column in its if may_rate(column) and comparable(column, partners)]
    named = [column for column in fitting if column.named in ("judge", "rating")] or fitting
    in_words = [column for column in named if column.holds != "numbers"] or named
    return declared or (in_words if len(in_words) == 1 else [])
