"""The options of `judgewise verdict`, `humanity` and `stance`."""

import argparse


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    def add(name: str, text: str, more: str) -> argparse.ArgumentParser:
        description = f"{text[0].upper()}{text[1:]}. {more}"
        parser = commands.add_parser(name, help=text, description=description, allow_abbrev=False)
        parser.set_defaults(run=_run, calculator=name, shares=None, weight=[])
        parser.add_argument("file", metavar="FILE", help="JSON or a table; - is stdin")
        parser.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")
        form = parser.add_mutually_exclusive_group()
        form.add_argument("--json", action="store_true", help="for programs")
        form.add_argument("--csv", action="store_true", help="the inputs with their results")
        return parser

    add(
        "verdict",
        "work out or verify Judge Human verdict scores",
        "Exits with 1 if a claimed score or label does not hold.",
    )
    add(
        "humanity",
        "work out the Humanity Index of some cases",
        "Each case has agreePct and weight, or agree and disagree.",
    ).add_argument(
        "--shares",
        choices=["fractions", "percentages"],
        help="what an agreePct without a %% sign is",
    )
    add(
        "stance",
        "score how far a public record is for or against AI",
        "The formulas and weights are this project's own.",
    ).add_argument(
        "--weight",
        action="append",
        type=_weight,
        metavar="SIGNAL=X",
        help="replace a signal's weight (repeatable)",
    )


def _run(given: argparse.Namespace) -> int:
    # Imported late, so that `judgewise check` does not wait for it.
    from judgewise.commands import scoring_runs

    return scoring_runs.run(given)


def _weight(text: str) -> tuple[str, str]:
    signal, equals, weight = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError("give a signal and its weight, such as lawsuit=8")
    return signal, weight
