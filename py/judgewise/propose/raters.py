"""The Recipe's raters: those that the user named, and the likeliest for a side with none."""

from collections.abc import Sequence
from typing import Any, NamedTuple, cast

from judgewise.base.wording import listed, quoted
from judgewise.propose.clues import Strength, clue
from judgewise.propose.crash_signs import crash_signs, is_a_sign
from judgewise.propose.criteria import criterion_named, paired_off
from judgewise.propose.draft import is_settled
from judgewise.propose.given import Given
from judgewise.propose.meanings import holds_sets, with_proposed_meanings
from judgewise.propose.names import words
from judgewise.propose.plain import doubts_about
from judgewise.propose.sides import OTHER, SIDES, Candidate, candidates, pick, ranked, score
from judgewise.propose.swapped import is_named_as_swapped, swapped_runs
from judgewise.propose.texts import conditions_of, reasons_of
from judgewise.recipe.choices import Recipe
from judgewise.recipe.recipe import EACH, FILE, RaterRecipe, Side
from judgewise.shape.dataset import Dataset
from judgewise.shape.profiles import Profile, found_in

_ADDED: dict[str, Side] = {"labels": "human", "version": "judge", "judge": "judge"}
_USES = ("by", "by_length", "system", "split", "cluster", "weight", "input")


class Labelling(NamedTuple):
    """What has been labelled outside the files, as on the page."""

    criteria: Sequence[str] = ()
    # Each author, with a criterion that they rated.
    authors: Sequence[tuple[str, str]] = ()


def propose_raters(given: Given, labelling: Labelling) -> list[RaterRecipe]:
    taken: dict[Side, list[Profile]] = {
        side: [
            *(c for c, r in given.records.items() if r["side"] == side and "swapped_of" not in r),
            *(column for column in given.having(side) if column not in given.records),
        ]
        for side in SIDES
    }
    if given.draft.is_open:
        _fill(given, taken, labelled=bool(labelling.authors))
        taken = {side: _without_blanks(given, columns) for side, columns in taken.items()}
    criteria = _criteria(given, taken, labelling.criteria)
    records = {
        column: _record(given, column, side, criteria[column])
        for side in SIDES
        for column in taken[side]
    }
    records |= swapped_runs(given, records)
    _number_versions(given, {c: records[c] for c in taken["judge"]})
    _add_companions(given, records, taken)
    records = with_proposed_meanings(given, records)
    if idle := [quoted(column.name) for column in given.flipped if column not in records]:
        text = f"{listed(idle)} cannot be flipped: it is not a person's or a judge's column."
        given.draft.doubt("direction", text)
    return [*records.values(), *_authors(given, labelling.authors)]


def likely_columns(dataset: Dataset, recipe: Recipe) -> dict[Side, list[Profile]]:
    """For each side, the columns that could be its ratings, the likeliest first."""
    pivots = {at: entry.get("rater", "") for at, entry in enumerate(recipe["sources"])}
    columns = [
        c for c in dataset.columns if c.could_rate and c not in dataset.id and c.stem != EACH
    ]
    found = candidates(dataset, columns, pivots)
    return {side: [each.column for each in ranked(found, side, [], least=0)] for side in SIDES}


def _free_columns(given: Given) -> list[Candidate]:
    """The columns that have no other use, and could hold ratings."""
    dataset, choices = given.dataset, cast(Any, given.draft.choices)
    used = {c for key in _USES if choices.get(key) for c in found_in(dataset.columns, choices[key])}
    used |= {*given.roles, *given.records, *dataset.id}
    people = [*given.having("human"), *(c for c in dataset.columns if clue(c.stem).side == "human")]
    sets = [c for c in dataset.columns if c.holds_lists and holds_sets(dataset, c)]
    columns = [
        column
        for column in dataset.columns
        if column not in used and column.stem not in (EACH, FILE) and not is_a_sign(column, people)
        if column.could_rate
        or column in sets
        or (clue(column.stem).strength >= Strength.USUAL and column.holds == "nothing")
        or (clue(column.stem).strength == Strength.EXACT and not column.holds_lists)
        or column.role in SIDES
        if all(column.within != whole.at for whole in sets)
        if not (column.has_ratings_inside and column.holds == "labels")
        if not is_named_as_swapped(column, dataset.columns)
    ]
    pivots = {at: entry.get("rater", "") for at, entry in enumerate(given.entries)}
    return candidates(dataset, columns, pivots)


