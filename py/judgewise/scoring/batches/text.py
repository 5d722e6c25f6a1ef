"""A scored batch for a terminal."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from judgewise.base.escaping import one_line
from judgewise.scoring.batches.scored import ScoredBatch
from judgewise.scoring.humanity import HumanityIndex
from judgewise.scoring.shown.humanity import shown_index
from judgewise.scoring.shown.stance import ORIGIN, shown_stance, stance_line, stances_summary
from judgewise.scoring.shown.verdict import shown_verdict, verdict_line, verdicts_summary
from judgewise.scoring.stance import Stance
from judgewise.scoring.verdict import Verdict

_WIDTH = 88
_WIDEST_CELL = 48


def scored_text(scored: ScoredBatch[Any]) -> str:
    if scored.calculator == "humanity":
        return _index_text(scored)
    return _verdicts_text(scored) if scored.calculator == "verdict" else _stances_text(scored)


def _verdicts_text(scored: ScoredBatch[list[Verdict]]) -> str:
    if len(scored.result) == 1:
        return _verdict_text(scored.result[0])
    lines = list(map(verdict_line, scored.result, scored.places))
    table = _table(
        ["Case", ">Score", "Label", ">Crowd", "Claim"],
        [[row["name"], row["score"], row["label"], row["crowd"], row["claim"]] for row in lines],
    )
    return _blocks(_prose(verdicts_summary(scored.result)), table)


def _index_text(scored: ScoredBatch[HumanityIndex]) -> str:
    shown = shown_index(scored.result, scored.places, slice(None))
    table = _table(
        ["Case", ">Agreed", ">Votes", ">Pull"],
        [[row["name"], row["agreement"], row["votes"], row["pull"]] for row in shown["lines"]],
    )
    notes = (note.text for note in shown["notes"])
    return _blocks(_prose(shown["headline"], shown["detail"], *notes), table)


def _stances_text(scored: ScoredBatch[list[Stance]]) -> str:
    lines = map(stance_line, scored.result, scored.places)
    table = _table(
        ["Subject", "Stance", ">Score", ">Confidence", ">Ambivalence"],
        [[r["name"], r["label"], r["score"], r["confidence"], r["ambivalence"]] for r in lines],
    )
    if len(scored.result) != 1:
        summary = stances_summary([stance.label for stance in scored.result])
        return _blocks(_prose(summary or "There are no subjects."), table, _prose(ORIGIN))
    shown = shown_stance(scored.result[0], scored.places[0])
    sources = _table(
        ["Source", ">Evidence", ">Points", ""],
        [[row["title"], row["evidence"], row["points"], row["remark"]] for row in shown["sources"]],
    )
    return _blocks(_prose(shown["headline"], shown["detail"]), table, sources, _prose(ORIGIN))


def _verdict_text(verdict: Verdict) -> str:
    shown = shown_verdict(verdict)
    rows = [
        [
            bench["title"],
            str(bench["weight"]),
            bench["score"] or "left out",
            bench["points"],
            bench["agreement"],
            ", ".join(["primary"] * bench["primary"] + ["relevant"] * bench["relevant"]),
        ]
        for bench in shown["benches"]
    ]
    notes = (note.text for note in shown["notes"] if note.code != "unused")
    return _blocks(
        _prose(
            verdict.name or "", f"{shown['score']}: {shown['label']}", shown["distance"], *notes
        ),
        _table(["Bench", ">Weight", ">Score", ">Points", ">Agreed", ""], rows),
        _prose(shown["crowd"], shown["crowd_detail"]),
        _prose(shown["claim"], *(finding.text for finding in shown["findings"])),
    )


def _blocks(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"


def _prose(*sentences: str) -> str:
    return "\n".join(textwrap.fill(one_line(text), _WIDTH) for text in sentences if text)


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A text table.

    A head that starts with > is set flush right, and an empty column is dropped.
    """
    columns = []
    for head, cells in zip(heads, zip(*rows, strict=True), strict=False):
        if any(cells):
            texts = [head.lstrip(">"), *(_cut(one_line(cell)) for cell in cells)]
            pad, width = str.rjust if head.startswith(">") else str.ljust, max(map(len, texts))
            columns.append([pad(text, width) for text in texts])
    return "\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True))


def _cut(text: str) -> str:
    return text if len(text) <= _WIDEST_CELL else f"{text[: _WIDEST_CELL - 1]}…"
