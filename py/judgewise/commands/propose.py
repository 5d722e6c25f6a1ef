"""`judgewise propose`."""

import argparse
import json

from judgewise import api
from judgewise.commands.options import ABOUT_COLUMNS, add_options, options_of
from judgewise.commands.output import complain, say


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "propose",
        help="print the likeliest reading of some files, for check --choices",
        description="Print the likeliest reading of some files as JSON, for check --choices. What "
        f"is in doubt goes to standard error. Flags fix parts of the reading. {ABOUT_COLUMNS}",
        allow_abbrev=False,
    )
    parser.set_defaults(run=run)
    add_options(parser)


def run(given: argparse.Namespace) -> int:
    recipe, doubts, _ = api.proposal(given.files, options_of(given))
    say(json.dumps(recipe, indent=2))
    for doubt in doubts:
        complain(f"Check this: {doubt.text}")
    return 0
