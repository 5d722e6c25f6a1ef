"""Whether the proposed raters are plain to see, and if not, why the user is asked."""

from collections.abc import Iterator, Mapping, Sequence

from judgewise.base.names import words
from judgewise.base.wording import listed, quoted
from judgewise.propose.clues import Strength, clue, group, is_called
from judgewise.propose.sides import OTHER, Candidate, can_be_compared
from judgewise.recipe.recipe import Side
from judgewise.shape.profiles import Profile

_WHAT = {"human": "the human labels", "judge": "the judge's verdicts"}


def doubts_about(
    side: Side,
    taken: Sequence[Candidate],
    partners: Sequence[Profile],
    criteria: Mapping[Profile, str | None],
    rest: Sequence[Candidate],
) -> Iterator[str]:
    """A side is plain if its columns have usual names, can be compared, and pair off."""
    guessed = [c for c in taken if c.strength_for(side) < Strength.DECLARED]
    rated = {word for partner in partners for word in clue(partner.stem).topic}
    # "judge_small" names a judge, unless a plain "verdict" stands beside it.
    has_rival = any(is_called(c.column, *group("rating")) for c in rest)
    unusual = [
        column
        for column, _, strength, _ in guessed
        if strength < Strength.USUAL
        or clue(column.stem).side == OTHER[side]
        or (
            {*clue(column.stem).own} - rated
            and not column.spread_from
            and (side == "human" or has_rival)
        )
    ]
    if unusual:
        yield f"No name makes it plain which column holds {_WHAT[side]}: {_names(unusual)}?"
    elif side == "human" and len({c.column.stem for c in guessed}) < len(guessed):
        yield f"{_names([c.column for c in guessed])} differ. Are they different people's?"
    elif side == "human" and len({_person(c.column) for c in guessed}) > 1:
        yield f"Are {_names([c.column for c in guessed])} people who rated the same thing?"
    for column, _, strength, _ in guessed:
        own = [partner for partner in partners if criteria[partner] == criteria[column]]
        if strength == Strength.USUAL and own and not any(can_be_compared(column, p) for p in own):
            yield f"{quoted(column.name)} and {_names(own)} have no value in common."
        elif criteria[column] and _is_nested(column, criteria[column] or ""):
            yield "Do the keys above the ratings name criteria, or things that were rated?"


def _person(column: Profile) -> object:
    """The word for a person in its name. "gold" beside "annotator1" may be their majority."""
    return column.spread_from or group("usual human").intersection(words(column.stem))


def _is_nested(column: Profile, criterion: str) -> bool:
    return not {*criterion.split()} <= {*clue(column.stem).own} and not column.spread_from


def _names(columns: Sequence[Profile]) -> str:
    return listed([quoted(column.name) for column in columns], most=4)
