"""What `judgewise verdict`, `humanity` and `stance` do."""

import argparse
import io
import sys

from judgewise.base.escaping import one_line
from judgewise.base.jobs import finish
from judgewise.base.wording import capitalised
from judgewise.commands.output import complain, say
from judgewise.read.paths import read_path
from judgewise.scoring.batches.files import scored_csv, scored_json
from judgewise.scoring.batches.scored import score_batch
from judgewise.scoring.batches.text import scored_text
from judgewise.scoring.shown.stance import weight_notes
from judgewise.scoring.signals import STANCE_WEIGHTS
from judgewise.scoring.subject import read_subject, read_weights


def run(given: argparse.Namespace) -> int:
    weights = read_weights(dict(given.weight))
    data = read_path(given.file)
    scored = finish(score_batch(given.calculator, data, given.shares, weights, given.sheet))
    if given.csv:
        _say_csv(scored_csv(scored))
    else:
        say(scored_json(scored) if given.json else scored_text(scored))
    notes = list(scored.notes)
    if given.calculator == "humanity" and given.csv:
        notes += scored.result.notes
    if given.calculator == "stance":
        own = read_subject(scored.rows[0].cells).weights if scored.rows else weights
        notes += weight_notes({**STANCE_WEIGHTS, **own})
    for note in notes:
        complain(note.text)
    if given.calculator != "verdict":
        return 0
    already_said = len(scored.result) == 1 and not (given.json or given.csv)
    for result, place in zip(scored.result, scored.places, strict=True):
        for finding in result.findings:
            if not finding.holds and not already_said:
                complain(f"{capitalised(place)}: {finding.text}" if place else finding.text)
    return int(any(result.verified is False for result in scored.result))


def _say_csv(table: str) -> None:
    if sys.stdout and sys.stdout.isatty():
        table = "".join(f"{one_line(line)}\n" for line in table.lstrip("\ufeff").splitlines())
    elif isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    say(table)
