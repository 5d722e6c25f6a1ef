"""A row for each rating (item, rater, label), turned into a row for each item."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from judgewise.base import limits
from judgewise.base.errors import InputError
from judgewise.base.jobs import Job, in_steps
from judgewise.base.labels import normalise
from judgewise.base.names import suggested_role, words
from judgewise.base.notes import Note
from judgewise.base.wording import counted, quoted
from judgewise.read.repeats import one_rating, repeats_note
from judgewise.read.table import CONFLICT, Column, Role, Row, SparseRows, Table
from judgewise.recipe.choices import SourceChoices
from judgewise.shape.gathering import gathered
from judgewise.shape.join_keys import chosen_id
from judgewise.shape.lines import all_rows, id_key
from judgewise.shape.profiles import Profile, likeliest, matching

_CRITERION_NAMES = frozenset({"criterion", "criteria", "metric", "aspect", "dimension"})
_PEOPLE_NAMES = frozenset({"annotator", "labeler", "labeller", "worker"})
_VARIANT_NAMES = frozenset(
    {"model", "model name", "system", "variant", "answer", "output", "response", "completion"}
)
_MOST_CROSSED = 12


class _Layout(NamedTuple):
    item: Profile
    rater: Profile
    label: Profile
    only_judges: bool = False


def widened(table: Table, columns: Sequence[Profile], choices: SourceChoices) -> Job[Table]:
    """The table with a column for each rater, or as it is where it is not in long format."""
    _refuse_a_cross_table(table)
    layout = _chosen_layout(columns, choices)
    if not layout and not any(column.role in ("human", "judge") for column in columns):
        layout = _evident_layout(table, columns) or _layout_by_judge(table, columns)
    if layout is None:
        item = next(iter(chosen_id(columns, choices.get("id"))), None)
        return (yield from gathered(table, columns, item)) if item else table
    return (yield from _one_row_an_item(table, columns, layout))


def _one_row_an_item(table: Table, columns: Sequence[Profile], layout: _Layout) -> Job[Table]:
    item, rater, label, only_judges = layout
    criteria = [column for column in criterion_columns(columns) if column not in layout]
    carried = [column for column in columns if column not in (*layout, *criteria)]
    rows = yield from all_rows(table)
    raters, items = _lines_by_item(table, rows, layout, criteria, _variants(table, columns, layout))
    places = {name: at for at, name in enumerate(raters, start=1)}
    conflicts: dict[str, bool] = {}

    def one_row(key: str) -> dict[int, str]:
        by_rater = items[key]
        row = {
            places[who]: _merged([rows[i][label.at] for i in own]) for who, own in by_rater.items()
        }
        lines = sorted(chain.from_iterable(by_rater.values()))
        if len(lines) > len(by_rater):
            conflicts[key] = CONFLICT in row.values()
        for at, column in enumerate(carried, start=1 + len(raters)):
            row[at] = _carried(column, [rows[i][column.at] for i in lines])
        return {0: key, **row}

    wide = yield from in_steps(one_row, list(items))
    # Where the column of labels is the people's, so is every rater in it.
    role: Role | None = "human" if _all_people(layout, carried, list(raters.values())) else None
    role = "judge" if only_judges else role
    names = {row[rater.at].strip().casefold() for row in rows} if criteria else raters
    note = Note(
        "long-format",
        f"Read as one rating on each line: {counted(len(rows), 'rating')} of "
        f"{counted(len(items), 'item')} by {counted(len(names), 'rater')}.",
    )
    return table._replace(
        columns=[
            Column(item.name, "id"),
            *(Column(name, role) for name in raters.values()),
            *(table.columns[column.at] for column in carried),
        ],
        rows=SparseRows(wide, 1 + len(raters) + len(carried)),
        notes=[
            *table.notes,
            *table.rows.notes(),
            note,
            *repeats_note(conflicts, "The table"),
        ],
    )


def _lines_by_item(
    table: Table,
    rows: Sequence[Row],
    layout: _Layout,
    criteria: Sequence[Profile],
    variants: Sequence[Profile],
) -> tuple[dict[str, str], dict[str, dict[str, list[int]]]]:
    """Each rater's spelling, and each item's lines by rater."""
    item, rater = layout.item, layout.rater
    raters: dict[str, str] = {}
    numbers: dict[str, dict[tuple[str, ...], int]] = {}
    items: dict[str, dict[str, list[int]]] = {}
    for index, row in enumerate(rows):
        key, who = id_key(row[item.at]), row[rater.at].strip()
        if not key or not who:
            raise InputError(
                f"The rating in {table.rows.place(index)} has no "
                f"{quoted((rater if key else item).name)}. Fill it in, or remove the row."
            )
        if variants:
            seen = numbers.setdefault(key, {})
            number = seen.setdefault(tuple(row[c.at] for c in variants), len(seen) + 1)
            key = f"{key} / {number}"
        for criterion in criteria:
            who = f"{who} {row[criterion.at].strip()}"
        raters.setdefault(who.casefold(), who)
        items.setdefault(key, {}).setdefault(who.casefold(), []).append(index)
    if len(raters) > limits.COLUMNS:
        raise InputError(
            f"{quoted(rater.name)} names {len(raters):,} raters, and the limit is "
            f"{limits.COLUMNS:,}. Keep only the raters that you want to compare."
        )
    return raters, items


def _chosen_layout(columns: Sequence[Profile], choices: SourceChoices) -> _Layout | None:
    if "rater" not in choices and "label" not in choices:
        return None
    if "rater" not in choices or "label" not in choices or "id" not in choices:
        raise InputError(
            "With one rating on each line, choose all of the id, rater and label columns.",
            flag_hint="Give --id, --rater and --label.",
        )
    chosen = choices["id"], choices["rater"], choices["label"]
    item, rater, label = (matching(columns, name)[0] for name in chosen)
    return _Layout(item, rater, label)


def _evident_layout(table: Table, columns: Sequence[Profile]) -> _Layout | None:
    raters = [column for column in columns if _names_raters(column)]
    ratings = _columns_of_ratings([column for column in columns if column not in raters])
    if len(raters) != 1 or len(ratings) != 1:
        return None
    rater, sample = raters[0], table.rows.sample()
    if 2 * sum(not row[rater.at].strip() for row in sample) > len(sample):
        # It only says who looked at the few rows that were reviewed.
        return None
    # In a long file sorted by rater, no item repeats within the sample.
    names_sides = _alone_names_sides(rater, columns)
    items = [column for column in filter(_may_name_items, columns) if column != rater]
    for item in sorted(items, key=lambda column: (column.unique, column.named != "id")):
        layout = _Layout(item, rater, ratings[0])
        results, pairs, apart = _distinct_results(
            table, columns, layout, [], [rater], [rater, *criterion_columns(columns)]
        )
        if 2 * apart > len(sample) and (pairs > results or names_sides):
            return layout
    return None


def _alone_names_sides(rater: Profile, columns: Sequence[Profile]) -> bool:
    sides = {suggested_role(name) for name in rater.labels} & {"human", "judge"}
    return bool(sides) and not any(c.named == "judge" and c != rater for c in columns)


def _layout_by_judge(table: Table, columns: Sequence[Profile]) -> _Layout | None:
    """The layout with a line for each item and judge, and any human label repeated on each."""
    judges = [column for column in columns if _names_judges(column)]
    if len(judges) != 1:
        return None
    judge, sample = judges[0], table.rows.sample()
    verdicts, labels = _verdicts_and_labels([c for c in columns if c.could_rate and c != judge])
    # With no human label beside it, a "judge" or a "grader" may as well be a person.
    may_be_people = "model" not in words(judge.stem) and all(c.named != "human" for c in labels)
    if len(verdicts) != 1 or criterion_columns(columns) or may_be_people:
        return None
    for item in sorted(filter(_may_name_items, columns), key=lambda column: column.named != "id"):
        layout = _Layout(item, judge, verdicts[0], only_judges=True)
        results, labelled, pairs = _distinct_results(table, columns, layout, [], labels, [judge])
        if labelled == results < pairs == len(sample) and all(row[item.at] for row in sample):
            return layout
    return None


def _columns_of_ratings(columns: Sequence[Profile]) -> list[Profile]:
    rating = [column for column in columns if column.could_rate]
    named = likeliest(rating, lambda c: c.named == "human", lambda c: c.named == "rating")
    return [column for column in named if column.holds != "numbers"] or named


def _verdicts_and_labels(rating: Sequence[Profile]) -> tuple[list[Profile], list[Profile]]:
    verdicts = likeliest(
        rating,
        lambda column: column.named == "judge" and column.holds == "verdicts",
        lambda column: column.is_called("verdict"),
        lambda column: column.named in ("judge", "rating"),
    )
    labels = [column for column in rating if column.named == "human" or column.is_called("label")]
    return verdicts, [column for column in labels if column not in verdicts]


def _may_name_items(column: Profile) -> bool:
    return column.named in ("id", "text") and column.role is None


def _distinct_results(
    table: Table, columns: Sequence[Profile], layout: _Layout, *apart_by: Sequence[Profile]
) -> list[int]:
    """How many results the sample holds, when each set of columns in turn also tells them apart."""
    rated, sample = [layout.item, *_variants(table, columns, layout)], table.rows.sample()
    return [
        len({tuple(row[column.at] for column in [*rated, *more]) for row in sample})
        for more in apart_by
    ]


def _names_judges(column: Profile) -> bool:
    """Whether the cells say which judge gave each line's verdict."""
    who, *rest = words(column.stem) or [""]
    named = who in ("judge", "grader") and rest in ([], ["model"], ["name"], ["model", "name"])
    names = column.holds == "labels" and len(column.labels) > 1 and column.role is None
    return named and names and "human" not in map(suggested_role, column.labels)


