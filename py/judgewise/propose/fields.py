"""The one list of fields: which columns a rater may see, and why the others are held back."""

from collections.abc import Sequence
from typing import NamedTuple

from judgewise.load.plan import Plan
from judgewise.propose.clues import named
from judgewise.propose.names import group, suggested_role, words
from judgewise.propose.prompt_fields import twin_outputs
from judgewise.propose.verdict_leaks import (
    RowRatings,
    named_for_a_remark,
    named_for_judging,
    why_values_tell,
)
from judgewise.recipe.recipe import EACH
from judgewise.shape.profiles import Profile

# These hold a row's other fields as well as its ratings.
_CONTAINERS = frozenset({"metadata", "meta", "data", "vars", "inputs", "outputs", "fields", "row"})
_REMARK = "Its name suggests a remark on the row."
_ID = "It only names the row."
UNKNOWN_ORIGIN = "It came beside ratings, so a judge or a rater may have written it."


class ProposedField(NamedTuple):
    column: Profile
    # Why it is held back unless the user ticks it, or "" if it is not.
    why: str


def fields(
    plan: Plan, raters: Sequence[RowRatings], of_one_system: Sequence[Profile] = ()
) -> list[ProposedField]:
    """Each column that could be shown. `raters` holds the ratings of the table's sample."""
    sample = plan.dataset.table.rows.sample()
    cells = {column.at: [row[column.at] for row in sample] for column in offered_columns(plan)}
    home = _source_of_the_rows(plan, cells)
    unclaimed = unclaimed_ratings(plan)
    raters = [*raters, *([row[c.at] or None for row in sample] for c in unclaimed)]
    texts = {
        field_name(column): column
        for column in offered_columns(plan)
        if _is_text(column) or (column.content_type == "labels" and column.unique)
    }
    compared = [texts[name] for pair in twin_outputs([*texts])[:1] for name in pair]

    def why(column: Profile) -> str:
        if column in unclaimed:
            return "It may hold ratings."
        if _is_an_id(column, plan, cells[column.at]):
            return _ID
        held_back = _why_held_back(column, plan, home)
        if not held_back and column in of_one_system:
            return "It tells which system the row is from."
        if column in compared:
            return held_back or why_values_tell(cells[column.at], raters)
        return held_back or _why_it_tells(column, plan, cells[column.at], raters)

    found = [ProposedField(column, why(column)) for column in offered_columns(plan)]
    known = compared + _of_known_origin(plan, [column for column, why in found if not why])
    found = [ProposedField(c, why or ("" if c in known else UNKNOWN_ORIGIN)) for c, why in found]
    return _with_something_shown(found)


def _of_known_origin(plan: Plan, columns: Sequence[Profile]) -> list[Profile]:
    """Those that were there before anyone rated the row.

    A judge's words can go by any name, so we list the names of what is judged, and not theirs.
    """
    rated = {rater.column.source for rater in plan.raters}
    known = [
        c for c in columns if c.source not in rated or c.declared_role == "text" or _is_an_input(c)
    ]
    # A row has one output, or a pair of them. A further "response" is as likely the judge's.
    outputs = [column for column in columns if is_an_output(column)]
    return known + [c for c in outputs if _name_words(c) == _name_words(outputs[0])]


def _is_an_input(column: Profile) -> bool:
    said = _name_words(column)
    is_given = group("given") & {*said} and group("given", "output", "qualifier").issuperset(said)
    return bool(is_given) or column.stem == EACH or said in (["text"], ["content"])


def is_an_output(column: Profile) -> bool:
    said = _name_words(column)
    return (
        bool(said) and said[-1] in group("output") and group("output", "qualifier").issuperset(said)
    )


def _name_words(column: Profile) -> list[str]:
    """The words of its name's last step, less a side of a pair and a closing "text"."""
    steps = [step for step in column.stem.split(".") if words(step)] or [""]
    said = [w for w in words(steps[-1]) if not w.isdecimal() and w not in group("side")]
    return said[:-1] if said[1:] and said[-1] == "text" else said


