"""One judge's results as they are shown."""

from collections.abc import Iterator

from judgewise.base.wording import listed, quoted
from judgewise.present.key_figures import cards, slices
from judgewise.present.phrases import VERDICT_NAMES
from judgewise.present.redact import Quoting
from judgewise.present.sections.clusters import clusters_section, in_a_sentence
from judgewise.present.sections.groups import awaited_groups_section, groups_section
from judgewise.present.sections.people import alt_test_section
from judgewise.present.sections.position import position_section
from judgewise.present.sections.rates import pass_rate_section, real_mix_section, win_rate_section
from judgewise.present.sections.review import conditions_section, corrections_section
from judgewise.present.sections.scale import scale_section
from judgewise.present.sections.score import score_section, threshold_advice
from judgewise.present.sections.statistics import labels_section, statistics_section
from judgewise.present.sections.unread import unread_section
from judgewise.present.verdict import MISLEADS, Said, ruling_in_words
from judgewise.present.view import JudgeView, Section
from judgewise.present.warnings import shown_warning
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.pairing import AWAITING, Pairing
from judgewise.ratings.questions.asking import JudgeAndPeople
from judgewise.results.check import CheckResult
from judgewise.results.judge import JudgeResult
from judgewise.results.score import better_when_tuned
from judgewise.rows.directions import Directions
from judgewise.rows.query import RowList

# Fewer unlabelled rows than this are gaps, and no reason to speak of a pass rate.
_WORTH_A_PASS_RATE = 10


def judge_view(found: CheckResult, judge: JudgeResult, quoting: Quoting) -> JudgeView:
    analysis, card, place = found.analysis, judge.card, judge.card.place
    (check, pairing), evidence = analysis.judges[place], card.evidence
    said = _said(analysis, judge, quoting)
    return {
        "place": place,
        "name": analysis.title(place),
        "rater": analysis.plan.judges[place].id,
        "who": analysis.plan.judges[place].who,
        "criterion": check.criterion.name or "",
        "verdict": card.verdict,
        "tag": VERDICT_NAMES[card.verdict],
        "headline": said.headline,
        "detail": said.detail,
        "cards": cards(evidence, card.grades if pairing.kind == "scale" else None, quoting),
        "slices": slices(pairing.charted, pairing.counts, pass_fail=evidence.pass_fail),
        "next_step": said.next_step,
        "warnings": [
            shown_warning(w, JudgeAndPeople(check, pairing), quoting) for w in judge.warnings
        ],
        "directions": Directions(pairing).lists(place, quoting.label),
        "left_out": _left_out(pairing, place),
        "sections": [*_of_the_labels(analysis, judge, quoting), *_further(found, judge, quoting)],
        "statistics": statistics_section(evidence, place, quoting),
        "pass_fail": evidence.pass_fail,
        "awaiting": pairing.left_out[AWAITING],
    }


def _said(analysis: Analysis, judge: JudgeResult, quoting: Quoting) -> Said:
    card = judge.card
    headline, detail, next_step = ruling_in_words(card.ruling, quoting)
    if card.verdict == "trends" and judge.systems and judge.systems.misleads:
        headline = MISLEADS
    if weight := analysis.plan.weight:
        detail += f" Each row stands for as many as {quoted(weight.name)} says."
    if members := analysis.plan.judges[card.place].members:
        detail = f"The jury is the majority of {listed([*map(quoted, members)])}. {detail}"
    if judge.clusters and (sentence := in_a_sentence(judge.clusters.clusters, card.compared)):
        detail += f" {sentence}"
    # Another threshold would undo the weights of rows that were picked at this one.
    score = judge.score.score if judge.score and not card.evidence.strata else None
    if score and (tuned := better_when_tuned(score, card.verdict)):
        next_step = threshold_advice(score, tuned)
    return Said(headline, detail, next_step)


def _of_the_labels(analysis: Analysis, judge: JudgeResult, quoting: Quoting) -> Iterator[Section]:
    """The sections on its grades, scores or labels, and on what the user has made of them."""
    card, evidence = judge.card, judge.card.evidence
    if card.grades:
        yield scale_section(card.grades, analysis, card.place, quoting)
    if judge.score:
        yield score_section(judge.score, evidence)
    if card.pairing.kind == "named" and card.compared:
        yield labels_section(evidence, card.place, quoting)
    if judge.corrections:
        yield corrections_section(judge.corrections, evidence.bar)
    if judge.conditions:
        yield conditions_section(quoting.shown(judge.conditions))


def _further(found: CheckResult, judge: JudgeResult, quoting: Quoting) -> Iterator[Section]:
    analysis, card = found.analysis, judge.card
    typed = analysis.typed_verdicts(card.place)
    asked = analysis.choices.keys() & {"unlabelled", "min_pass_rate"}
    if typed or asked or card.pairing.left_out[AWAITING] >= _WORTH_A_PASS_RATE:
        if card.rate:
            yield pass_rate_section(quoting.shown(card.rate))
        elif judge.wins:
            yield win_rate_section(quoting.shown(judge.wins))
    if judge.unread and not judge.batch:
        yield unread_section(quoting.shown(judge.unread), card.place)
    if card.real and judge.mixes:
        yield real_mix_section(card.real, *judge.mixes)
    if judge.position:
        yield position_section(judge.position, quoting)
    if judge.pairs and judge.pairs.leanings:
        from judgewise.present.pairs.leanings import leanings_section

        yield leanings_section(quoting.shown(judge.pairs.leanings))
    if judge.alt_test:
        yield alt_test_section(judge.alt_test, card.pairing.name, quoting)
    if judge.groups_await_a_look:
        yield awaited_groups_section()
    if judge.groups and (column := analysis.plan.group):
        by = f"length of {column.name}" if analysis.plan.by_length else column.name
        whose = analysis.title(card.place) if len(found.judges) > 1 else ""
        uneven = [j.card.place for j in found.judges if j.groups and j.groups.unevenness.groups]
        yield groups_section(quoting.shown(judge.groups), by, whose, [*map(analysis.title, uneven)])
    if judge.clusters:
        yield clusters_section(judge.clusters, card.evidence)


def _left_out(pairing: Pairing, place: int) -> RowList | None:
    if not pairing.left_out:
        return None
    return {
        "title": "Rows left out",
        "count": pairing.left_out.total(),
        "hint": "A row that is left out never counts as a fail, nor as an agreement.",
        "query": {"kind": "left-out", "judge": place},
    }
