"""The pairs of a check, counted by what the judge and the people said and by whose they are."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from judgewise.base import limits
from judgewise.base.errors import InputError
from judgewise.base.jobs import Job
from judgewise.base.pairs import pair_verdict
from judgewise.base.row_text import numbered
from judgewise.base.wording import listed, quoted
from judgewise.load.pair_columns import PairColumns, paired_systems
from judgewise.ratings.analysis import Analysis, Check
from judgewise.ratings.blind_labels import BlindLabels
from judgewise.ratings.questions.asking import setting
from judgewise.ratings.rating import Missing, Rating
from judgewise.recipe.choices import NeedsChoice
from judgewise.stats.design import Design

WORTH = {"a": 1.0, "tie": 0.5, "b": 0.0}
# So many labels may be a word for no answer. Any more would decide the ratings.
_FEW_UNKNOWN = 0.05


class PairRecord(NamedTuple):
    """What was said of a pair. A result is 1 if the first won, and a half for a tie."""

    # As the judge put it, which may say by how much. Empty where it gave none.
    verdict: str
    judge: float | None
    # The label that was given blind.
    people: float | None
    # The first judge's verdict, by which the rows to label may have been picked.
    stratum: str


class Contests(NamedTuple):
    # What a report calls each system, in the order of their names.
    titles: list[str]
    # By the places of the first system and the second.
    rows: Design[tuple[int, int, PairRecord]]
    # The rows that lack a system, or have one system twice.
    left_out: int


def outcomes(check: Check, judge: int) -> list[PairRecord | None]:
    """That of each of the tally's codes, or None for rows that are in no figure."""
    labels, found = BlindLabels(check), list[PairRecord | None]()
    for code, rows in enumerate(check.tally.counts):
        pattern = check.pattern_of(code)
        verdict, label = pattern.judges[judge], labels.of(pattern)
        said = _result(verdict)
        # People who are split have called it even.
        people = WORTH["tie"] if label == Missing("tie") else _result(label)
        stratum = first if isinstance(first := pattern.judges[0], str) else ""
        own = PairRecord("" if said is None else str(verdict), said, people, stratum)
        found.append(own if rows and not pattern.edit.quoted else None)
    return found


def _result(rating: Rating) -> float | None:
    return WORTH.get(pair_verdict(rating) or "") if isinstance(rating, str) else None


def beside_codes(check: Check, values: Sequence[int]) -> Design[tuple[int, int]]:
    """The rows by their own value and their code, with their clusters and weights."""
    tally = check.tally
    both = zip(values, tally.codes, strict=True)
    if tally.survey:
        coder: dict[tuple[int, int], int] = defaultdict(count().__next__)
        codes = list(map(coder.__getitem__, both))
        return tally.survey.design(list(coder), codes)
    if not tally.weights:
        return Design(Counter(both))
    counts: Counter[tuple[int, int]] = Counter()
    for key, rows in zip(both, tally.weights, strict=True):
        counts[key] += rows
    return Design(+counts)


def contests(analysis: Analysis, columns: PairColumns, place: int) -> Job[Contests]:
    """Raises unless the judge in this place and the people say which of two systems won."""
    check, pairing = analysis.judges[place]
    _require_pair_verdicts(check, pairing.judge)
    where = f"The columns {listed([quoted(column.name) for column in columns])}"
    systems = yield from paired_systems(analysis.dataset.table.rows, columns)
    if systems is None:
        raise InputError(
            f"{where} name more than {limits.SYSTEMS} systems, which is the limit. Choose the "
            "columns that name each pair's two models or prompts, or keep only the pairs of those "
            "that you are choosing between."
        )
    said, coded = outcomes(check, pairing.judge), beside_codes(check, systems.codes)
    counted = {pair for pair, code in coded.rows if said[code]}
    real = {at: (a, b) for at in counted for a, b in [systems.pairs[at]] if a and b and a != b}
    names = sorted({name for both in real.values() for name in both}, key=str.casefold)
    if not names:
        raise InputError(
            f"{where} name two different systems on no row. Choose the columns that name each "
            "pair's two models or prompts."
        )
    places = {pair: (names.index(a), names.index(b)) for pair, (a, b) in real.items()}
    keys = [
        (*places[pair], outcome) if (outcome := said[code]) and pair in places else None
        for pair, code in coded.rows
    ]
    left_out = sum(n for (pair, code), n in coded.rows.items() if said[code] and pair not in places)
    return Contests([*numbered(names, "System").values()], coded.rekeyed(keys), left_out)


def _require_pair_verdicts(check: Check, judge: int) -> None:
    labels, by_people, by_judge = BlindLabels(check), Counter[Rating](), Counter[Rating]()
    for pattern, rows in check.ratings.rows.items():
        by_people[labels.of(pattern)] += rows
        by_judge[pattern.judges[judge]] += rows
    for who, said in (("The person", by_people), (quoted(check.ratings.judges[judge]), by_judge)):
        given = {rating: n for rating, n in said.most_common() if not isinstance(rating, Missing)}
        unknown = [rating for rating in given if _result(rating) is None]
        if sum(map(given.__getitem__, unknown)) > _FEW_UNKNOWN * sum(given.values()):
            words = listed(
                [quoted(f"{x:g}" if isinstance(x, float) else str(x)) for x in unknown], most=4
            )
            raise NeedsChoice(
                "mapping",
                f"{who} says {words}, and two columns of systems are for pairs, which take A, B "
                "or tie. Which label means that the first output won, and which the second?",
                flag_hint="Say so as in --same 1=A --same 2=B, or give --system once for rows "
                "that have one output each.",
                mends=[setting("These rows are not pairs", system=[])],
            )
