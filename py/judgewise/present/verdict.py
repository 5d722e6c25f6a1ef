"""The verdict in plain words, how sure it is, and the one thing to do next."""

from math import ceil
from typing import NamedTuple

from judgewise.base.labels import FAIL, PASS
from judgewise.base.wording import capitalised, counted, listed
from judgewise.present.phrases import bar_in_words, chance, decimal, needed, percent, plain_number
from judgewise.present.redact import Quoting
from judgewise.results.figures import Evidence
from judgewise.results.real_mix import AtFailureRate
from judgewise.results.ruling import Crashes, Ruling
from judgewise.results.schema.analyses import Scale
from judgewise.stats import bar
from judgewise.stats.counts import precision, recall
from judgewise.stats.kappa import kappa


class _Headline(NamedTuple):
    text: str
    # What leads on to a clause about its false alarms.
    joint: str


_TRUSTED = _Headline(
    "You can trust this judge: it clearly meets the bar for automatic decisions", ", but"
)
_TRENDS = _Headline("Use this judge to watch trends, not to make automatic decisions", ":")
_UNRELIABLE = _Headline("Don't rely on this judge: its verdicts say little", ", and")
_LUCK = _Headline("This judge meets the bar on these labels, but this could be luck", ", and")
_FEW_FAILURES = _Headline(
    "Too few failures to be sure, though this judge meets the bar on these labels", ". Also,"
)
# For a judge whose own comparison of systems, or trend, the labels contradict.
MISLEADS = (
    "Don't use this judge alone, even to watch trends: the labels show that its own comparison "
    "misleads."
)
_TOO_FEW = "There are too few labels to tell whether this judge can be trusted."
# The widest likely range that is no longer a reason to label more.
_NARROW = 0.2
# Nobody labels more rows than this to settle a judge that is so near the bar.
_MOST_ADVISED = 1_000


class Said(NamedTuple):
    headline: str
    detail: str
    next_step: str


def ruling_in_words(ruling: Ruling, quoting: Quoting) -> Said:
    evidence = ruling.evidence
    if ruling.verdict == "too-few":
        said = _too_few(evidence, quoting)
    elif ruling.scale:
        said = _on_scale(ruling.verdict, ruling.scale)
    elif ruling.crashes:
        said = _lost_by_crashes(evidence, ruling.crashes, quoting)
    else:
        said = _against_the_bar(ruling, quoting)
    if not isinstance(evidence, AtFailureRate):
        return said
    where = f"This verdict is for the real mix, where {percent(evidence.rate)} of results fail."
    return said._replace(detail=f"{where} {said.detail} The labelled rows' own figures follow.")


def _against_the_bar(ruling: Ruling, quoting: Quoting) -> Said:
    verdict, evidence, sureness = ruling.verdict, ruling.evidence, ruling.chance or 0
    guarded = bar.guarded_labels(evidence.labelled)
    more = _more_labels(evidence, ruling.times_to_settle)
    odds = f"The chance that it truly meets the bar is {chance(sureness)}."
    if ruling.unsure and not _no_passes(evidence):
        odds += f" {_settling(evidence, guarded, more)}"

    if verdict == "trust":
        headline, next_step = _trusted(evidence, sureness, more)
        why = _met(evidence)
    else:
        headline = _TRENDS if verdict == "trends" else _UNRELIABLE
        why, next_step = _missed(evidence, guarded, verdict, quoting), _remedy(evidence, guarded)
    if evidence.bar != bar.USUAL:
        why += f" {bar_in_words(evidence.bar, pass_fail=evidence.pass_fail)}"
    return Said(headline.text + _false_alarms(evidence, headline.joint), f"{why} {odds}", next_step)


def _on_scale(verdict: bar.TrustVerdict, scale: Scale) -> Said:
    quadratic = scale.quadratic_kappa
    least = float(bar.TRENDS_KAPPA)
    detail = (
        f"Its grades follow the person's with a quadratic kappa of {decimal(quadratic.value)}, "
        f"{'at or above' if verdict == 'trends' else 'below'} the {least} that trends need."
    )
    if (quadratic.low or 0) < least < (quadratic.high or 0):
        detail += " The likely range lies on both sides of that, so more labels could change this."
    if verdict == "trends":
        step = "To find out whether it can make decisions, set a pass mark on the scale."
        return Said(f"{_TRENDS.text}.", detail, step)
    step = "Replace the scale in the judge's prompt with pass or fail on conditions it can check."
    return Said(f"{_UNRELIABLE.text}.", detail, step)


