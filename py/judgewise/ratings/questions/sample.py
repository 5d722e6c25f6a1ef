"""How the labelled rows came about, where the data shows that they are no plain random sample."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from statistics import fmean
from typing import NamedTuple

from judgewise.base.labels import FAIL
from judgewise.base.wording import counted, quoted
from judgewise.ratings.analysis import Analysis, Check
from judgewise.ratings.blind_labels import BlindLabels
from judgewise.ratings.pairing import AWAITING
from judgewise.ratings.questions.asking import JudgeAndPeople, as_is, each_judge, setting, stands
from judgewise.ratings.rating import Pattern
from judgewise.ratings.tally import Tally
from judgewise.recipe.choices import NeedsChoice
from judgewise.recipe.recipe import Doubted
from judgewise.stats.counts import Share, agreement
from judgewise.stats.design import Design, Key
from judgewise.stats.significance import holm, two_groups, two_shares

_LEVEL = 0.001
_LOW, _NOT_LOW = "low", "not low"
# Fewer are likelier to be gaps than the pool that the sample was picked from.
_FEWEST_UNLABELLED = 10
_FEWEST_ERRORS = 10
_FEWEST_DISPUTES = 30
# Among more judges than this, one or another dissents on nearly any row.
_MOST_DISPUTING = 5
_OF_READERS: dict[Doubted, str] = {
    "hidden-crashes": "They are real fails",
    "saw-the-judge": "People checked them: use them",
}


class _Contrast(NamedTuple):
    """How often a judge gave one verdict to the rows that someone chose to label, and the rest."""

    judge: str
    verdict: str
    # The system or period, if there is one.
    within: str
    chosen: Share
    rest: Share
    p_value: float


def sample_questions(analysis: Analysis) -> Iterator[NeedsChoice]:
    yield from _of_readers(analysis)
    for sides in each_judge(analysis):
        yield from _only_errors(sides)
        yield from _only_disputes(sides)
    if analysis.plan.weight:
        return
    if "sample" not in analysis.choices:
        yield from _not_random(analysis)
    elif analysis.choices["sample"] == "by-judge":
        yield from _picked_from_what(analysis)


def _not_random(analysis: Analysis) -> Iterator[NeedsChoice]:
    contrasts = [one for at in range(len(analysis.judges)) for one in _contrasts(analysis, at)]
    p_values = holm([one.p_value for one in contrasts])
    if min(p_values, default=1) >= _LEVEL:
        return
    found = contrasts[p_values.index(min(p_values))]
    doings = {FAIL: "flagged", _LOW: "gave a grade below its mean to"}
    did = doings.get(found.verdict, f"said {quoted(found.verdict)} to")
    chosen, rest = (f"{share.part:,} of the {share.of:,}" for share in (found.chosen, found.rest))
    batch = not analysis.roster
    yield NeedsChoice(
        "sample",
        f"{quoted(found.judge)} {did} {chosen} labelled rows{found.within}, but {rest} others. "
        "A random sample would hardly differ so much, and the right figures depend on why this "
        "one does. How were the rows to label chosen?",
        flag_hint="Add --sample by-judge if by what the judge said, --sample by-human if failures "
        f"were added, {'--sample other-batch if the others are another batch, ' * batch}or "
        "--sample random.",
        mends=[
            setting("By what the judge said", sample="by-judge"),
            setting("I added failures on purpose", sample="by-human"),
            *[setting("The others are another batch", sample="other-batch")] * batch,
            setting("At random", sample="random"),
        ],
    )


def _contrasts(analysis: Analysis, place: int) -> Iterator[_Contrast]:
    check, pairing = analysis.judges[place]
    typed, labels = analysis.typed_verdicts(place), BlindLabels(check)
    if pairing.kind != "pass-fail":
        typed.clear()
    # Of grades, only the systems' means are taken from the labelled rows to the others.
    if (pairing.kind == "scale" and not analysis.roster) or not (
        pairing.left_out[AWAITING] or typed
    ):
        return
    grades = [(p.judges[pairing.judge], rows) for p, rows in check.ratings.rows.items()]
    given = [(grade, rows) for grade, rows in grades if isinstance(grade, float)]
    mean = fmean(*zip(*given, strict=True)) if given else 0

    def key_of(pattern: Pattern) -> tuple[bool, str] | None:
        """Whether the row was chosen, and its verdict. A dealt row was drawn from the rest."""
        said, awaits = pattern.judges[pairing.judge], pairing.pair(pattern) == AWAITING
        if isinstance(said, float):
            said = _LOW if said < mean else _NOT_LOW
        if not isinstance(said, str) or not (awaits or pairing.cell(pattern)):
            return None
        return not awaits and labels.is_chosen(pattern), said

    if typed or not analysis.roster:
        yield from _each_verdict(pairing.name, "", check.ratings.design.by(key_of), typed)
    if analysis.roster:
        counts = enumerate(check.tally.counts)
        keys = [key_of(check.pattern_of(code)) if rows else None for code, rows in counts]
        for system in analysis.roster.systems:
            rows = _design_of(check.tally, keys, system.rows)
            yield from _each_verdict(pairing.name, f" of {quoted(system.name)}", rows, Counter())


def _each_verdict(
    judge: str, within: str, rows: Design[tuple[bool, str]], typed: Counter[str]
) -> Iterator[_Contrast]:
    sides = {True: Counter[str](), False: typed.copy()}
    for (is_chosen, verdict), count in rows.rows.items():
        sides[is_chosen][verdict] += count
    given = sorted(sides[True] + sides[False], key=lambda verdict: (verdict != FAIL, verdict))
    if not all(side.total() for side in sides.values()):
        return
    # Of two verdicts, one's share settles the other's.
    for verdict in given[: 1 if len(given) == 2 else None]:
        chosen, rest = (Share(side[verdict], side.total()) for side in sides.values())
        hits = rows.by(partial(_is_hit, verdict))
        # Rows that are known only as counts are taken to be as clustered as the others.
        worth = 1 / hits.effect
        p_value = two_shares(chosen.times(worth), rest.times(worth)) if typed else two_groups(hits)
        yield _Contrast(judge, verdict, within, chosen, rest, p_value)


def _is_hit(verdict: str, row: tuple[bool, str]) -> tuple[bool, bool]:
    return row[0], row[1] == verdict


def _design_of(tally: Tally, keys: Sequence[Key | None], rows: Sequence[int]) -> Design[Key]:
    """Some rows by the key of their code."""
    codes = map(tally.codes.__getitem__, rows)
    if tally.survey:
        return tally.survey.design(keys, codes, rows)
    if not (weights := tally.weights):
        return Design(Counter(codes)).by(keys.__getitem__)
    counts: Counter[int] = Counter()
    for code, row in zip(codes, rows, strict=True):
        counts[code] += weights[row]
    return Design(+counts).by(keys.__getitem__)


def _picked_from_what(analysis: Analysis) -> Iterator[NeedsChoice]:
    """Rows that were picked by the judge's verdict say nothing until they are weighted."""
    for check in analysis.checks if "unlabelled" not in analysis.choices else ():
        for drawer in check.pairings[:1]:
            few = drawer.left_out[AWAITING] < _FEWEST_UNLABELLED
            if few and drawer.kind == "pass-fail" and not _any_dealt(check):
                yield NeedsChoice(
                    "unlabelled",
                    f"Rows that were picked by the verdict of {quoted(drawer.name)} must be "
                    "weighted back to all the rows that it judged, and hardly any others are "
                    "here. How many more did it pass, and how many more did it flag?",
                    flag_hint="Give those rows too, or count them with --unlabelled "
                    "PASSED,FLAGGED. If there are no others, that is --unlabelled 0,0.",
                    mends=[
                        setting("There are no others", unlabelled=[0, 0]),
                        setting("They were chosen at random after all", sample="random"),
                    ],
                )