def _fill(given: Given, taken: dict[Side, list[Profile]], *, labelled: bool) -> None:
    """Propose columns for each side that is open, and in each file that was added for a side."""
    draft, free = given.draft, _free_columns(given)
    added = {
        at: _ADDED[entry["adds"]]
        for at, entry in enumerate(draft.entries)
        if entry.get("adds") in _ADDED and not is_settled(entry) and not given.dataset.stacked
    }
    own = [c for c in free if c.column.source not in added and _is_open(given, c.column)]
    sides = [side for side in SIDES if not taken[side] and side not in draft.choices]
    if len(sides) == 2 and _opens_with_ratings(given, own):
        taken |= {"human": [own[0].column], "judge": [own[1].column]}
        sides = []
    picked: dict[Side, list[Candidate]] = {side: [] for side in SIDES}
    for source, side in added.items():
        if not any(column.source == source for column in taken[side]):
            its = [c for c in free if c.column.source == source]
            picked[side] += _in_added_file(given, its, side, taken[OTHER[side]])
    # The side with the plainer name goes first, and the other is matched to it.
    for side in sorted(sides, key=lambda side: -max((score(c, side) for c in own), default=0)):
        partners = [*taken[OTHER[side]], *(c.column for c in picked[OTHER[side]])]
        rest = [c for c in own if c.column not in partners]
        # Nobody needs to be found where a side has its ratings, or people alone were chosen.
        if picked[side] or (labelled if side == "human" else len(taken["human"]) > 1):
            rest = [c for c in rest if c.strength_for(side) >= Strength.USUAL]
        picked[side][:0] = pick(rest, side, partners)
    _take(given, taken, picked, own)


def _without_blanks(given: Given, columns: Sequence[Profile]) -> list[Profile]:
    """An empty column only held the place of the ratings that a later file has brought."""

    def is_blank(column: Profile) -> bool:
        blocks = given.dataset.table.rows.blocks([column.at])
        return column.holds == "nothing" and not any(any(block.cells[0]) for block in blocks)

    last = max((c.source for c in columns if c not in given.records), default=0)
    return [c for c in columns if c.source >= last or c in given.roles or not is_blank(c)]


def _is_open(given: Given, column: Profile) -> bool:
    return given.dataset.stacked or not is_settled(given.draft.entries[column.source])


def _opens_with_ratings(given: Given, free: Sequence[Candidate]) -> bool:
    """Whether this is a paste with no header, of labels and then verdicts."""
    dataset = given.dataset
    first = [c.column.at for c in free[:2] if c.column.counted < 3]
    is_alone = not any(c.column.source for c in free)
    return not dataset.parts[0].table.has_header and is_alone and first == [0, 1]


def _in_added_file(
    given: Given, its: Sequence[Candidate], side: Side, partners: Sequence[Profile]
) -> list[Candidate]:
    """The user has said whose ratings the file holds, so its only ratings need no usual name."""
    new = [c for c in its if c.column.copy_of is None and c.column.could_rate] or its
    unnamed = [c if c.side == side else c._replace(side=None, strength=Strength.NONE) for c in new]
    likely = ranked(unnamed, side, partners) or unnamed
    if len(likely) == 1:
        return [likely[0]._replace(side=side, strength=Strength.DECLARED)]
    if not (found := pick(its, side, partners) or pick(unnamed, side, partners)):
        given.draft.doubt("columns", "Which column of the added file holds its ratings?")
    return found


def _take(
    given: Given,
    taken: dict[Side, list[Profile]],
    picked: dict[Side, list[Candidate]],
    free: Sequence[Candidate],
) -> None:
    both = {side: [*taken[side], *(c.column for c in picked[side])] for side in SIDES}
    criteria = paired_off(given.dataset, both["human"], both["judge"])
    rest = [c for c in free if c.column not in criteria and c.column.copy_of is None]
    for side in SIDES:
        paired = [c for c in picked[side] if criteria[c.column] is not None or given.records]
        if alone := [quoted(c.column.name) for c in picked[side] if c not in paired]:
            text = f"The other side has no column for what {listed(alone, most=4)} rates."
            given.draft.doubt("columns", text)
        for text in doubts_about(side, paired, both[OTHER[side]], criteria, rest):
            given.draft.doubt("columns", text)
        taken[side] += [c.column for c in paired]


def _criteria(
    given: Given, taken: dict[Side, list[Profile]], labelled: Sequence[str]
) -> dict[Profile, str]:
    """A rater keeps its criterion. A new one pairs off, or joins the criterion that it names."""
    columns = [*taken["human"], *taken["judge"]]
    known = {c: given.records[c].get("criterion", "") for c in columns if c in given.records}
    said = {c: own["criterion"] for c in columns if "criterion" in (own := given.own.get(c, {}))}
    if len(known) == len(columns):
        return known | said
    paired = paired_off(given.dataset, taken["human"], taken["judge"])
    if (
        not any(known.values())
        and any(paired.values())
        and (not known or None not in paired.values())
    ):
        known = {c: name for c, name in paired.items() if name is not None}
    known |= said
    names = list(dict.fromkeys(known.values()))
    for column in (column for column in columns if column not in known):
        name = criterion_named(column, [*names, *labelled])
        if (
            name is None
            and column in taken["human"]
            and paired[column] is None
            and not given.records
        ):
            name = " ".join(clue(column.stem).topic)
        elif name is None and names[1:] and "" not in names:
            text = f"Which of the criteria does {quoted(column.name)} rate?"
            given.draft.doubt("criteria", text)
        known[column] = ("" if "" in names or not names else names[0]) if name is None else name
    if not names and len({known[c] for c in taken["judge"]}) == 1 and len({*known.values()}) > 1:
        # People who name no criterion rate what their only judges do.
        return {column: known[column] or known[taken["judge"][0]] for column in columns}
    return known


