"""Which columns are the people's, and which the judges'. A table of scores ranks them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from judgewise.base.pairs import pair_verdict
from judgewise.propose.clues import Strength, clue, has_word, is_called, named, numbers_rows
from judgewise.propose.names import group, words
from judgewise.recipe.recipe import STAR, Side
from judgewise.shape.dataset import Dataset
from judgewise.shape.profiles import Profile

SIDES: tuple[Side, Side] = ("human", "judge")
OTHER: dict[Side, Side] = {"human": "judge", "judge": "human"}

# What a column's name is worth, by the strength of its clue. For the other side it counts against.
_NAME = (0, 20, 40, 60, 100)
_SCORES = {
    "in a file named for this side": 15,
    "shares labels with the other side": 12,
    "rates what the other side rates": 10,
    "holds verdicts": 8,
    "what a star matched": 8,
    "ends a file with no header": 8,
    "named as a rating": 6,
    "holds a few grades": 4,
    "in the file where this side is expected": 3,
    "part of a cell": -3,
    "always the same": -5,
    "a person's, in replies or fine scores": -8,
    "named as an id, a text or a measure": -30,
    "empty": -45,
    "counts the rows": -100,
}
# What it takes for a column to be proposed at all.
_PLAUSIBLE = 8
_FEW_GRADES = 11
_RATINGS_FIRST = ("verdicts", "labels", "numbers", "replies", "text", "nothing")


class Candidate(NamedTuple):
    column: Profile
    side: Side | None
    strength: Strength
    # The side that its file's name or sheet's suggests.
    file_side: Side | None
    # The other side has a column for the same thing, so the rest of its name is a criterion.
    is_paired: bool = False
    ends_headless_file: bool = False

    def strength_for(self, side: Side) -> Strength:
        return self.strength if side == self.side else Strength.NONE


def candidates(
    dataset: Dataset, columns: Iterable[Profile], pivots: Mapping[int, str]
) -> list[Candidate]:
    """The columns with their clues. `pivots` names the column of raters in each pivoted source."""
    found = []
    for column in columns:
        part = dataset.parts[column.source]
        side, strength, *_ = clue(column.stem)
        if column.declared_role in SIDES:
            side, strength = column.declared_role, Strength.DECLARED
        # A rater in a long table is of the side that its columns are named for.
        for name in (column.spread_from, pivots.get(column.source)) if column.spread_from else ():
            if name and strength < Strength.USUAL and clue(name).strength > strength:
                side, strength = clue(name).side, min(clue(name).strength, Strength.USUAL)
        title = clue(part.table.sheet or "").side or clue(part.source.name).side
        found.append(Candidate(column, side, strength, title if dataset.matches else None))
        if dataset.matches and not part.table.has_header and column.own_at == part.columns[-1].at:
            found[-1] = found[-1]._replace(ends_headless_file=True)
    return _with_bare_names(_in_pairs(_by_their_files(found)))


def _by_their_files(found: list[Candidate]) -> list[Candidate]:
    """A model's name in both a person's file and a judge's says what was rated, and not by whom."""

    def is_in_both(own: Candidate) -> bool:
        others = (c for c in found if own.file_side and c.file_side == OTHER[own.file_side])
        return any(_is_twin(own.column, other.column) for other in others)

    return [
        c._replace(side=None, strength=Strength.NONE)
        if c.strength < Strength.DECLARED and has_word(c.column.stem, "model") and is_in_both(c)
        else c
        for c in found
    ]


def _in_pairs(found: list[Candidate]) -> list[Candidate]:
    """`judge_cost` and `llm_answer` are no verdicts, unless a person rated the same thing."""
    usual = {(c.side, clue(c.column.stem).topic) for c in found if c.strength >= Strength.USUAL}

    def seen(candidate: Candidate) -> Candidate:
        column, side, strength, *_ = candidate
        topic = clue(column.stem).topic
        if side and topic and {(side, topic), (OTHER[side], topic)} <= usual:
            return candidate._replace(is_paired=True)
        is_weak = strength == Strength.USUAL and not column.spread_from and _is_about(column)
        return candidate._replace(strength=Strength.LIKELY) if is_weak else candidate

    return list(map(seen, found))


def _is_about(column: Profile) -> bool:
    """Whether it is named as an id, a text, or something that is measured beside a rating."""
    is_measure = not group("about a rating").isdisjoint(clue(column.stem).own)
    return not column.declared_role and (is_measure or named(column) in ("id", "text", "reason"))


def _with_bare_names(found: list[Candidate]) -> list[Candidate]:
    """ "verdict" or "score" is the judge beside a person, and "label" the person beside those."""

    def usual(side: Side) -> bool:
        return any(c.strength_for(side) >= Strength.USUAL and _fits(c, side) for c in found)

    has_verdict = any(is_called(c.column, "verdict") for c in found)
    bare: dict[Side, tuple[str, ...]] = {
        "human": ("label",) if has_verdict and not usual("human") else (),
        "judge": () if usual("judge") else ("verdict", "score")[: 1 + usual("human")],
    }
    return [
        next(
            (
                c._replace(side=side, strength=Strength.USUAL)
                for side in SIDES
                if not c.side and is_called(c.column, *bare[side])
            ),
            c,
        )
        for c in found
    ]


