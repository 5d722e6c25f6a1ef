"""The call that opens a workspace of format 1 or 2."""

from typing import Any, cast

from judgewise.base.jobs import Job
from judgewise.calls.workspace import Inputs, session, sources_of
from judgewise.migrate.row_ids import moved_rows
from judgewise.migrate.workspace import (
    EarlierAuthor,
    EarlierSource,
    Migrated,
    ReviewedJudge,
    ScoredJudge,
    migrated,
)
from judgewise.ratings.analysis import Analysis
from judgewise.ratings.edits import Edits
from judgewise.ratings.split import Lock

__all__ = ["workspace"]


def workspace(
    *,
    sources: list[EarlierSource],
    choices: dict[str, Any],
    authors: list[EarlierAuthor],
    edits: Edits,
    fields: list[str] | None,
    split: Lock | None,
    rows: list[str],
    judges: list[ReviewedJudge],
    scored: list[ScoredJudge],
) -> Job[Migrated]:
    files = sources_of(cast(Inputs, {"sources": sources}))
    return migrated(
        session, files, sources, choices, authors, edits, fields, split, rows, judges, scored
    )


def earlier_ids(analysis: Analysis) -> Job[dict[str, str]]:
    """Today's id for each that a file of labels from 1.1 may have instead."""
    return moved_rows(session.tables, analysis)
