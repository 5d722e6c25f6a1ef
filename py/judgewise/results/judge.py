"""All the analyses of one judge. Each is made only when the data has what it needs."""

from typing import TYPE_CHECKING, NamedTuple

from judgewise.base.jobs import Job, as_part
from judgewise.ratings.analysis import Analysis
from judgewise.results.batch import BatchResult, batch_result
from judgewise.results.clusters import ClusterResult, cluster_result
from judgewise.results.crashes import crashed_rows
from judgewise.results.groups import Grouped, grouped
from judgewise.results.people import DEFAULT_EPSILON, AltTestResult, alt_test
from judgewise.results.position import PositionResult, position_bias
from judgewise.results.record import OwnRate, own_rate
from judgewise.results.review import Conditions, Corrections, conditions_at_fault, corrections
from judgewise.results.ruling import summary_of
from judgewise.results.schema.figures import Summary
from judgewise.results.score import Scored, scored
from judgewise.results.scorecard import Scorecard, scorecard
from judgewise.results.unread import UnreadResult, unread_result
from judgewise.results.warnings import JudgeWarning, warnings_about
from judgewise.results.win_rate import WinRate, win_rate
from judgewise.stats.people import FEWEST_PEOPLE

if TYPE_CHECKING:
    from judgewise.results.findings import SliceFinding
    from judgewise.results.held_out import BesideDev
    from judgewise.results.pairs.result import PairsResult
    from judgewise.results.systems.result import SystemsResult


class JudgeResult(NamedTuple):
    card: Scorecard
    own_rate: OwnRate | None
    batch: BatchResult | None
    unread: UnreadResult | None
    crashed: int
    # Its figures as counted and at the real failure rate, where that is known.
    mixes: tuple[Summary, Summary] | None
    score: Scored | None
    corrections: Corrections | None
    conditions: Conditions | None
    wins: WinRate | None
    position: PositionResult | None
    alt_test: AltTestResult | None
    groups: Grouped | None
    groups_await_a_look: bool
    clusters: ClusterResult | None
    warnings: list[JudgeWarning]
    # The first answer seldom needs these, so their modules are imported late.
    findings: "list[SliceFinding] | None" = None
    systems: "SystemsResult | None" = None
    pairs: "PairsResult | None" = None
    dev: "BesideDev | None" = None


def judge_result(analysis: Analysis, place: int) -> Job[JudgeResult]:
    card = yield from as_part(scorecard(analysis, place), 0, 0.5)
    (check, pairing), choices, plan = analysis.judges[place], analysis.choices, analysis.plan
    evidence, population, real = card.evidence, card.population, card.real
    score = scored(population, pairing, evidence)
    yield 0.6
    stand_in = None
    if len(check.ratings.people) >= FEWEST_PEOPLE:
        test = alt_test(population, pairing, choices.get("epsilon", DEFAULT_EPSILON))
        stand_in = yield from as_part(test, 0.6, 0.8)
    yield 0.8
    corrected = corrections(pairing, evidence, choices, check.pairings[0])
    swapped, awaited = check.criterion.swapped_run(pairing.judge), _groups_wait(analysis, place)
    own = own_rate(analysis, card)
    batch = batch_result(analysis, card, own)
    pairs = None
    if pairing.kind == "named" or plan.pair_systems:
        from judgewise.results.pairs.result import pairs_result

        pairs = yield from as_part(pairs_result(analysis, place, population), 0.8, 1)
    return JudgeResult(
        card=card,
        own_rate=own,
        batch=batch,
        unread=unread_result(analysis, card, batch),
        crashed=crashed_rows(pairing),
        mixes=(summary_of(pairing, evidence), summary_of(pairing, real)) if real else None,
        score=score,
        corrections=corrected,
        conditions=conditions_at_fault(pairing),
        wins=win_rate(analysis, place),
        position=position_bias(population, pairing, *swapped) if swapped else None,
        alt_test=stand_in,
        groups=grouped(population, pairing) if plan.group and not awaited else None,
        groups_await_a_look=awaited,
        clusters=cluster_result(plan.cluster.name, pairing, evidence) if plan.cluster else None,
        warnings=[]
        if batch and not card.compared
        else [*warnings_about(analysis, card, corrected)],
        pairs=pairs,
    )


def with_findings(analysis: Analysis, judge: JudgeResult) -> Job[JudgeResult]:
    """The same with where its errors gather, if that was asked for."""
    if not analysis.choices.get("patterns"):
        return judge
    from judgewise.results.findings import findings

    return judge._replace(findings=(yield from findings(analysis, judge.card.place)))


def _groups_wait(analysis: Analysis, place: int) -> bool:
    if not analysis.plan.group:
        return False
    from judgewise.results.systems.rounds import groups_await_a_look

    return groups_await_a_look(analysis, place)
