"""The result of a check."""

import json
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cached_property
from typing import Any

from judgewise.base.jobs import Job
from judgewise.present.assemble import assemble
from judgewise.present.output.writing import Block, Writing
from judgewise.present.redact import withheld
from judgewise.present.view import Answer
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.edits import Edits
from judgewise.results.schema import ErrorPattern, Results


class _Shown:
    """What a Report can show. The rows are looked up on demand, and a pickle holds only those."""

    def __init__(self, analysis: Analysis, edits: Edits, answer: Answer, results: Results) -> None:
        self._input, self._results = (analysis, edits, answer), results

    @cached_property
    def with_row_text(self) -> list[Block]:
        return self._blocks(row_text=True)

    @cached_property
    def without_row_text(self) -> list[Block]:
        return self._blocks(row_text=False)

    @cached_property
    def disagreements(self) -> list[dict[str, str]]:
        from judgewise.present.output.records import disagreeing_rows

        analysis, edits, _ = self._input
        return list(disagreeing_rows(analysis, edits))

    def blocks(self, *, row_text: bool) -> list[Block]:
        return self.with_row_text if row_text else self.without_row_text

    def _blocks(self, *, row_text: bool) -> list[Block]:
        analysis, edits, answer = self._input
        shown = answer if row_text else withheld(answer, self._results)
        return list(Writing(analysis, edits, row_text=row_text).blocks(shown))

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
        result: dict[str, Any] = _plain(self, row_text=True)
        return result

    def to_json(self, *, row_text: bool = True) -> str:
        """What `judgewise check --json` writes. Without `row_text` it quotes no row."""
        plain = self.to_dict() if row_text else withheld(_plain(self, row_text), self)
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


def make_report(analysis: Analysis, edits: Edits, *, on_test: bool = False) -> Job[Report]:
    """The report on the open rows, or with `on_test` on the test rows, where there are any."""
    if analysis.split:
        from judgewise.present.improve.held_out import assemble_on_test, with_test_results

        results, answer = yield from (assemble_on_test if on_test else assemble)(analysis)
        answer = yield from with_test_results(answer, analysis, edits)
    else:
        results, answer = yield from assemble(analysis)
    return Report(**vars(results), _shown=_Shown(analysis, edits, answer, results))


def _plain(value: Any, row_text: bool) -> Any:
    if isinstance(value, ErrorPattern) and not row_text:
        value = value._without_row_text
    if is_dataclass(value):
        return {
            item.name: _plain(getattr(value, item.name), row_text)
            for item in fields(value)
            if not item.name.startswith("_")
            if item.default is not None or getattr(value, item.name) is not None
        }
    return [_plain(item, row_text) for item in value] if isinstance(value, list) else value