def _record(given: Given, column: Profile, side: Side, criterion: str) -> RaterRecipe:
    record: Any = {**given.records.get(column, given.record_of(column)), "side": side}
    record |= given.meanings(column, record) | {"criterion": criterion}
    own: Any = given.own.get(column, {})
    record |= {key: own[key] for key in ("sets", "unlabelled") if key in own}
    if side == "judge" and "rerun" in (entry := given.draft.entries[column.source]):
        record["rerun"] = entry["rerun"]
    return cast(RaterRecipe, {key: to for key, to in record.items() if to != ""})


def _number_versions(given: Given, judges: dict[Profile, RaterRecipe]) -> None:
    """Judges are versions of one if the user says so, or if each file has its next run."""
    draft, columns = given.draft, list(judges)
    are_versions = draft.choices.get("versions")
    if are_versions is None:
        new = [draft.entries[column.source] for column in columns if column not in given.records]
        one_each = len({(c.source, judges[c].get("criterion")) for c in columns}) == len(columns)
        added = {entry.get("adds") for entry in new}
        titled = any({"name", "rerun"} & entry.keys() for entry in new)
        found = not given.records and not added - {None} and _look_like_versions(given, columns)
        before = any("version" in record for record in judges.values()) and "judge" not in added
        are_versions = (one_each and ("version" in added or titled or found)) or before
    sources = list(dict.fromkeys(column.source for column in columns))
    for number, (column, record) in enumerate(judges.items(), start=1):
        record.pop("version", None)
        if are_versions and len({r.get("criterion") for r in judges.values()}) < len(columns):
            record["version"] = sources.index(column.source) + 1 if sources[1:] else number


def _look_like_versions(given: Given, judges: Sequence[Profile]) -> bool:
    """Whether the files follow one that has the labels too, or are named alike but for a number."""
    names = [words(given.dataset.parts[judge.source].source.name) for judge in judges]
    numbered = len({(*(word for word in name if not word.isdecimal()),) for name in names}) == 1
    models = {(*words(judge.stem),) for judge in judges if clue(judge.stem).side == "judge"}
    return bool(judges) and (numbered or (judges[0].source == 0 and len(models) < 2))


def _add_companions(
    given: Given, records: dict[Profile, RaterRecipe], taken: dict[Side, list[Profile]]
) -> None:
    """Give each judge the columns that hold its reasons and conditions, and mark its crashes."""
    dataset, judges = given.dataset, taken["judge"]
    unused = [c for c in dataset.columns if c not in records and c not in dataset.id]
    free = [
        c
        for c in unused
        if given.own.get(c, {}).get("role") is None and given.roles.get(c) != "count"
    ]
    new = [judge for judge in judges if judge not in given.records]
    found = reasons_of(dataset, judges, free if new else [], given.having("reason"))
    conditions = conditions_of(dataset, judges, free) if new else {}
    for judge in judges:
        record, is_new = records[judge], judge in new
        before = given.columns(judge.source, record.pop("reasons", []))
        proposed = [c for c in found[judge.at] if is_new or c in given.having("reason")]
        reasons = list(dict.fromkeys([*(c for c in before if c in free), *proposed]))
        signs = {
            column: crash["sign"]
            for crash in record.pop("crashes", [])
            for column in given.columns(judge.source, [crash["column"]])
            if column in free or column in reasons
        }
        new_reasons = [column for column in reasons if column not in before]
        signs |= crash_signs(given, judge, taken["human"], free if is_new else [], new_reasons)
        reasons = [column for column in reasons if signs.get(column, "opening") == "opening"]
        if reasons:
            record["reasons"] = [dataset.key_of(column) for column in reasons]
        if signs:
            record["crashes"] = [{"column": dataset.key_of(c), "sign": s} for c, s in signs.items()]
        listing = given.columns(judge.source, [*filter(None, [record.pop("conditions", "")])])
        if column := next(iter(listing), conditions.get(judge.at) if is_new else None):
            record["conditions"] = dataset.key_of(column)


def _authors(given: Given, authors: Sequence[tuple[str, str]]) -> list[RaterRecipe]:
    """An author has a record once something is said of their labels."""
    records = {r["id"]: r for r in given.draft.choices.get("raters", ()) if "author" in r}
    for author, criterion in authors if given.meanings(None, {}) else ():
        key = f"{author}@{criterion}"
        records.setdefault(
            key, {"id": key, "side": "human", "author": author, "criterion": criterion}
        )
    return [cast(RaterRecipe, given.meanings(None, record)) for record in records.values()]
