"""One judge's leaderboard from pairs, as it is shown."""

from collections.abc import Iterator, Sequence

from judgewise.base.notes import Note
from judgewise.base.wording import counted, listed, quoted
from judgewise.present.systems.leaderboard import RATING, labels_saved, leaderboard_section
from judgewise.present.view import SystemsAnswer
from judgewise.results.pairs.ratings import PairRatings
from judgewise.results.schema.systems import System

_MOST_NAMED = 3
_SCALE = (
    "These are Bradley–Terry ratings, centred on 1,000. A system that is 100 points ahead wins "
    "64% of its pairs with the other, where a tie is half a win."
)


def pairs_answer(found: PairRatings, judge: str) -> SystemsAnswer:
    ranked = sorted((system for system in found.systems if system.rank), key=_rating, reverse=True)
    board = leaderboard_section(found.systems, RATING, _lead(found), _SCALE)
    return {
        "title": f"Systems, as judged by {quoted(judge)}",
        "headline": _headline(ranked, len(found.systems)),
        "findings": [*_judge_alone(ranked or found.systems), *_saved(found)],
        "warnings": [*_warnings(found)],
        "sections": [board],
        "names": [],
        "baseline": "",
        "settling": None,
    }


def _rating(system: System) -> float:
    return (system.rating and system.rating.value) or 0


def _headline(ranked: Sequence[System], systems: int) -> str:
    if not ranked:
        return f"The labels cannot rank these {systems} systems yet."
    among = f"{systems} systems" if len(ranked) == systems else f"the {len(ranked)} ranked systems"
    leaders = [quoted(system.name) for system in ranked if system.rank and system.rank[0] == 1]
    if len(leaders) == 1:
        return f"{leaders[0]} is the best of {among}."
    if len(leaders) == len(ranked):
        return f"The labels cannot yet tell which of {among} is the best."
    if len(leaders) > _MOST_NAMED:
        return f"Any of {len(leaders)} may be the best of {among}, and {leaders[0]} leads so far."
    return f"The best of {among} is {listed(leaders, last='or')}."


def _lead(found: PairRatings) -> str:
    if not found.labels:
        return "So far there is only what the judge says, uncorrected."
    pairs = counted(found.pairs, "pair")
    if found.labels == found.pairs:
        return f"The ratings that people gave, on {pairs}."
    return (
        f"The ratings that people would give, from {pairs} of which {found.labels:,} have a label."
    )


def _judge_alone(systems: Sequence[System]) -> Iterator[str]:
    judged = [system for system in systems if system.judge_says is not None]
    if not judged:
        return
    first = max(judged, key=lambda system: system.judge_says or 0)
    if not first.rank:
        yield f"The judge alone puts {quoted(first.name)} first."
    elif first.rank[0] > 1:
        yield f"The judge alone puts {quoted(first.name)} first, which people do not."
    if off := sum(map(_is_off, judged)):
        yield f"For {counted(off, 'system')}, the judge's own rating is out of the likely range."


def _is_off(system: System) -> bool:
    rating, says = system.rating, system.judge_says
    if not rating or rating.low is None or rating.high is None or says is None:
        return False
    return not rating.low <= says <= rating.high


def _saved(found: PairRatings) -> Iterator[str]:
    if found.labels < found.pairs:
        yield labels_saved(found.labels, found.worth)
    elif found.labels:
        yield "Every pair has a label, so the judge saves none."


def _warnings(found: PairRatings) -> Iterator[Note]:
    if found.one_sided:
        yield Note(
            "pairs-one-sided",
            f"The labelled pairs between {listed([*map(quoted, found.one_sided)])} and the others "
            "all went one way, so the gap may be any wider than it is shown. One tie was added to "
            "give it an end.",
        )
    if found.left_out:
        rows = counted(found.left_out, "pair")
        yield Note("no-system", f"Left out: {rows} with a system unnamed, or one system twice.")
    if found.not_blind:
        yield Note(
            "labels-not-blind",
            f"Not used for these ratings: {counted(found.not_blind, 'label')} that you corrected "
            "or gave to rows that you picked. They would pull the ratings towards the judge's.",
        )
