"""The result of a check."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

from judgewise.base.jobs import Job
from judgewise.present.answer import answer_of
from judgewise.present.output.document import results_of
from judgewise.present.output.writing import DocumentBlock, Writing
from judgewise.present.redact import Quoting
from judgewise.present.view import Answer
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.edits import Edits
from judgewise.results.check import check_result
from judgewise.results.schema.report import Judge, Results


class _Form(NamedTuple):
    """A report with the rows' text, or without it."""

    results: Results
    answer: Answer


class _Shown:
    """What a Report can show. Each form is worded on demand, and a pickle holds only those."""

    def __init__(
        self, analysis: Analysis, edits: Edits, word: Callable[[bool], _Form], *, is_saved: bool
    ) -> None:
        self._analysis, self._edits, self._form = analysis, edits, cache(word)
        # A workspace keeps every version that was ever tried, and only the latest are at work.
        self.superseded = {at for own in analysis.series for at in own[:-1] if is_saved}

    @cached_property
    def with_row_text(self) -> list[DocumentBlock]:
        return self._blocks(row_text=True)

    @cached_property
    def without_row_text(self) -> list[DocumentBlock]:
        return self._blocks(row_text=False)

    @cached_property
    def redacted(self) -> Results:
        return self.results(row_text=False)

    @cached_property
    def disagreements(self) -> list[dict[str, str]]:
        from judgewise.present.output.records import disagreeing_rows

        return list(disagreeing_rows(self._analysis, self._edits))

    def results(self, *, row_text: bool) -> Results:
        return self._form(row_text).results

    def blocks(self, *, row_text: bool) -> list[DocumentBlock]:
        return self.with_row_text if row_text else self.without_row_text

    def _blocks(self, *, row_text: bool) -> list[DocumentBlock]:
        writing = Writing(self._analysis, self._edits, row_text=row_text)
        return list(writing.blocks(self._form(row_text).answer))

    def __getstate__(self) -> dict[str, object]:
        kept = (name for name, it in vars(_Shown).items() if isinstance(it, cached_property))
        return {name: getattr(self, name) for name in kept}


@dataclass(frozen=True, kw_only=True)
class Report(Results):
    """The result of a check. Its fields, described under Results, are the keys of its JSON.

    `str(report)` is the command's text, and a notebook shows it as HTML.
    """

    _shown: _Shown = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """The JSON's contents, as dictionaries and lists."""
        return as_json(self)

    def to_json(self, *, row_text: bool = True) -> str:
        """What `judgewise check --json` writes. Without `row_text` it quotes no row."""
        plain = as_json(as_shown(self, row_text=row_text))
        return json.dumps(plain, indent=2, allow_nan=False) + "\n"

    def to_markdown(self, *, row_text: bool = True) -> str:
        """The report for a pull request. Without `row_text` it quotes no row."""
        from judgewise.present.output.markdown import as_markdown

        return as_markdown(self._shown.blocks(row_text=row_text))

    def to_text(self, *, row_text: bool = True) -> str:
        """The report for a terminal. Without `row_text` it quotes no row."""
        from judgewise.present.output.text import as_text

        return as_text(self._shown.blocks(row_text=row_text))

    def disagreements(self) -> list[dict[str, str]]:
        """The rows on which a judge differs from the people, with every cell as text.

        Each has its `id`, `human`, `judge` and other columns, and with several judges `judged by`.
        """
        return [dict(row) for row in self._shown.disagreements]

    def _repr_html_(self) -> str:
        from judgewise.present.output.html import as_html

        return as_html(self._shown.with_row_text)

    def __str__(self) -> str:
        return self.to_text()


def make_report(
    analysis: Analysis, edits: Edits, *, on_test: bool = False, is_saved: bool = False
) -> Job[Report]:
    """The report on the open rows, or with `on_test` on the test rows, where there are any."""
    if analysis.split:
        from judgewise.present.improve.held_out import (
            answer_on_test,
            with_test_figures,
            with_test_results,
        )
        from judgewise.results.held_out import result_on_test, scored_on_test

    on_test = on_test and bool(analysis.split)
    found = yield from (result_on_test if on_test else check_result)(analysis)
    scored = (yield from scored_on_test(analysis, edits)) if analysis.split else []

    def word(row_text: bool) -> _Form:
        quoting = Quoting(analysis, row_text=row_text)
        answer = answer_on_test(analysis, found, quoting) if on_test else answer_of(found, quoting)
        answer = with_test_results(answer, analysis, scored) if scored else answer
        results = results_of(found, answer, quoting)
        return _Form(with_test_figures(results, scored, quoting) if scored else results, answer)

    shown = _Shown(analysis, edits, word, is_saved=is_saved)
    return Report(**vars(shown.results(row_text=True)), _shown=shown)


def as_shown(report: Report, *, row_text: bool) -> Results:
    return report if row_text else report._shown.redacted


def gated(report: Report, *, row_text: bool) -> list[Judge]:
    """The judges that a gate is about."""
    judges = enumerate(as_shown(report, row_text=row_text).judges)
    return [judge for at, judge in judges if at not in report._shown.superseded]


def as_json(results: Results) -> dict[str, Any]:
    plain: dict[str, Any] = _plain(results)
    return plain


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return {
            item.name: _plain(getattr(value, item.name))
            for item in fields(value)
            if not item.name.startswith("_")
            if item.default is not None or getattr(value, item.name) is not None
        }
    return [*map(_plain, value)] if isinstance(value, list) else value
