"""The answer as a flat run of blocks, which the terminal and Markdown each write their own way."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple, TypeAlias

from judgewise.base.wording import capitalised
from judgewise.present.sections.review import reviews_section
from judgewise.present.view import (
    Answer,
    BatchView,
    Curve,
    Heat,
    JudgeView,
    Leaderboard,
    Ranges,
    Section,
    ShownGrid,
    SystemsAnswer,
)
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.edits import Edits
from judgewise.rows.query import RowList
from judgewise.rows.selection import Selection

ROWS_SHOWN = 5
_TEXT_SHOWN = 300


class Heading(NamedTuple):
    level: int
    text: str


class Paragraph(NamedTuple):
    text: str
    style: Literal["plain", "strong", "item", "subitem"] = "plain"


class DocumentTable(NamedTuple):
    head: list[str]
    rows: list[list[str]]


DocumentBlock: TypeAlias = Heading | Paragraph | DocumentTable


class Writing:
    def __init__(self, analysis: Analysis, edits: Edits, *, row_text: bool) -> None:
        self._analysis, self._edits, self._row_text = analysis, edits, row_text

    def blocks(self, answer: Answer) -> Iterator[DocumentBlock]:
        for batch in answer["batches"]:
            yield from self._batch(batch)
        yield Paragraph(answer["line"])
        yield from (Paragraph(note.text, "item") for note in answer["notes"])
        for systems in answer["systems"]:
            yield from self._systems(systems)
        for section in answer["overview"]:
            yield from self._section(section, 1)
        for judge in answer["judges"][answer["first_shown"] if answer["one_in_full"] else 0 :]:
            # A batch's few labels give its pass rate, and are no check of the judge.
            if not answer["batches"] or judge["verdict"] != "too-few":
                yield from self._judge(judge)
        reviews = reviews_section(self._edits) if self._row_text else None
        for section in [*answer["closing"], *([reviews] if reviews else [])]:
            yield from self._section(section, 1)

    def _batch(self, batch: BatchView) -> Iterator[DocumentBlock]:
        yield Heading(1, batch["title"])
        yield Paragraph(batch["headline"], "strong")
        yield Paragraph(batch["detail"])
        yield Paragraph(f"Next: {batch['next_step']}", "strong")
        for section in batch["sections"]:
            yield from self._section(section, 2)

    def _systems(self, systems: SystemsAnswer) -> Iterator[DocumentBlock]:
        yield Heading(1, systems["title"])
        yield Paragraph(systems["headline"], "strong")
        for text in [*systems["findings"], *(note.text for note in systems["warnings"])]:
            yield Paragraph(text, "item")
        if (settling := systems["settling"]) and settling["look"]:
            yield Paragraph(settling["text"])
        for section in systems["sections"]:
            yield from self._section(section, 2)

    def _judge(self, judge: JudgeView) -> Iterator[DocumentBlock]:
        yield Heading(1, f"{judge['name']}: {judge['tag'].lower()}")
        yield Paragraph(judge["headline"], "strong")
        yield Paragraph(judge["detail"])
        for card in judge["cards"]:
            detail = f" ({card['count']}; {card['likely']})" if card["count"] else ""
            yield Paragraph(f"{card['label']}: {card['value']}{detail}. {card['aside']}", "item")
        yield Paragraph(f"Next: {judge['next_step']}", "strong")
        if judge["warnings"]:
            yield Heading(2, "Warnings")
            yield from (Paragraph(item["note"].text, "item") for item in judge["warnings"])
        for rows in judge["directions"]:
            yield from self._rows(rows)
        for section in [*judge["sections"], judge["statistics"]]:
            yield from self._section(section, 2)

    def _section(self, section: Section, level: int) -> Iterator[DocumentBlock]:
        yield Heading(level, section["title"])
        yield Paragraph(section["lead"])
        for found in section.get("findings", ()):
            yield Paragraph(found["text"], "item")
        yield from (_chart(chart) for chart in section["charts"] if chart["kind"] != "trend")
        yield from map(Paragraph, section["remarks"])
        for rows in section["lists"] if self._row_text else ():
            yield from self._rows(rows)

    def _rows(self, rows: RowList) -> Iterator[DocumentBlock]:
        yield Heading(2, f"{rows['title']} ({rows['count']:,})")
        yield Paragraph(rows["hint"])
        if not self._row_text or self._analysis.plan.counts:
            return
        selection = Selection(self._analysis, rows["query"], self._edits)
        for index in islice(selection, min(ROWS_SHOWN, rows["count"])):
            row = selection.shown(index, _TEXT_SHOWN)
            said = "; ".join(f"{item['header']}: {item['text']}" for item in row["said"])
            yield Paragraph(f"{capitalised(row['name'])}. {said}", "item")
            for item in [*row["texts"], *row["reasons"]]:
                yield Paragraph(f"{item['header']}: {item['text']}", "subitem")
        if rows["count"] > ROWS_SHOWN:
            yield Paragraph(f"and {rows['count'] - ROWS_SHOWN:,} more", "item")


def _chart(chart: ShownGrid | Ranges | Curve | Heat | Leaderboard) -> DocumentBlock:
    if chart["kind"] == "grid":
        return DocumentTable(chart["head"], chart["rows"])
    if chart["kind"] == "ranges":
        return DocumentTable(
            ["", chart["title"]], [[i["label"], i["text"]] for i in chart["items"]]
        )
    if chart["kind"] == "leaderboard":
        lines = [
            [
                s["rank"] or "not ranked",
                s["name"],
                f"{s['figure']} ({s['likely']})" if s["figure"] else s["why"],
                s["judge"],
            ]
            for s in chart["standings"]
        ]
        return DocumentTable(["Rank", "System", chart["title"], "Judge alone"], lines)
    if chart["kind"] == "curve":
        return Paragraph(chart["text"])
    rows = zip(chart["shown"], chart["counts"], strict=True)
    return DocumentTable(
        ["Person (down), judge (across)", *chart["shown"]],
        [[label, *(f"{count:,}" for count in counts)] for label, counts in rows],
    )
