"""A batch in words: steady, or moved and how."""

from collections.abc import Iterator

from judgewise.base.wording import capitalised, counted, listed, quoted
from judgewise.present.phrases import p_value, percent, percent_range, range_of, share_chart
from judgewise.present.redact import Quoting
from judgewise.present.sections.unread import unread_section
from judgewise.present.view import BatchView, ChartMark, Range, Ranges
from judgewise.ratings.analysis import Analysis
from judgewise.results.batch import LABELS_WANTED, BatchResult
from judgewise.results.judge import JudgeResult
from judgewise.results.schema.figures import Figure
from judgewise.stats.bar import FEWEST_ROWS
from judgewise.stats.counts import wilson


def batch_view(
    analysis: Analysis, judge: JudgeResult, found: BatchResult, quoting: Quoting
) -> BatchView:
    found, place = quoting.shown(found), judge.card.place
    return {
        "place": place,
        "title": f"{analysis.title(place)}: {'moved' if found.batch.moved else 'steady'}",
        "moved": found.batch.moved,
        "headline": headline(found),
        "detail": _true_rate(found),
        "next_step": _next_step(found),
        "sections": [unread_section(quoting.shown(judge.unread), place)] if judge.unread else [],
    }


def batch_range(name: str, found: BatchResult) -> Range:
    batch, rate = found.batch, found.true_rate
    low, high = wilson(found.passes) if found.passes.of else (None, None)
    text = f"{percent(batch.judge_says, 0)}, " * bool(found.verdicts) + (
        "moved" if batch.moved else "steady"
    )
    item = range_of(
        name, Figure(value=batch.judge_says, low=low, high=high), text, marked=batch.moved
    )
    if rate and rate.value is not None:
        item |= {"beside": rate.value, "text": f"{text} (true: {percent(rate.value, 0)})"}
    return item


def batches_chart(batches: list[Range], checked_says: float) -> Ranges:
    line: ChartMark = {
        "at": checked_says,
        "label": f"its rate when checked, {percent(checked_says)}",
    }
    chart = share_chart("The judge's pass rate, batch by batch", batches, [line])
    if any("beside" in batch for batch in batches):
        chart["beside"] = "the true rate, by the batch's own labels"
    return chart


def headline(found: BatchResult) -> str:
    if found.batch.moved:
        return f"This batch has moved: {listed([*_changes(found)])}."
    if found.passes.of < FEWEST_ROWS:
        return f"This batch is too small to show any but a great move: {_pass_rates(found)}."
    return f"This batch is steady: {_pass_rates(found)}."


def _changes(found: BatchResult) -> Iterator[str]:
    batch, checked = found.batch, found.checked

    def rose(now: int, then: int) -> str:
        return f"{percent(now / batch.rows)} of the rows, up from {percent(then / checked.rows)}"

    for change in batch.changes:
        match change:
            case "pass-rate":
                yield _pass_rates(found)
            case "crashes":
                yield f"the judge crashed on {rose(found.crashed, checked.crashed)}"
            case "gaps":
                gaps = batch.rows - found.verdicts, checked.rows - checked.verdicts
                yield f"there is no verdict on {rose(*gaps)}"
            case "model":
                models = quoted(found.model or ""), quoted(checked.model or "")
                yield "its model is {}, and was {}".format(*models)
            case "prompt":
                yield "its prompt is not the one that was checked"


def _pass_rates(found: BatchResult) -> str:
    batch = found.batch
    now, then = batch.judge_says or 0, batch.checked_says
    went = (
        "against" if "pass-rate" not in batch.changes else "up from" if now > then else "down from"
    )
    return (
        f"the judge passes {percent(now)} of {counted(found.verdicts, 'row')}, {went} "
        f"{percent(then)} when it was checked"
    )


def _true_rate(found: BatchResult) -> str:
    batch, rate = found.batch, found.true_rate
    chance = "more than" if "pass-rate" in batch.changes else "no more than"
    sentences = [
        f"The two pass rates differ by {chance} chance would give ({p_value(batch.p_value)})."
    ]
    if rate and rate.value is not None:
        rows = "this batch" if found.verdicts == batch.rows else "the rows with a verdict"
        sentences.append(
            f"By its own {counted(found.labelled, 'label')}, about {percent(rate.value)} of "
            f"{rows} really worked (likely {percent_range(rate)})."
        )
    elif batch.if_unchanged.value is not None:
        guess = batch.if_unchanged
        sentences.append(
            f"If the judge errs as it did, about {percent(guess.value)} really worked (likely "
            f"{percent_range(guess)}). Only labels of this batch can show that it does."
        )
    return " ".join(sentences if found.verdicts else ["No row has a verdict."])


def _next_step(found: BatchResult) -> str:
    changes, rate = found.batch.changes, found.true_rate
    if {"crashes", "gaps"} & {*changes}:
        return "Find out why the judge gave no verdict on those rows, and run it on them again."
    if rate and rate.why:
        return rate.why
    if found.labelled >= min(LABELS_WANTED, found.verdicts):
        return "Go by the true rate. More labels would narrow its range."
    label = (
        f"label {counted(min(LABELS_WANTED, found.verdicts) - found.labelled, 'row')} of this batch"
    )
    if changes:
        return f"{capitalised(label)}, to learn how many really worked."
    return f"Nothing needs doing. For its true pass rate, {label}."
