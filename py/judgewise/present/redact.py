"""What a report may quote. Nothing else in `present/` reveals a RowText or spells a label."""

from collections import Counter
from dataclasses import is_dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any, TypeVar

from judgewise.base.labels import normalise, number
from judgewise.base.pairs import pair_verdict
from judgewise.base.row_text import is_wordless, revealed
from judgewise.base.wording import label_words, quoted
from judgewise.present.reasons import reason_in_words
from judgewise.ratings.analysis import Analysis
from judgewise.results.reasons import Reason

Result = TypeVar("Result")


class Quoting:
    """Without `row_text`, text from a row stays its stand-in, and an unknown label is numbered."""

    def __init__(self, analysis: Analysis, *, row_text: bool) -> None:
        self._analysis, self.row_text = analysis.whole, row_text

    def shown(self, result: Result) -> Result:
        """The result with its reasons worded, and with its rows' text if that may be shown."""
        done: Result = self._shown(result)
        return done

    def key(self, label: str) -> str:
        """A label as a program reads it."""
        if self.row_text or self._is_known(label):
            return label
        return self._stand_ins.setdefault(label, f"label {len(self._stand_ins) + 1}")

    def label(self, label: str) -> str:
        return label_words(self.key(label))

    def quoted(self, label: str, *, most: int = 60) -> str:
        return quoted(self.label(label), most=most)

    def spelling(self, label: str, as_written: str) -> str:
        return as_written if self.key(label) == label else self.key(label)

    def _shown(self, value: Any) -> Any:
        if isinstance(value, Reason):
            return reason_in_words(value, self._shown(value.systems))
        if isinstance(value, str):
            return revealed(value) if self.row_text else value
        if isinstance(value, list | tuple):
            return getattr(type(value), "_make", type(value))(map(self._shown, value))
        if is_dataclass(value) and not isinstance(value, type):
            return replace(value, **{key: self._shown(own) for key, own in vars(value).items()})
        return value

    def _is_known(self, label: str) -> bool:
        spelt = is_wordless(label) or number(label) is not None or pair_verdict(label)
        return bool(spelt) or label in self._scheme

    @cached_property
    def _stand_ins(self) -> dict[str, str]:
        """Numbered beforehand, so that a label has one stand-in in every form of a report."""
        columns = (column for check in self._analysis.checks for column in check.cells.columns)
        words = dict.fromkeys(word for column in columns for word in column.words)
        unknown = enumerate((word for word in words if not self._is_known(word)), start=1)
        return {word: f"label {place}" for place, word in unknown}

    @cached_property
    def _scheme(self) -> set[str]:
        """The labels of a scale or a question, and those that two raters each give repeatedly."""
        questions = self._analysis.edits.get("questions", ())
        known = {normalise(label).text for question in questions for label in question["labels"]}
        for check in self._analysis.checks:
            columns = check.meanings.columns
            given = Counter(w for c in columns for w in c.cells.words if c.cells.tokens[w] > 1)
            known |= {word for word, raters in given.items() if raters > 1}
            known |= {word for column in columns for word in column.rater.mapping.order}
            known |= {" to ".join(two) for two in product(check.meanings.ratings.order, repeat=2)}
        return known