def _any_dealt(check: Check) -> bool:
    return check.count_where(BlindLabels(check).is_dealt) > 0


def _only_errors(sides: JudgeAndPeople) -> Iterator[NeedsChoice]:
    counts = sides.pairing.counts
    # Pass and fail, or grades, more likely run the other way, which has its own question.
    named = sides.pairing.kind == "named" and not sides.pairing.left_out[AWAITING]
    if named and counts.total >= _FEWEST_ERRORS and agreement(counts).value == 0:
        seen = f"The person and {quoted(sides.judge.name)} agree on none of these rows"
        yield from _are_these_all(sides, "no-row-agrees", seen)


def _only_disputes(sides: JudgeAndPeople) -> Iterator[NeedsChoice]:
    ratings = sides.check.ratings
    rows = sum(ratings.rows.values())
    if sides.pairing.judge or len(ratings.judges) > _MOST_DISPUTING or rows < _FEWEST_DISPUTES:
        return
    # Only verdicts count, since grades and scores may well differ on every row.
    judges = sum(not judge.members for judge in sides.check.criterion.judges)
    if all(len({r for r in p.judges[:judges] if isinstance(r, str)}) > 1 for p in ratings.rows):
        seen = f"The judges differ from each other on every one of {counted(rows, 'row')}"
        yield from _are_these_all(sides, "judges-always-differ", seen)


def _are_these_all(sides: JudgeAndPeople, doubted: Doubted, seen: str) -> Iterator[NeedsChoice]:
    if not stands(doubted, [sides.judge]) and not _any_dealt(sides.check):
        yield NeedsChoice(
            "sample",
            f"{seen}. Were the rows picked for that? If so, give all the rows instead.",
            flag_hint=f"If not, add --as-is {doubted}.",
            mends=[as_is("No, these are all the rows", doubted, [sides.judge])],
        )


def _of_readers(analysis: Analysis) -> Iterator[NeedsChoice]:
    """What a tool's export shows of how its ratings came about."""
    judges = [sides.judge for sides in each_judge(analysis)]
    asked = {note.code: note.text for note in analysis.dataset.table.questions}
    for doubted, answer in _OF_READERS.items():
        if judges and doubted in asked and not stands(doubted, judges):
            yield NeedsChoice(
                "export",
                asked[doubted],
                flag_hint=f"To count them as they are, add --as-is {doubted}.",
                mends=[as_is(answer, doubted, judges)],
            )