def _lost_by_crashes(evidence: Evidence, crashes: Crashes, quoting: Quoting) -> Said:
    worst, rows = crashes.table, counted(crashes.rows, "labelled row")
    weak = bar.weak_labels(worst, bar.guarded_labels(evidence.labelled), evidence.bar)
    if weak:
        share = percent(recall(worst, weak[0]).value or 0, bar=evidence.bar)
        got = {FAIL: f"caught {share} of the failures", PASS: f"confirmed {share} of the passes"}
        missed = "it " + got.get(weak[0], f"got {share} of {quoting.quoted(weak[0])} right")
    else:
        missed = f"its kappa is {decimal(float(kappa(worst) or 0), bar=evidence.bar)}"
    return Said(
        headline=f"{_TRENDS.text}: it gave no verdict on {rows}.",
        detail="It meets the bar on the rows that it judged, which the figures describe. With "
        f"the others counted as mistakes, {missed}, and misses it.",
        next_step="Find out why it gave no verdict on those rows, and run it on them again.",
    )


def _settling(evidence: Evidence, guarded: list[str], more: str) -> str:
    if more:
        return f"Labelling {more} would settle it, if the rates hold."
    figures = [evidence.kappa, *map(evidence.recall, guarded)]
    if all((figure.high or 0) - (figure.low or 0) <= _NARROW for figure in figures):
        return "It is too near the bar for more labels to settle it."
    return "The likely ranges are still wide, so label more rows."


def _too_few(evidence: Evidence, quoting: Quoting) -> Said:
    labelled = evidence.labelled
    rows, failures = labelled.effective(), labelled.effective(FAIL)
    if not rows:
        why = "No row has both a human label and a verdict from this judge."
        step = "Label rows that it has judged, run it on labelled rows, or check its column."
        return Said(_TOO_FEW, why, step)
    if evidence.unseen:
        verdicts = listed([quoting.quoted(verdict) for verdict in evidence.unseen])
        why = f"No row on which the judge said {verdicts} has a human label."
        step = f"Label some rows on which the judge said {verdicts}."
    elif rows < bar.FEWEST_ROWS:
        why = f"Only {counted(rows, 'row')} could be compared, and a verdict needs"
        more = counted(bar.FEWEST_ROWS - rows, "more row")
        if rows < labelled.total:
            why = (
                f"The labels are worth only {counted(rows, 'independent row')}, and a verdict needs"
            )
            more += ", each of a new input"
        why, step = f"{why} {bar.FEWEST_ROWS}.", f"Label at least {more}"
        lacking = bar.ADVISED_FAILURES - failures if evidence.pass_fail else 0
        step += f", and look for {counted(lacking, 'more failure')}." if lacking > 0 else "."
    elif evidence.pass_fail and not failures:
        why = "No row is a failure, so nothing shows whether the judge would catch one."
        step = f"Find and label at least {bar.ADVISED_FAILURES} results that didn't work."
    else:
        only = quoting.quoted(labelled.human_labels[0])
        why = f"The person gave every row {only}, so nothing shows that the judge tells rows apart."
        wanted = "worked" if labelled.human_labels == [FAIL] else f"are not {only}"
        step = f"Find and label at least {bar.ADVISED_FAILURES} results that {wanted}."
    return Said(_TOO_FEW, f"{why} The figures are only a first look.", step)


def _trusted(evidence: Evidence, sureness: float, more: str) -> tuple[_Headline, str]:
    lacking = bar.ADVISED_FAILURES - evidence.labelled.effective(FAIL)
    if evidence.pass_fail and lacking > 0:
        return (
            _FEW_FAILURES,
            f"Find and label at least {counted(lacking, 'more result')} that didn't work.",
        )
    if sureness < bar.SURE:
        return (
            _LUCK,
            f"Label {more} before you rely on it."
            if more
            else "Sharpen the rubric to lift it clear of the bar, which labels are slow to show.",
        )
    return (
        _TRUSTED,
        "Put it to work, and check again when the model, its prompt or the judge's prompt changes.",
    )


def _false_alarms(evidence: Evidence, joint: str) -> str:
    """The end of the headline."""
    right = precision(evidence.counts, FAIL).value
    if not evidence.pass_fail or right is None or right >= bar.MOSTLY_RIGHT_FLAGS:
        return "."
    flags = precision(evidence.labelled, FAIL)
    wrong = int(flags.of - flags.part)
    were = "was a false alarm" if wrong == 1 else "were false alarms"
    said = f"{wrong:,} of its {counted(int(flags.of), 'flag')} {were}"
    if flags.of == 1:
        said = "its only flag was a false alarm"
    if evidence.weighted:
        said = f"about {percent(1 - right, 0)} of its flags are false alarms"
    return f"{joint} {said}."


