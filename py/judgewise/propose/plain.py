"""Whether the proposed raters are plain to see, and if not, why the user is asked."""

from collections.abc import Iterator, Mapping, Sequence

from judgewise.base.wording import listed, quoted
from judgewise.propose.clues import Strength, clue, has_word
from judgewise.propose.names import group, words
from judgewise.propose.sides import OTHER, Candidate, can_be_compared, rater_named, score
from judgewise.recipe.recipe import STAR, Side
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
    columns = [candidate.column for candidate in guessed]
    rated = {word for partner in partners for word in clue(partner.stem).topic}
    names = {rater_named(c.column) for c in taken}
    rivals = [
        c for c in rest if rater_named(c.column) not in names and _is_rival(c, side, partners)
    ]
    # `expected` may be the expected answer, if another column has the judge's own words.
    spelt = {label for partner in partners for label in partner.labels}
    if all(spelt.isdisjoint(column.labels) for column in columns):
        rivals += [c for c in rest if c.column.labels == spelt and c.side != OTHER[side]]
    # "judge_small" names a judge beside "judge_large". Beside "llm", "judge_correct" may not.
    # A lone letter only counts them, as a number does.
    titles = ({word for word in clue(c.column.stem).own if word[1:]} for c in guessed)
    is_family = len({bool(title - rated) for title in titles}) < 2

    def is_usual(candidate: Candidate) -> bool:
        column, own = candidate.column, clue(candidate.column.stem)
        if candidate.strength_for(side) == Strength.EXACT and column.copy_of is None:
            return True
        is_named = side == "judge" and (is_family or has_word(column.stem, "model"))
        is_named = is_named and not any(clue(partner.stem).own for partner in partners)
        is_explained = {*own.own} <= rated or is_named or bool(column.spread_from)
        has_rival = any(rival.column.source == column.source for rival in rivals)
        is_own = candidate.strength_for(side) >= Strength.USUAL and own.side != OTHER[side]
        return is_own and is_explained and not has_rival

    unusual = [candidate.column for candidate in guessed if not is_usual(candidate)]
    if unusual:
        too = " too" * (len(unusual) < len(taken))
        yield f"{'Do' if unusual[1:] else 'Does'} {_names(unusual)} hold {_WHAT[side]}{too}?"
    elif side == "human" and len({c.column.stem for c in guessed}) < len(guessed):
        yield f"{_names(columns)} differ. Did different people label the same results?"
    elif side == "human" and len({_person(c.column) for c in guessed}) > 1:
        yield f"Are {_names(columns)} people who rated the same thing?"
    elif len(numbers := _numbers(columns)) > 1 and numbers == _numbers(partners):
        yield "Do the numbers in the columns' names tell raters apart, or things that were rated?"
    for column, _, strength, *_ in guessed:
        own = [partner for partner in partners if criteria[partner] == criteria[column]]
        if strength == Strength.USUAL and own and not any(can_be_compared(column, p) for p in own):
            yield f"{_names(sorted([column, *own]))} share no value. Do they rate the same thing?"
        elif key := _key_above(column, criteria[column]):
            starred = ".".join(STAR if step == key else step for step in column.stem.split("."))
            yield (
                "Do the keys above the ratings name criteria? If they name things that were rated, "
                f"write {quoted(starred.partition(STAR)[0] + STAR)} in their place."
            )


def _is_rival(candidate: Candidate, side: Side, partners: Sequence[Profile]) -> bool:
    """Whether a column that was passed over is named as this side's, or as anybody's, ratings."""
    name = candidate.column.stem
    is_rating = candidate.side is None and has_word(name, "rating", "usual human")
    fits = any(can_be_compared(candidate.column, partner) for partner in partners) or not partners
    return (candidate.side == side or is_rating) and fits and score(candidate, side) > 0


def _person(column: Profile) -> object:
    """The word for a person in its name. "gold" beside "annotator1" may be their majority."""
    return column.spread_from or group("usual human").intersection(words(column.stem))


def _numbers(columns: Sequence[Profile]) -> set[str]:
    """The numbers that stand alone beside a side's word, as in "judge_2"."""
    alone = (words(column.stem) for column in columns if not clue(column.stem).own)
    return {said[-1] for said in alone if said[-1].isdecimal()}


def _key_above(column: Profile, criterion: str | None) -> str | None:
    """The key that names its criterion, if that is an object's which holds the rating."""
    rated = {*(criterion or "").split()} - {*clue(column.stem).own}
    above = () if column.spread_from else column.stem.split(".")[:-1]
    return next((step for step in above if rated & {*clue(step).topic}), None)


def _names(columns: Sequence[Profile]) -> str:
    return listed([quoted(column.name) for column in columns], most=4)
