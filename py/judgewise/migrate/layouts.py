"""How 1.1 pivoted and joined a table. It stored neither, but its columns' names show both."""

from collections.abc import Collection, Iterator, Sequence
from itertools import permutations

from judgewise.propose.names import words
from judgewise.read.table import Row
from judgewise.shape.dataset import Part
from judgewise.shape.join import row_id_column
from judgewise.shape.lines import row_keys
from judgewise.shape.pivot import PivotLayout
from judgewise.shape.profiles import Profile, same_name

# A column of the first source, and its partner in a later one.
KeyPair = tuple[Profile, Profile]

_VARIANTS = (
    *("model", "model name", "system", "variant"),
    *("answer", "output", "response", "completion"),
)


def gone(part: Part, stored: Collection[str]) -> list[Profile]:
    """The columns that a pivot or a join used up."""
    return [c for c in part.columns if part.key_of(c) not in stored and c.within is None]


def by_rater(
    rows: Sequence[Row], spent: Sequence[Profile], made: Collection[str], chosen: PivotLayout
) -> PivotLayout | None:
    """The layout of a long table whose pivot gives the `made` names, such as "judge tone"."""
    raters = [chosen.rater] if chosen.rater else spent
    layouts = [(rater, None) for rater in raters]
    with_criteria = [(a, b) for a, b in permutations(spent, 2) if a in raters]

    def fit(layout: tuple[Profile, Profile | None]) -> int:
        places = [column.at for column in layout if column]
        return _fit({" ".join(row[at].strip() for at in places) for row in rows}, made)

    best = max([*layouts, *with_criteria], key=fit, default=None)
    if best is None or (fit(best) <= 0 and not chosen.rater):
        return None
    rest = sorted((c for c in spent if c not in best), key=lambda c: not c.could_rate)
    labels = chosen.labels or rest[:1]
    return PivotLayout(*best, labels) if labels else None


def by_criterion_or_turn(
    part: Part, rows: Sequence[Row], spent: Sequence[Profile], made: Collection[str]
) -> PivotLayout | None:
    """The layout of a joined table that had columns for each criterion, or for each line."""
    for criterion in spent:
        values = {row[criterion.at].strip() for row in rows}
        labels = [c for c in spent if _fit({f"{c.name} {value}" for value in values}, made) > 0]
        if labels:
            return PivotLayout(None, criterion, labels)
    labels = [column for column in part.columns if f"{column.name} 2" in made]
    return PivotLayout(None, None, labels) if labels else None


def _fit(names: Collection[str], made: Collection[str]) -> int:
    """By how many more of the names were stored than not. Later files may bring new raters."""
    spelt = {name.casefold() for name in names}
    return 2 * len(spelt.intersection(name.casefold() for name in made)) - len(spelt)


def variants(part: Part, item: Profile, layout: PivotLayout) -> list[Profile]:
    """The columns that told a long table's item's several results apart, such as the model."""
    sample = part.table.rows.sample()

    def varies(column: Profile, *within: Profile | None) -> bool:
        keys = [(*(row[c.at] for c in within if c),) for row in sample]
        return len({*zip(keys, (row[column.at] for row in sample), strict=True)}) > len({*keys})

    named = {" ".join(words(c.stem)): c for c in part.columns if c.within is None}
    found: list[Profile] = []
    for column in (named[name] for name in _VARIANTS if name in named):
        is_free = column not in (item, layout.rater, *layout.labels)
        # The judge's own model, or its own response, is on its lines alone.
        is_whole = all(row[column.at] for row in sample)
        if is_free and is_whole and varies(column, item, *found) and varies(column, layout.rater):
            found.append(column)
    return found


def join_keys(
    parts: tuple[Part, Part],
    rows: tuple[Sequence[Row], Sequence[Row]],
    stored: tuple[Profile | None, Profile],
    dropped: Sequence[Profile],
) -> list[KeyPair]:
    """`stored` is the first key of each source. The first's may be that of another join."""
    first, (ours, theirs) = parts[0], stored
    wanted = {*row_keys(rows[1], [theirs])} - {""}
    own_ids = row_id_column(first)
    shared = {
        c: len(wanted.intersection(row_keys(rows[0], [c]))) for c in (*first.columns, own_ids)
    }
    likely = [
        c for c in (ours, *first.id, *first.columns) if c and (c == ours or same_name(c, theirs))
    ]
    most = max(shared.values())
    key = next((c for c in likely if 2 * shared[c] >= most), max(shared, key=shared.__getitem__))
    # Verdicts on exported rows come back under the rows' own ids.
    keys = [(own_ids if shared[own_ids] > shared[key] else key, theirs)]
    # A join dropped only its keys, and the columns that the first source had too.
    for pair in _twins(first, dropped, keys[0]):
        if _differs(rows, keys, pair):
            keys.append(pair)
    return keys


def _twins(first: Part, dropped: Sequence[Profile], key: KeyPair) -> Iterator[KeyPair]:
    # A name, such as the model's, is a surer key than a text.
    for b in sorted(
        dropped,
        key=lambda column: (column.content_type == "verdicts", column.content_type == "text"),
    ):
        yield from ((a, b) for a in first.columns if same_name(a, b) and not {a, b} & {*key})


def _differs(
    rows: tuple[Sequence[Row], Sequence[Row]], keys: Sequence[KeyPair], pair: KeyPair
) -> bool:
    """Whether any rows that meet by the keys have different cells in the pair."""
    cells: list[dict[str, set[str]]] = [{}, {}]
    for side, own in enumerate(cells):
        by = row_keys(rows[side], [key[side] for key in keys])
        for key, cell in zip(by, row_keys(rows[side], [pair[side]]), strict=True):
            own.setdefault(key, set()).update(filter(None, [cell]))
    return any(
        key and its and len(its | cells[0].get(key, its)) > 1 and key in cells[0]
        for key, its in cells[1].items()
    )
