"""A check's results in the shape of its JSON."""

from dataclasses import replace

from judgewise.present.batch import headline
from judgewise.present.redact import Quoting
from judgewise.present.sections.unread import rule_in_words
from judgewise.present.view import Answer
from judgewise.results.check import CheckResult
from judgewise.results.figures import bar_of, undefined
from judgewise.results.judge import JudgeResult
from judgewise.results.provenance import provenance_of
from judgewise.results.schema.analyses import ErrorPattern
from judgewise.results.schema.batches import Record, Unread
from judgewise.results.schema.report import ColumnUse, Judge, Reading, Results, TrustBar
from judgewise.results.unread import UnreadResult
from judgewise.stats.bar import Bar
from judgewise.stats.counts import lazy_agreement


def results_of(found: CheckResult, answer: Answer, quoting: Quoting) -> Results:
    """`answer` has the sentences that the JSON repeats."""
    analysis, one_check = found.analysis, len(found.analysis.checks) == 1
    columns = [ColumnUse(name=u.column.name, role=u.role, why=u.why) for u in analysis.plan.uses]
    rows = (analysis.whole if analysis.split and analysis.split.on_test else analysis).rows
    results = Results(
        reading=Reading(rows=rows, notes=answer["notes"], columns=columns),
        judges=[_judge(found, judge, answer, quoting) for judge in found.judges],
        bar=_bar(bar_of(analysis.choices)),
        comparisons=[matchup.comparison for matchup in found.matchups] or None,
        stability=found.reruns[-1].stability if found.reruns else None,
        people=found.people[0].people if one_check and found.people else None,
    )
    return quoting.shown(results)


def _judge(found: CheckResult, judge: JudgeResult, answer: Answer, quoting: Quoting) -> Judge:
    analysis, card, systems = found.analysis, judge.card, judge.systems
    (check, pairing), evidence = analysis.judges[card.place], card.evidence
    view = next(view for view in answer["judges"] if view["place"] == card.place)
    warnings = [warning["note"] for warning in view["warnings"]]
    people = found.people.get(analysis.checks.index(check)) if analysis.checks[1:] else None
    rater, made_by = analysis.plan.judges[card.place], provenance_of(analysis, card.place)
    ratings, leanings = judge.pairs or (None, [])
    return Judge(
        name=pairing.name,
        compared=card.compared,
        left_out=pairing.left_out.total(),
        labels=[*map(quoting.key, pairing.counts.labels)],
        counts=pairing.counts.matrix(),
        agreement=evidence.agreement,
        kappa=evidence.kappa,
        lazy_agreement=float(lazy_agreement(evidence.counts).value or 0),
        failures_caught=evidence.failures_caught,
        flags_right=evidence.flags_right,
        passes_confirmed=evidence.passes_confirmed,
        passes_right=evidence.passes_right,
        verdict=card.verdict,
        chance_meets_bar=card.ruling.chance,
        headline=headline(judge.batch)
        if judge.batch and card.verdict == "too-few"
        else view["headline"],
        crashed=judge.crashed,
        sample=analysis.choices.get("sample", "random"),
        judge_says=judge.own_rate.passed if judge.own_rate else None,
        warnings=warnings
        + (answer["systems"][card.place]["warnings"] if answer["systems"] else []),
        criterion=check.criterion.name or (check.key if analysis.unjudged else None) or None,
        bar=None if evidence.bar == bar_of(analysis.choices) else _bar(evidence.bar),
        version=rater.who if rater.version else None,
        model=made_by.model,
        prompt_hash=made_by.prompt_hash,
        members=[*rater.members] or None,
        record=_record(judge.own_rate.record, quoting) if judge.own_rate else None,
        batch=judge.batch.batch if judge.batch else None,
        unread=_unread(judge.unread) if judge.unread else None,
        clusters=judge.clusters.clusters if judge.clusters else None,
        pass_rate=card.rate.rate if card.rate else None,
        win_rate=judge.wins.rate if judge.wins else None,
        at_failure_rate=judge.mixes[1] if judge.mixes else None,
        before_corrections=judge.corrections.before if judge.corrections else None,
        scale=card.scale,
        score=judge.score.score if judge.score else None,
        alt_test=judge.alt_test.test if judge.alt_test else None,
        position=judge.position.position if judge.position else None,
        biases=[leaning.bias for leaning in leanings] or None,
        groups=[own.group for own in judge.groups.groups] if judge.groups else None,
        dev=judge.dev.dev if judge.dev else None,
        patterns=_patterns(judge, quoting),
        systems=systems.systems if systems else ratings.systems if ratings else None,
        differences=systems.differences if systems else None,
        people=people.people if people else None,
    )


def _record(record: Record, quoting: Quoting) -> Record:
    if not record.meanings:
        return record
    said = record.meanings.copy()
    if "labels" in said:
        said["labels"] = {quoting.key(label): to for label, to in said["labels"].items()}
    if "same" in said:
        said["same"] = {quoting.key(label): quoting.key(to) for label, to in said["same"].items()}
    return replace(record, meanings=said)


def _unread(found: UnreadResult) -> Unread:
    rule = found.rule
    return Unread(
        share=rule.share if rule else 0.0,
        wrong=rule.wrong if rule else undefined("no-safe-rule"),
        rule=rule_in_words(found),
        limit=found.limit,
        by=found.confidence.kind,
        cuts=[*found.cuts],
        column=found.column,
        more_labels=found.more_labels,
    )


def _bar(bar: Bar) -> TrustBar:
    caught, confirmed, kappa = map(float, bar)
    return TrustBar(min_caught=caught, min_confirmed=confirmed, min_kappa=kappa)


def _patterns(judge: JudgeResult, quoting: Quoting) -> list[ErrorPattern] | None:
    if judge.findings is None:
        return None
    from judgewise.present.improve.patterns import error_pattern

    return [error_pattern(finding, quoting) for finding in judge.findings]