def score(candidate: Candidate, side: Side, partners: Sequence[Profile] = ()) -> int:
    column, own = candidate.column, clue(candidate.column.stem)
    is_graded = column.content_type == "numbers" and len(column.labels) <= _FEW_GRADES
    rated = {word for partner in partners for word in clue(partner.stem).topic}
    shares = any(shares_labels(column, partner) for partner in partners)
    signs = {
        "in a file named for this side": candidate.file_side == side,
        "shares labels with the other side": shares,
        "rates what the other side rates": bool(rated & {*own.topic}),
        "holds verdicts": column.content_type == "verdicts"
        or any(map(pair_verdict, column.labels)),
        "what a star matched": STAR in column.stem,
        "ends a file with no header": candidate.ends_headless_file,
        "named as a rating": has_word(column.stem, "rating"),
        "holds a few grades": is_graded,
        "in the file where this side is expected": (column.source > 0) == (side == "judge")
        and any(partner.source != column.source for partner in partners),
        "part of a cell": column.within is not None,
        "always the same": len(column.labels) == 1,
        "a person's, in replies or fine scores": side == "human"
        and column.content_type in ("replies", "numbers")
        and not is_graded,
        "named as an id, a text or a measure": _is_about(column) and not candidate.is_paired,
        "empty": column.content_type == "nothing" and not column.crashed,
        "counts the rows": numbers_rows(column) and candidate.strength < Strength.EXACT,
    }
    by_name = _NAME[candidate.strength] * (1 if candidate.side == side else -1)
    return by_name + sum(_SCORES[sign] for sign, holds in signs.items() if holds)


def ranked(
    found: Iterable[Candidate], side: Side, partners: Sequence[Profile], least: int = _PLAUSIBLE
) -> list[Candidate]:
    """The plausible columns for a side, the likeliest first."""
    scores = {each: score(each, side, partners) for each in found}
    return sorted((c for c in scores if scores[c] >= least), key=lambda c: -scores[c])


def pick(found: Sequence[Candidate], side: Side, partners: Sequence[Profile]) -> list[Candidate]:
    """The likeliest column for a side, and those that go with it, in the files' order."""
    likely = ranked(found, side, partners)
    if not likely:
        return []
    best = max(likely, key=lambda c: c.strength_for(side))
    strength = best.strength_for(side)
    topics = {clue(partner.stem).topic for partner in partners} - {()}
    namesakes = [c for c in likely if clue(c.column.stem).topic in topics]
    if strength >= Strength.USUAL:
        # A plain "human" outranks "human_anna", but not the "human_tone" of a "judge_tone".
        usual = [c for c in likely if c.strength_for(side) >= Strength.USUAL]
        tops = {c.column.source: c.strength for c in sorted(usual, key=lambda c: c.strength)}
        taken = [c for c in usual if c.strength == tops[c.column.source] or c.is_paired]
        # An item's further lines, as "human 2", are the same side as its first.
        spread = {
            (c.column.source, c.column.spread_from)
            for c in taken
            if c.column.stem == c.column.spread_from
        }
        taken += [
            c for c in usual if (c.column.source, c.column.spread_from) in spread and c not in taken
        ]
        if not any(c.is_paired for c in taken) and (own := [c for c in usual if c in namesakes]):
            has_overall = any(not clue(partner.stem).topic for partner in partners)
            taken = list(dict.fromkeys([*own, *(taken if has_overall else ())]))
    elif namesakes:
        taken = [c for c in namesakes if c.side != OTHER[side] or c.file_side == side]
    else:
        alike = [c for c in likely if (c.side, c.column.source) == (best.side, best.column.source)]
        taken = [c for c in alike if _pattern(c.column) == _pattern(best.column)]
        if not partners and best.file_side and not best.ends_headless_file:
            tied = [c for c in alike if score(c, side) == score(best, side)]
            taken = [c for c in tied if any(_is_twin(c.column, o.column) for o in found)] or taken
        elif best.ends_headless_file or (not partners and not strength):
            taken = [best]
    return sorted(_one_each(taken, side))


def shares_labels(column: Profile, other: Profile) -> bool:
    shared = len(column.labels & other.labels)
    both_verdicts = column.content_type == other.content_type == "verdicts"
    return both_verdicts or 2 * shared > max(len(column.labels), len(other.labels))


def can_be_compared(column: Profile, other: Profile) -> bool:
    kinds = {column.content_type, other.content_type}
    are_pairs = any(map(pair_verdict, column.labels | other.labels))
    is_crashed = column.crashed or other.crashed
    return "labels" not in kinds or are_pairs or is_crashed or bool(column.labels & other.labels)


def _fits(candidate: Candidate, side: Side) -> bool:
    return score(candidate, side) >= _PLAUSIBLE


def _is_twin(column: Profile, other: Profile) -> bool:
    return column.source != other.source and words(column.stem) == words(other.stem)


def _pattern(column: Profile) -> object:
    """What the columns of several people share: a name but for its numbers, or a long table."""
    return column.spread_from or [word for word in words(column.stem) if not word.isdecimal()]


def rater_named(column: Profile) -> object:
    """What a rater's verdict, score and raw reply have in common."""
    spent = group("rating", "reply")
    return column.source, *(word for word in words(column.stem) if word not in spent)


def _one_each(taken: Sequence[Candidate], side: Side) -> Iterable[Candidate]:
    """A verdict outranks the same judge's score or raw reply, and new ratings outrank a copy."""
    wholes = {c.column.at for c in taken if c.column.content_type == "replies"}
    taken = [c for c in taken if c.column.within not in wholes or c.strength == Strength.DECLARED]
    sources = {c.column.source for c in taken if c.column.copy_of is None}
    # A rerun may well give the same verdicts.
    taken = [
        c
        for c in taken
        if c.column.copy_of is None or (side == "judge" and c.column.source not in sources)
    ]

    def rank(candidate: Candidate) -> int:
        return _RATINGS_FIRST.index(candidate.column.content_type)

    best = {rater_named(c.column): rank(c) for c in sorted(taken, key=rank, reverse=True)}
    return [
        c
        for c in taken
        if rank(c) == best[rater_named(c.column)] or c.strength == Strength.DECLARED
    ]