def _variants(table: Table, columns: Sequence[Profile], layout: _Layout) -> list[Profile]:
    """The columns that tell one item's several results apart, such as the model that answered."""
    sample = table.rows.sample()

    def varies(column: Profile, within: Profile) -> bool:
        pairs = {(row[within.at], row[column.at]) for row in sample}
        return len(pairs) > len({key for key, _ in pairs})

    return [
        column
        for column in columns
        if column not in layout and column.is_called(*_VARIANT_NAMES)
        # The judge's own model, or its own response, is on its lines alone.
        if all(row[column.at] for row in sample)
        if varies(column, layout.item) and varies(column, layout.rater)
    ]


def criterion_columns(columns: Sequence[Profile]) -> list[Profile]:
    """The column that says what each rating is of, where raters rated several things."""
    named = [c for c in columns if _CRITERION_NAMES.intersection(words(c.stem)[:1])]
    return [c for c in named if len(c.labels) > 1 and c.holds in ("labels", "text")][:1]


def _refuse_a_cross_table(table: Table) -> None:
    """Refuse counts with one side's labels down and the other's across, as neither is named."""
    rows = list(table.rows.sample()[: _MOST_CROSSED + 1])
    if table.has_header:
        rows.insert(0, [column.name for column in table.columns])
    if not 2 < len(rows) <= _MOST_CROSSED or len(table.columns) < 3:
        return
    across = {normalise(cell).text for cell in rows[0][1:]}
    down = [normalise(row[0]).text for row in rows[1:]]
    counts = all(id_key(cell).isdigit() for row in rows[1:] for cell in row[1:])
    in_words = not any(label.isdigit() for label in across) or not rows[0][0].isdigit()
    if counts and in_words and len({*down}) == len(down) and len(across.intersection(down)) > 1:
        raise InputError(
            "This looks like a table of counts, with labels down and across. Give one line for "
            "each of its cells instead, under the header human,judge,count."
        )


def _names_raters(column: Profile) -> bool:
    parts = words(column.stem)
    parts = parts[:-1] if parts[1:] in (["id"], ["name"], ["type"]) else parts
    if suggested_role(" ".join(parts)) == "rater":
        return column.holds in ("labels", "text") or parts != words(column.stem)
    sides = {suggested_role(label) for label in column.labels}
    named_loosely = parts in (["source"], ["role"], ["judge"], ["evaluator"], ["grader"], ["by"])
    return named_loosely and column.holds == "labels" and "human" in sides


def _all_people(layout: _Layout, carried: Sequence[Profile], raters: Sequence[str]) -> bool:
    if any(suggested_role(name) == "judge" for name in raters):
        return False
    judge_beside = any(column.named == "judge" and column.could_rate for column in carried)
    people = _PEOPLE_NAMES.intersection(words(layout.rater.stem))
    return layout.label.named == "human" or judge_beside or bool(people)


def _merged(cells: Sequence[str]) -> str:
    return one_rating(cells) if len(cells) > 1 else "".join(cells)


def _carried(column: Profile, cells: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(filter(None, cells)))
    rates = column.named == "judge" or (column.named == "human" and column.could_rate)
    return _merged(distinct) if rates else "\n".join(distinct)
