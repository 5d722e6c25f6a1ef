"""`judgewise check`."""

import argparse
import os
import sys
from itertools import count
from typing import Any

from judgewise import api
from judgewise.base.errors import InputError, page_message
from judgewise.base.escaping import shell_line
from judgewise.commands.gates import MEETS, Gates
from judgewise.commands.options import ABOUT_COLUMNS, add_options, options_of
from judgewise.commands.output import complain, say
from judgewise.present.report import gated
from judgewise.propose.command_line import command_line
from judgewise.propose.unconfirmed import UnconfirmedError

# The flags that `propose` lacks, and how many words each takes.
_OUTPUT = {
    "--json": 1,
    "--test": 1,
    "--markdown": 1,
    "--no-row-text": 1,
    "--require": 2,
    "--sure": 2,
}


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
    output.add_argument("--require", choices=list(MEETS), help="exit with 1 below this verdict")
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
    chosen = options["choices"] | {key: to for key, to in vars(given).items() if to is not None}
    gates = Gates(*map(chosen.get, Gates._fields))
    if gates.flags and not report.judges:
        raise InputError(
            f"{gates.flags[0]} needs a judge, and none was found. Name one with --judge."
        )

    write = report.to_markdown if given.markdown else report.to_text
    say((report.to_json if given.json else write)(row_text=not given.no_row_text))
    misses = [*gates.misses(gated(report, row_text=not given.no_row_text))]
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