def _with_something_shown(found: list[ProposedField]) -> list[ProposedField]:
    # A row must show something, and its only text may be called `note`.
    if not any(not why and _is_text(column) for column, why in found):
        doubted = [
            c for c, why in found if why in (UNKNOWN_ORIGIN, _REMARK) and c.declared_role is None
        ]
        wanted = [*filter(_is_text, doubted), *doubted][:1]
        found = [ProposedField(c, "" if c in wanted else why) for c, why in found]
    if all(why for _, why in found):
        found = [ProposedField(c, "" if why == _ID else why) for c, why in found]
    return found


def offered_columns(plan: Plan) -> list[Profile]:
    """The columns that are neither ratings nor a judge's reasons, the first of each name."""
    barred = [c for r in plan.raters for c in (r.column, r.conditions, *r.reasons)]
    barred += [plan.counts, plan.confidence]
    taken = {column.at for column in barred if column}
    by_name: dict[str, Profile] = {}
    for column in plan.dataset.columns:
        if column.at not in taken and column.declared_role not in ("human", "judge", "reason"):
            by_name.setdefault(field_name(column), column)
    return [
        column
        for column in by_name.values()
        if column.content_type != "nothing" or column.declared_role
    ]


def field_name(column: Profile) -> str:
    """How the list names a column. It stays the same when another file is added."""
    return column.stem or f"Column {column.at + 1}"


def unclaimed_ratings(plan: Plan) -> list[Profile]:
    """The columns that look like someone's ratings, though it is not known whose."""
    unused = [use.column for use in plan.uses if use.role == "none" and use.column.could_rate]
    is_named = [column for column in unused if named(column) in ("human", "rating")]
    judged = [c for c in unused if named(c) == "judge" and c.content_type != "labels"]
    return list(dict.fromkeys([*plan.unused_ratings, *is_named, *judged]))


def _source_of_the_rows(plan: Plan, cells: dict[int, list[str]]) -> int:
    """The source with the most text, since the others were added for their ratings."""
    sizes = [0] * len(plan.dataset.parts)
    for column in offered_columns(plan):
        if not named_for_judging(column.stem) and not named_for_a_remark(column.stem):
            sizes[column.source] += sum(map(len, cells[column.at]))
    return sizes.index(max(sizes))


def _why_held_back(column: Profile, plan: Plan, home: int) -> str:
    """Why a column is held back for where it stands."""
    if plan.systems and column == plan.systems.system and not plan.systems.period:
        return "It names the system."
    if column.has_ratings_inside:
        return "It has ratings inside it."
    if column.within is not None:
        return "It is a part of another field."
    if column.declared_role == "other":
        return "The tool wrote it about its own run."
    parent = _telling_parent(column)
    for rater in plan.raters:
        beside = bool(parent) and rater.column.stem.startswith(f"{parent}.")
        if rater.column.source == column.source and (beside or column.source != home):
            return f"It came with the {'verdicts' if rater.side == 'judge' else 'labels'}."
    return ""


def _telling_parent(column: Profile) -> str:
    """The object that a column is nested in, if a rating there would make it that rater's."""
    parent = column.stem.rpartition(".")[0]
    is_judged = column.declared_role == "text" or (
        named(column) == "text" and column.content_type != "replies"
    )
    if is_judged and suggested_role(parent) not in ("human", "judge"):
        return ""
    return "" if _CONTAINERS.issuperset(words(parent.rpartition(".")[2])) else parent


def _is_an_id(column: Profile, plan: Plan, cells: list[str]) -> bool:
    """Whether it only names the row. A question can be the id, and `example` can hold the text."""
    names_rows = named(column) == "id" or column in (plan.id, plan.item)
    return (
        names_rows
        and column.declared_role != "text"
        and 2 * sum(" " in c for c in cells) <= len(cells)
    )


def _why_it_tells(
    column: Profile, plan: Plan, cells: list[str], raters: Sequence[RowRatings]
) -> str:
    if plan.dataset.table.has_header and named_for_judging(column.stem):
        return "Its name suggests a judgement of the row."
    by_values = why_values_tell(cells, raters)
    return by_values or (_REMARK if named_for_a_remark(column.stem) else "")


def _is_text(column: Profile) -> bool:
    return (
        column.declared_role == "text"
        or named(column) == "text"
        or (column.content_type in ("text", "replies") and named(column) != "id")
    )
