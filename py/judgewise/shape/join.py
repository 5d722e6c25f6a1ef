"""Several sources side by side, joined on their keys. No row is dropped or multiplied silently."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from itertools import chain
from operator import itemgetter
from typing import TypeAlias

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.notes import FilesJoined, InFile, Plain, ReadingNote, Unmatched, excerpt
from judgewise.base.wording import counted
from judgewise.read.table import ListedRows, Row, Table
from judgewise.recipe.recipe import ROW_ID
from judgewise.shape.dataset import Dataset, Match, Part
from judgewise.shape.lines import ROW_ID_COLUMN, all_rows, in_memory, row_keys
from judgewise.shape.merge_lines import merged_lines
from judgewise.shape.profiles import Profile, matching, same_name

# A column of the first part, and its partner in a later one.
Keys: TypeAlias = Sequence[tuple[Profile, Profile]]
# One row of each part so far. Each ends in its row id.
Joined: TypeAlias = tuple[Row, ...]


def row_id_column(part: Part) -> Profile:
    """The column of row ids that the part has once it is in memory."""
    at = len(part.columns)
    return Profile(at, ROW_ID, "other", "text", frozenset(), unique=True, stem=ROW_ID, own_at=at)


def keys_named(first: Part, later: Part, on: Sequence[Sequence[str]]) -> Keys:
    ours = [*first.columns, row_id_column(first)]
    return [(matching(ours, a)[0], matching(later.columns, b)[0]) for a, b in on]


def joined(given: Sequence[Part], keys: Sequence[Keys]) -> Job[Dataset]:
    """`keys` has an entry for each part after the first."""
    first, own = yield from _a_row_a_key(given[0], [a for a, _ in next(filter(None, keys), ())])
    parts, matches = [first], []
    rows: list[Joined] = [(row,) for row in own]
    for number, (later, on) in enumerate(zip(given[1:], keys, strict=True), start=2):
        part, theirs = yield from _a_row_a_key(later, [b for _, b in on])
        if on:
            rows, match = _by_keys(parts, rows, part, theirs, on)
        else:
            rows, match = _by_position(rows, theirs, len(own), part, number), Match((), len(own))
        parts.append(part)
        matches.append(match)
        yield number / len(given)
    return _as_dataset(parts, rows, matches)


def _a_row_a_key(part: Part, keys: Sequence[Profile]) -> Job[tuple[Part, Sequence[Row]]]:
    part = yield from in_memory(part)
    rows = yield from all_rows(part.table)
    merged = merged_lines(part, rows, row_keys(rows, keys))
    return merged, rows if merged is part else (yield from all_rows(merged.table))


def _by_position(
    ours: Sequence[Joined], theirs: Sequence[Row], size: int, part: Part, number: int
) -> list[Joined]:
    if len(theirs) != size:
        raise InputError(
            f"File {number} has {counted(len(theirs), 'row')} against {size:,}, so rows cannot be "
            "matched by position. Give both files a column that names each row in the same way.",
            flag_hint="Name it with --id.",
        )
    # Rows that only another later file has come last.
    padded = [*theirs, *[_blank(part)] * (len(ours) - size)]
    return [(*row, other) for row, other in zip(ours, padded, strict=True)]


def _by_keys(
    parts: Sequence[Part], rows: Sequence[Joined], part: Part, theirs: Sequence[Row], on: Keys
) -> tuple[list[Joined], Match]:
    """A key's rows meet in order. Where one side has a single row, it meets all the other's."""
    by_key: dict[str, list[Row]] = {}
    for key, own in zip(row_keys(theirs, [b for _, b in on]), theirs, strict=True):
        # A row with no key matches nothing, and is reported under its row id.
        by_key.setdefault(key or own[-1], []).append(own)
    our_keys = row_keys([row[0] for row in rows], [a for a, _ in on])
    our_keys = [key or row[0][-1] for key, row in zip(our_keys, rows, strict=True)]
    totals, seen, blank = Counter(our_keys), Counter[str](), _blank(part)
    found: list[Joined] = []
    for key, row in zip(our_keys, rows, strict=True):
        partners = by_key.get(key, ())
        if len(partners) > 1:
            found += _runs(row, partners, seen[key], totals[key], blank)
            seen[key] += 1
        elif partners or not part.is_filtered:
            found.append((*row, partners[0] if partners else blank))
    # Rows that the user did not keep are not missing.
    extra = [] if parts[0].is_filtered else [key for key in by_key if key not in totals]
    missing = [] if part.is_filtered else [key for key in totals if key not in by_key]
    taken = {row[0][-1] for row in rows} if extra else set()
    for key in extra:
        stranger = _stranger(parts, by_key[key][0], on, f"{key} (2)" if key in taken else key)
        found += _runs(stranger, by_key[key], 0, 1, blank)
    both = totals.keys() & by_key.keys()
    fans_out = any(totals[key] != len(by_key[key]) for key in both)
    return found, Match(on, len(both), missing, extra, fans_out)


def _runs(
    row: Joined, partners: Sequence[Row], run: int, runs: int, blank: Row
) -> Iterator[Joined]:
    """One of a key's rows with its partner. The last also takes the partners that are left."""
    yield (*row, partners[run] if run < len(partners) else blank)
    for further in range(runs, len(partners)) if run == runs - 1 else ():
        cells = row[0][:-1] if runs == 1 else [""] * (len(row[0]) - 1)
        rest = row[1:] if runs == 1 else [[""] * len(own) for own in row[1:]]
        yield ((*cells, f"{row[0][-1]}.{further + 1}"), *rest, partners[further])