def _met(evidence: Evidence) -> str:
    least = evidence.bar
    beyond_chance = f"its kappa is {decimal(evidence.kappa.value, bar=least)}"
    if not bar.guarded_labels(evidence.labelled):
        return (
            f"{capitalised(beyond_chance)}. That is the whole test, as no label has the "
            f"{bar.ADVISED_FAILURES} rows that it needs to be checked on its own."
        )
    if not evidence.pass_fail:
        share = needed(least.caught)
        return f"It gets at least {share} of each common label right, and {beyond_chance}."
    usual = (
        f" The bar is {needed(least.caught)}, {needed(least.confirmed)} and {float(least.kappa)}."
    )
    return (
        f"It caught {percent(evidence.failures_caught.value, bar=least)} of the failures and "
        f"confirmed {percent(evidence.passes_confirmed.value, bar=least)} of the passes, and "
        f"{beyond_chance}."
    ) + usual * (least == bar.USUAL)


def _missed(
    evidence: Evidence, guarded: list[str], verdict: bar.TrustVerdict, quoting: Quoting
) -> str:
    # By the share that each falls short of.
    misses: dict[str, list[str]] = {}
    for label in bar.weak_labels(evidence.counts, guarded, evidence.bar):
        got = percent(recall(evidence.counts, label).value or 0, bar=evidence.bar)
        short = misses.setdefault(needed(evidence.bar.recall(label)), [])
        if not evidence.pass_fail:
            short.append(f"got {got} of {quoting.quoted(label)} right")
        elif not evidence.counts.human_total(label):
            short.append("had no passes to confirm")
        else:
            words = f"caught {got} of the failures", f"confirmed {got} of the passes"
            short.append(words[label == PASS])
    sentences = [
        f"it {listed(own, most=4)}. To be trusted it needs {share}."
        for share, own in misses.items()
    ]
    if (kappa(evidence.counts) or 0) < evidence.bar.kappa:
        least, use = (
            (evidence.bar.kappa, "for trust")
            if verdict == "trends"
            else (evidence.bar.trends, "even for watching trends")
        )
        reached = decimal(evidence.kappa.value, bar=evidence.bar)
        sentences.append(
            f"its agreement beyond chance (kappa) is {reached}: "
            f"too low {use}, which needs {plain_number(float(least))}."
        )
    return " ".join(map(capitalised, sentences))


def _no_passes(evidence: Evidence) -> bool:
    return evidence.pass_fail and not evidence.labelled.human_total(PASS)


def _remedy(evidence: Evidence, guarded: list[str]) -> str:
    if evidence.pass_fail and (evidence.kappa.high or 0) < 0:
        return "Check that neither column is read the wrong way round, before you change the judge."
    if _no_passes(evidence):
        return f"Find and label at least {bar.ADVISED_FAILURES} results that worked."
    missed, alarms = int(evidence.labelled[FAIL, PASS]), int(evidence.labelled[PASS, FAIL])
    if not evidence.pass_fail or not (missed or alarms):
        return (
            "Read the commonest mix-up, and tell the judge in its prompt what sets those two "
            "labels apart."
        )
    if missed and (
        FAIL in bar.weak_labels(evidence.counts, guarded, evidence.bar) or missed >= alarms
    ):
        if missed == 1:
            return (
                "Read the failure that it passed, and add a condition for it to the judge's prompt."
            )
        return (
            f"Read the {counted(missed, 'failure')} that it passed, and add what they have in "
            "common to the judge's prompt as a condition."
        )
    if alarms == 1:
        return "Read the good result that it flagged, and say in the judge's prompt why it is fine."
    return (
        f"Read the {counted(alarms, 'good result')} that it flagged, and say in the judge's "
        "prompt why results like them are fine."
    )


def _more_labels(evidence: Evidence, times: float | None) -> str:
    if times is None or evidence.labelled.total * (times - 1) > _MOST_ADVISED:
        return ""

    def more(rows: float) -> int:
        needed = round(rows * (times - 1), 6)
        step = 1 if needed < 20 else 10 if needed < 500 else 100
        return ceil(needed / step) * step

    rows = f"about {more(float(evidence.labelled.total)):,} more rows"
    rows += " of new inputs" * (evidence.labelled.effective() < evidence.labelled.total)
    failures = more(float(evidence.labelled.human_total(FAIL)))
    return (
        f"{rows} (with {counted(failures, 'failure')} among them)" if evidence.pass_fail else rows
    )
