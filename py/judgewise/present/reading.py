"""How the input was read, and what was left out and why."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from judgewise.base.labels import FAIL, PASS, normalise
from judgewise.base.notes import Note
from judgewise.base.wording import capitalised, counted, listed, quoted
from judgewise.present.phrases import plain_number
from judgewise.present.reading_notes import worded
from judgewise.present.redact import Quoting
from judgewise.ratings.analysis import Analysis, Check
from judgewise.ratings.authors import author_name
from judgewise.ratings.edits import ME
from judgewise.ratings.meanings import RaterMeanings
from judgewise.ratings.pairing import AWAITING, LeftOut, Pairing, why_left_out
from judgewise.ratings.pairs import respellings
from judgewise.ratings.rating import Pattern
from judgewise.ratings.thresholds import Cut
from judgewise.read.replies import Rule
from judgewise.stats.people import FEWEST_PEOPLE

_MOST_LISTED = 20
_MOST_GAPS_LISTED = 10
_CHOSEN = {
    "by-human": "The rows were chosen by the person's label",
    "by-judge": "The rows were chosen by the judge's verdict",
    "other-batch": "The rows with no label are another batch",
}
_OBVIOUS = {PASS: {"pass", "passed"}, FAIL: {"fail", "failed"}}
_RULES: dict[Rule, str] = {
    "json": "in a JSON object",
    "after-verdict": "after “Verdict:”",
    "brackets": "in double brackets",
    "tag": "in a tag",
    "leading": "as the opening word",
    "closing": "as the closing word",
    "score": "as a score",
    "rescaled": "as a score with another denominator, brought to the usual one",
}


def reading_line(analysis: Analysis, quoting: Quoting) -> str:
    """How many rows were compared, then whatever about the reading is not the obvious."""
    sentences = [
        _rows_compared(analysis),
        *_columns_compared(analysis),
        *_meanings(analysis, quoting),
    ]
    if analysis.judges and (chosen := _CHOSEN.get(analysis.choices.get("sample", "random"))):
        sentences.append(chosen)
    return " ".join(f"{sentence}." for sentence in sentences)


def _rows_compared(analysis: Analysis) -> str:
    side = "" if not analysis.split else "test " if analysis.split.on_test else "development "
    files = len({part.file for part in analysis.dataset.parts})
    rows = counted(analysis.rows, f"{side}row") + (f" from {files} files" if files > 1 else "")
    if "checked" in analysis.choices:
        labelled = max((int(pairing.counts.total) for _, pairing in analysis.judges), default=0)
        return f"A batch of {rows}, {f'{labelled:,}' if labelled else 'none'} of them labelled"
    left_out = {pairing.left_out.total() for _, pairing in analysis.judges}
    if not any(left_out):
        return f"{rows}, all compared" if left_out and analysis.rows > 1 else rows
    return f"{rows}, {'up to ' if len(left_out) > 1 else ''}{max(left_out):,} left out"


def _columns_compared(analysis: Analysis) -> Iterator[str]:
    """A sentence that names the columns, unless they are simply "human" and "judge"."""
    plan = analysis.plan
    people = [*dict.fromkeys(p.name for check in analysis.checks for p in check.criterion.humans)]
    own = not plan.humans and people in ([], [author_name(ME)])
    humans = "your labels" if own else listed([quoted(name) for name in people], most=3)
    judges = listed([quoted(column.name) for column in plan.judges], most=3)
    if analysis.has_versions and len(plan.judges) > 2:
        what = "runs" if analysis.choices.get("runs") else "versions"
        judges = f"{len(plan.judges)} {what} of the judge"
    if "checked" in analysis.choices and not people:
        yield f"The verdicts are in {judges}"
    elif not judges:
        yield f"This compares {humans} with one another"
    elif (judges.lower(), humans.lower()) != (quoted("judge"), quoted("human")):
        yield f"This checks {judges} against {humans}"


def reading_notes(analysis: Analysis, quoting: Quoting) -> list[Note]:
    table = analysis.dataset.table
    found = [*table.notes, *table.rows.notes(), *analysis.plan.notes]
    notes = [worded(note) for note in quoting.shown(found)]
    for check in analysis.checks:
        notes += _column_notes(check, quoting)
    notes += _split_notes(analysis)
    notes += _idle_choice_notes(analysis, quoting)
    notes += (Note("choice-not-used", why) for why in _why_options_are_idle(analysis))
    for place in range(len(analysis.judges)):
        notes += _left_out_notes(analysis, place, quoting)
    return notes


def _split_notes(analysis: Analysis) -> Iterator[Note]:
    if analysis.split:
        others = counted(analysis.whole.rows - analysis.rows, "more row")
        text = (
            f"The figures are for the test rows, without {others} for training or development."
            if analysis.split.on_test
            else f"The test set holds {others}, which these figures and lists leave out."
        )
        yield Note("split", text)
    if overlap := analysis.overlap:
        yield Note(
            "test-inputs-seen",
            f"Taken out of the test set: {counted(overlap.rows, 'row')} with the same "
            f"{quoted(overlap.column)} as a row outside it.",
        )


def _meanings(analysis: Analysis, quoting: Quoting) -> Iterator[str]:
    columns = [column for check in analysis.checks for column in check.meanings.columns]
    yield from _labels_counted([c for c in columns if not c.numeric and not c.flipped], quoting)
    if flipped := [quoted(column.name) for column in columns if _is_turned(column)]:
        yield f"{listed(flipped)} {'are' if flipped[1:] else 'is'} read the other way round"
    for column in columns:
        if column.rescaled_from and column.span:
            own, to = (
                " to ".join(map(plain_number, s)) for s in (column.rescaled_from, column.span)
            )
            yield f"The grades of {quoted(column.name)}, {own}, are put on the scale {to}"
    if cuts := [*_thresholds(analysis, quoting)]:
        yield from cuts
    elif any(column.numeric for column in columns):
        yield "The grades are read as an ordered scale"


def _is_turned(column: RaterMeanings) -> bool:
    """Whether it is flipped, and has verdicts or grades that a flip changes."""
    has_verdicts = not {PASS, FAIL}.isdisjoint(column.ratings.values())
    return column.flipped and (column.numeric or has_verdicts)


def _labels_counted(columns: Sequence[RaterMeanings], quoting: Quoting) -> Iterator[str]:
    """One sentence for all the columns, unless a label means different things in two of them."""
    meant = {pair for column in columns for pair in column.ratings.items()}
    agree = len(meant) == len({token for token, _ in meant})
    whose: dict[str, list[str]] = {}
    for own in [columns] if agree else [[column] for column in columns]:
        clauses = filter(None, (_counted_as(verdict, own, quoting) for verdict in (PASS, FAIL)))
        whose.setdefault(", and ".join(clauses), []).extend(quoted(c.name) for c in own)
    for text, names in whose.items():
        if text:
            yield text if agree else f"In {listed(names, most=3)}, {text}"


def _counted_as(verdict: str, columns: Sequence[RaterMeanings], quoting: Quoting) -> str:
    """A clause on the labels that count as this verdict, where that is not obvious."""
    texts = {
        token
        for column in columns
        for token, rating in column.ratings.items()
        if rating == verdict and isinstance(token, str)
    } - _OBVIOUS[verdict]
    words = listed([quoted(quoting.key(text)) for text in sorted(texts)], most=4) if texts else ""
    return words and f"{words} count{'s' * (len(texts) == 1)} as {quoting.label(verdict)}"


def _thresholds(analysis: Analysis, quoting: Quoting) -> Iterator[str]:
    columns: dict[Cut, list[RaterMeanings]] = {}
    for check in analysis.checks:
        for cut, column in zip(check.cuts, check.meanings.columns, strict=True):
            if cut:
                columns.setdefault(cut, []).append(column)
    for cut, own in sorted(columns.items()):
        side, order = quoting.label(cut.verdict(cut.threshold)), own[0].rater.mapping.order
        named = cut.threshold in range(1, len(order) + 1)
        mark = quoted(order[int(cut.threshold) - 1]) if named else plain_number(cut.threshold)
        whose = f" from {listed([quoted(c.name) for c in own], most=3)}" if len(columns) > 1 else ""
        yield f"A rating of {mark} or more{whose} counts as {side}"


def _column_notes(check: Check, quoting: Quoting) -> Iterator[Note]:
    raters = [(column.cells, column.respelt or {}) for column in check.meanings.columns]
    if respelt := respellings(raters, quoting.spelling):
        yield Note("pairs", f"Verdicts on pairs are spelt in several ways. {respelt}")
    for at, column in enumerate(check.meanings.columns):
        name = quoted(column.name)
        if rules := column.cells.rules:
            found = listed([f"{_RULES[r]} ({counted(n, 'row')})" for r, n in sorted(rules.items())])
            yield Note("replies", f"In {name} the verdict was found {found}.")
        if (
            (cut := check.cuts[at])
            and check.criterion.raters[at].threshold is None
            and cut.threshold == check.cutter.spans[at].middle
        ):
            low, high = map(plain_number, check.cutter.spans[at])
            yield Note(
                "default-threshold",
                f"{name} is a score that seems to run from {low} to {high}, so it is cut in the "
                f"middle, at {plain_number(cut.threshold)}.",
            )
    if any(r.threshold is not None for r in check.criterion.raters) and not any(check.cuts):
        yield Note("threshold-not-used", "The threshold was not used: no column holds grades.")


def _idle_choice_notes(analysis: Analysis, quoting: Quoting) -> Iterator[Note]:
    """Notes on a mistyped label or a flip of the wrong column, which changed nothing."""
    columns = [column for check in analysis.checks for column in check.meanings.columns]
    records = analysis.plan.recipe["raters"]
    said = {label: to for record in records for label, to in record.get("labels", {}).items()}
    declared = analysis.dataset.table.columns
    said = {x: to for x, to in said.items() if not any((x, to) in c.meanings for c in declared)}
    if absent := [
        quoted(quoting.spelling(normalise(label).text, label))
        for label, meaning in said.items()
        if not any(normalise(label).text in column.cells.spellings for column in columns)
        if label.strip() or meaning != "missing"
    ]:
        text = f"A meaning was given to {listed(absent)}, which no column of ratings holds."
        yield Note("label-not-found", text)
    flipped = [column for column in columns if column.flipped]
    if not all(map(_is_turned, flipped)):
        text = (
            "A flip changed nothing: it needs a person's or a judge's column of verdicts or grades."
        )
        yield Note("flip-not-used", text)


def _why_options_are_idle(analysis: Analysis) -> Iterator[str]:
    choices, judges = analysis.choices, analysis.judges
    tables = [pairing.counts for _, pairing in judges if pairing.kind == "pass-fail"]
    weighs = choices.get("sample") == "by-judge" and any(p.kind == "named" for _, p in judges)
    mixed = any(0 < table.human_total(FAIL) < table.total for table in tables)
    enough_people = any(len(check.ratings.people) >= FEWEST_PEOPLE for check, _ in judges)
    if "failure_rate" in choices and not mixed:
        yield "The real failure rate was not used: it needs a judge, passes and failures."
    if "unlabelled" in choices and not (tables or weighs):
        yield "The counts of unlabelled rows were not used: they need a judge's passes and fails."
    if "confidence" in choices and not choices.keys() & {"max_wrong", "checked"}:
        yield "The column of confidence was not used: it needs a limit on wrong verdicts."
    if "epsilon" in choices and not enough_people:
        yield "The margin ε was not used: its test needs a judge and three people."
    if {"min_caught", "min_confirmed", "min_kappa"} & choices.keys() and all(
        p.kind == "scale" for _, p in judges
    ):
        yield "Your bar for trust was not used: it needs verdicts, or grades with a pass mark."
    elif "min_confirmed" in choices and not any(PASS in p.counts.labels for _, p in judges):
        yield "The bar for passes confirmed was not used: these labels are not pass and fail."
    groupings = {"by", "by_length"} & choices.keys()
    if groupings and not judges:
        yield "The rows were not grouped: that needs a judge."
    elif len(groupings) > 1:
        yield "The rows were grouped by length alone: one grouping is used at a time."


def _left_out_notes(analysis: Analysis, place: int, quoting: Quoting) -> Iterator[Note]:
    check, pairing = analysis.judges[place]
    whose = f" for {quoted(analysis.title(place))}" if len(analysis.judges) > 1 else ""
    for reason, rows in sorted(pairing.left_out.items()):
        if reason == AWAITING and "checked" in analysis.choices:
            continue
        text = f"{capitalised(counted(rows, 'row'))} left out{whose}, {why_left_out(reason)}"
        # Many empty cells are rows that nobody has got to yet, and naming a few helps no one.
        named = reason.why != "empty" or rows <= _MOST_GAPS_LISTED
        if named and not (analysis.split and analysis.split.on_test):
            found = check.rows_where(partial(_is_left_out, pairing, reason))
            names = [analysis.ids.in_reports(row) for row in islice(found, min(rows, _MOST_LISTED))]
            total = len(names) if check.tally.weights else rows
            text += f": {listed(quoting.shown(names), most=_MOST_LISTED, total=total)}"
        yield Note("left-out", f"{text}.")


def _is_left_out(pairing: Pairing, reason: LeftOut, pattern: Pattern) -> bool:
    return pairing.pair(pattern) == reason
