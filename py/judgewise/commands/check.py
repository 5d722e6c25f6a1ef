"""`judgewise check`."""

import argparse
import os
import sys
from collections.abc import Iterator
from itertools import count
from typing import Any

from judgewise import api
from judgewise.base.errors import InputError, page_message
from judgewise.base.escaping import shell_line
from judgewise.base.labels import FAIL
from judgewise.base.wording import quoted
from judgewise.commands.options import ABOUT_COLUMNS, add_options, options_of
from judgewise.commands.output import complain, say
from judgewise.present.report import Report, as_shown
from judgewise.propose.command_line import command_line
from judgewise.propose.unconfirmed import UnconfirmedError
from judgewise.results.schema import Judge, Results
from judgewise.stats.bar import ADVISED_FAILURES

# The flags that `propose` lacks, and how many words each takes.
_OUTPUT = {
    "--json": 1,
    "--test": 1,
    "--markdown": 1,
    "--no-row-text": 1,
    "--require": 2,
    "--sure": 2,
}
_MEETS = {"trends": ("trends", "trust"), "trust": ("trust",)}


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "check",
        help="compare a judge's verdicts with human labels",
        description=f"Compare a judge's verdicts with human labels. {ABOUT_COLUMNS}",
        allow_abbrev=False,
    )
    parser.set_defaults(run=run)
    add_options(parser)
    output = parser.add_argument_group("output")
    form = output.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="for programs")
    form.add_argument("--markdown", action="store_true", help="for a pull request")
    output.add_argument("--no-row-text", action="store_true", help="quote no row's text")
    output.add_argument("--test", action="store_true", help="a workspace's test rows' figures")
    output.add_argument("--require", choices=list(_MEETS), help="exit with 1 below this verdict")
    output.add_argument(
        "--sure", metavar="X", type=float, help="with --require trust: the least chance, 0 to 1"
    )


def run(given: argparse.Namespace) -> int:
    if given.sure is not None and (given.require != "trust" or not 0 <= given.sure <= 1):
        raise InputError("--sure takes a chance from 0 to 1, and goes with --require trust.")
    options = options_of(given)
    # The rows that a judge was tuned on would pass it too easily.
    on_test = given.test or bool(given.require)
    try:
        report = api.check(*given.files, test=on_test, **options)
    except UnconfirmedError as error:
        complain(page_message(error))
        complain("If that is right, run:")
        for line in _lines_to_paste(given, error):
            print(f"  {line}", file=sys.stderr)
        return 2
    margin = given.no_worse_than
    margin = options["choices"].get("no_worse_than") if margin is None else margin
    if (given.require or margin is not None) and not report.judges:
        gate = "--require" if given.require else "--no-worse-than"
        raise InputError(f"{gate} needs a judge, and none was found. Name one with --judge.")

    write = report.to_markdown if given.markdown else report.to_text
    say((report.to_json if given.json else write)(row_text=not given.no_row_text))
    misses = list(_misses(report, given.require, given.sure)) if given.require else []
    if margin is not None:
        misses += _gate_misses(as_shown(report, row_text=not given.no_row_text), margin)
    for line in misses:
        complain(line)
    return 1 if misses else 0


def _lines_to_paste(given: argparse.Namespace, error: UnconfirmedError) -> list[str]:
    """The same command with the proposal spelt out: in flags if they can say it."""
    output = [f"--{flag}" for flag in ("json", "markdown", "test") if getattr(given, flag)]
    output += ["--no-row-text"] * given.no_row_text
    output += ["--require", given.require] if given.require else []
    output += [] if given.sure is None else ["--sure", f"{given.sure:g}"]
    flags: Any = error.choices if error.has_flags else None
    check = f"{command_line('check', given.files, flags)} {shell_line(output)}".rstrip()
    if error.has_flags:
        return [check]
    reading = given.arguments[given.arguments.index("check") + 1 :]
    for flag in (at for at in reversed(range(len(reading))) if reading[at] in _OUTPUT):
        del reading[flag : flag + _OUTPUT[reading[flag]]]
    # The shell would overwrite a file that is already there.
    names = (f"choices{f'-{number}' * (number > 1)}.json" for number in count(1))
    saved = next(name for name in names if not os.path.lexists(name))
    return [
        f"{shell_line(['judgewise', 'propose', *reading])} > {saved}",
        check.replace("--choices choices.json", f"--choices {saved}"),
    ]


def _misses(report: Report, required: str, sure: float | None) -> Iterator[str]:
    for judge in report.judges:
        name = quoted(judge.name)
        if judge.verdict not in _MEETS[required]:
            yield f"{name} misses --require {required}: its verdict is {judge.verdict}."
        elif required == "trust" and (failures := _failures(judge)) < ADVISED_FAILURES:
            needs = f"{ADVISED_FAILURES} {'independent ' * bool(judge.clusters)}failures"
            yield f"{name} misses --require trust: it needs {needs}, and has {failures}."
        elif sure is not None and (chance := judge.chance_meets_bar or 0) < sure:
            yield f"{name} misses --sure {sure:g}: its chance of meeting the bar is {chance:g}."


def _failures(judge: Judge) -> int:
    """The labelled failures that are independent. Labels that have none need none."""
    if judge.failures_caught.value is None:
        return ADVISED_FAILURES
    if judge.clusters and judge.clusters.effective_failures is not None:
        return judge.clusters.effective_failures
    return sum(judge.counts[judge.labels.index(FAIL)])


def _gate_misses(report: Results, margin: float) -> Iterator[str]:
    from judgewise.present.systems.sentences import gate_misses

    for judge in report.judges:
        for miss in gate_misses(judge.differences or (), margin):
            yield f"--no-worse-than {margin:g} is missed, by the judge {quoted(judge.name)}: {miss}"
