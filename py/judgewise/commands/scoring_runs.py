"""What `judgewise verdict`, `humanity` and `stance` do."""

import argparse
import io
import sys
from collections.abc import Callable

from judgewise.base.escaping import one_line
from judgewise.base.jobs import finish
from judgewise.base.wording import capitalised
from judgewise.commands.output import complain, say
from judgewise.read.paths import read_path
from judgewise.scoring.batches import files, text
from judgewise.scoring.batches.records import Batch, read_batch
from judgewise.scoring.batches.scored import (
    Item,
    Scored,
    score_index,
    score_stances,
    score_verdicts,
)
from judgewise.scoring.shown.stance import weight_notes
from judgewise.scoring.signals import STANCE_WEIGHTS
from judgewise.scoring.subject import read_subject, read_weights


def verdict(given: argparse.Namespace) -> int:
    scored = finish(score_verdicts(_batch(given)))
    _answer(given, scored, text.verdicts_text, files.verdicts_csv)
    already_said = len(scored.result) == 1 and not (given.json or given.csv)
    for result, place in zip(scored.result, scored.places, strict=True):
        for finding in result.findings:
            if not finding.holds and not already_said:
                complain(f"{capitalised(place)}: {finding.text}" if place else finding.text)
    return int(any(result.verified is False for result in scored.result))


def humanity(given: argparse.Namespace) -> int:
    scored = finish(score_index(read_path(given.file), given.shares, given.sheet))
    _answer(given, scored, text.index_text, files.index_csv)
    for note in scored.result.notes if given.csv else ():
        complain(note.text)
    return 0


def stance(given: argparse.Namespace) -> int:
    weights = read_weights(dict(given.weight))
    scored = finish(score_stances(_batch(given), weights))
    _answer(given, scored, text.stances_text, files.stances_csv)
    own = read_subject(scored.rows[0].cells).weights if scored.rows else weights
    for note in weight_notes({**STANCE_WEIGHTS, **own}):
        complain(note.text)
    return 0


def _batch(given: argparse.Namespace) -> Batch:
    return finish(read_batch(read_path(given.file), given.sheet))


def _answer(
    given: argparse.Namespace,
    scored: Scored[Item],
    as_text: Callable[[Scored[Item]], str],
    as_csv: Callable[[Scored[Item]], str],
) -> None:
    if given.csv:
        _say_csv(as_csv(scored))
    else:
        say(files.as_json(scored) if given.json else as_text(scored))
    for note in scored.notes:
        complain(note.text)


def _say_csv(table: str) -> None:
    if sys.stdout and sys.stdout.isatty():
        table = "".join(f"{one_line(line)}\n" for line in table.lstrip("\ufeff").splitlines())
    elif isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    say(table)