def _stranger(parts: Sequence[Part], row: Row, on: Keys, row_id: str) -> Joined:
    """The earlier parts' side of a row that only a later one has: nothing but its keys."""
    first = _blank(parts[0])
    for ours, theirs in on:
        first[ours.at] = row[theirs.at]
    return ((*first[:-1], row_id), *map(_blank, parts[1:]))


def _blank(part: Part) -> list[str]:
    return [""] * (len(part.columns) + 1)


def _as_dataset(parts: Sequence[Part], rows: Sequence[Joined], matches: Sequence[Match]) -> Dataset:
    # A column that is a part of a cell comes after all the files' own.
    kept = sorted(_kept_columns(parts, rows, matches), key=lambda c: c.within is not None)
    starts = [sum(len(part.columns) + 1 for part in parts[:at]) for at in range(len(parts))]
    flat = [starts[column.source] + column.own_at for column in kept]
    places = {at: place for place, at in enumerate(flat)}
    originals = Counter(name for name, _ in {(c.name, c.source) for c in kept if c.copy_of is None})

    def apart(name: str, column: Profile) -> str:
        is_shared = originals[name] > 1 or (column.copy_of is not None and name == column.name)
        return f"{name} (file {column.source + 1})" if is_shared else name

    columns = [
        column._replace(
            at=at,
            name=apart(column.name, column),
            copy_of=None if column.copy_of is None else places[column.copy_of],
            within=None
            if column.within is None
            else places.get(starts[column.source] + column.within),
        )
        for at, column in enumerate(kept)
    ]
    declared = [parts[c.source].table.columns[c.own_at] for c in columns]
    pick, tables = itemgetter(*flat, starts[1] - 1), [part.table for part in parts]
    table = Table(
        [
            *(
                own._replace(name=c.name, explains=own.explains and apart(own.explains, c))
                for own, c in zip(declared, columns, strict=True)
            ),
            ROW_ID_COLUMN,
        ],
        ListedRows([pick([*chain.from_iterable(row)]) for row in rows]),
        " + ".join(dict.fromkeys(table.format for table in tables)),
        has_header=any(table.has_header for table in tables),
        notes=[*_own_notes(parts), *_match_notes(matches)],
        questions=list(dict.fromkeys(note for table in tables for note in table.questions)),
    )
    row_id = [columns[places[column.at]] for column in parts[0].id]
    return Dataset(table, columns, parts, row_id, matches=matches)


def _kept_columns(
    parts: Sequence[Part], rows: Sequence[Joined], matches: Sequence[Match]
) -> list[Profile]:
    """All columns but a later part's keys, and the text that it repeats.

    `copy_of` is here a place in all the parts' rows laid end to end.
    """
    kept = list(parts[0].columns)
    for source, (part, match) in enumerate(zip(parts[1:], matches, strict=True), start=1):
        keys = {b.at for _, b in match.keys}
        for column in (c._replace(source=source) for c in part.columns if c.at not in keys):
            twins = (c for c in kept if c.source < source and c.copy_of is None)
            twin = next((c for c in twins if _repeats(column, c, rows)), None)
            if twin is None:
                kept.append(column)
            elif column.could_rate:
                start = sum(len(earlier.columns) + 1 for earlier in parts[: twin.source])
                kept.append(column._replace(copy_of=start + twin.own_at))
    return kept


def _repeats(column: Profile, twin: Profile, rows: Sequence[Joined]) -> bool:
    """A row that only the later file has may lose its text, but never a rating."""
    if not same_name(column, twin) or column.declared_role == "reason":
        return False
    cells = ((row[column.source][column.at], row[twin.source][twin.at]) for row in rows)
    if column.could_rate or twin.content_type == "nothing":
        return all(own in ("", other) for own, other in cells)
    return all(own == other or not (own and other) for own, other in cells)


def _own_notes(parts: Sequence[Part]) -> Iterator[ReadingNote]:
    for number, part in enumerate(parts, start=1):
        yield from (InFile(number, note) for note in part.table.notes)


def _match_notes(matches: Sequence[Match]) -> Iterator[ReadingNote]:
    alike: dict[tuple[tuple[str, ...], int], list[int]] = {}
    for number, match in enumerate(matches, start=2):
        keys = tuple(ours.name for ours, _ in match.keys)
        alike.setdefault((keys, match.matched), []).append(number)
    yield from (FilesJoined(files, *how) for how, files in alike.items())
    for number, match in enumerate(matches, start=2):
        for alone, is_missing in ((match.missing, True), (match.extra, False)):
            if alone:
                yield Unmatched(number, is_missing, excerpt(alone))
        if has_lost_zeros({*match.missing}, {*match.extra}):
            yield Plain("unmatched-ids")
    if any(match.fans_out for match in matches):
        yield Plain("joined-to-repeats")


def has_lost_zeros(ours: Set[str], theirs: Set[str]) -> bool:
    """Whether some ids would match but for their leading zeros."""
    a, b = ({key.lstrip("0") for key in keys if key.isdecimal()} for keys in (ours, theirs))
    return not a.isdisjoint(b)
