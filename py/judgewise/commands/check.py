"""`judgewise check`."""

import argparse
import json
from collections.abc import Iterator
from functools import partial
from typing import Any

from judgewise import api
from judgewise.agreement.bar import ADVISED_FAILURES
from judgewise.base.errors import InputError
from judgewise.base.labels import FAIL, normalise, number
from judgewise.base.wording import quoted
from judgewise.commands.output import complain, say
from judgewise.read.paths import read_path
from judgewise.recipe.choices import OPTIONS, checked, flag_of
from judgewise.report.report import Report

_MEETS = {"trends": ("trends", "trust"), "trust": ("trust",)}


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "check",
        help="compare a judge's verdicts with human labels",
        description="Compare a judge's verdicts with human labels. COL is a header, or a position "
        "from 1. An option marked (repeatable) is given once for each value.",
        allow_abbrev=False,
    )
    parser.set_defaults(run=run)
    parser.add_argument("files", nargs="+", metavar="FILE", help="joined on an id; - is stdin")

    def add(group: Any, flag: str, name: str, text: str, **more: Any) -> None:
        repeats = " (repeatable)" * (more.get("action") == "append")
        group.add_argument(flag, metavar=name, help=text + repeats, **more)

    titles = ("columns", "labels", "analysis", "systems")
    groups = {name: parser.add_argument_group(name) for name in titles}
    labels = groups["labels"]
    add(labels, "--pass", "LABEL", "means worked", action="append", dest="passes")
    add(labels, "--fail", "LABEL", "means didn't work", action="append", dest="fails")
    add(labels, "--missing", "LABEL", "leaves the row out", action="append")
    for name, (kind, text, group, _, negative) in OPTIONS.items():
        if group and kind.spelling != "switch":
            add(groups[group], flag_of(name), kind.placeholder, text, **_SPELLINGS[kind.spelling])
        elif group:
            switch = partial(groups[group].add_argument, dest=name, action="store_const")
            switch(flag_of(name), const=True, help=text)
            if negative:
                switch(flag_of(f"no_{name}"), const=False, help=negative)
    add(labels, "--choices", "FILE", "the page's choices as JSON; flags override them")

    output = parser.add_argument_group("output")
    form = output.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="for programs")
    form.add_argument("--markdown", action="store_true", help="for a pull request")
    output.add_argument("--no-row-text", action="store_true", help="quote no row's text")
    output.add_argument("--require", choices=list(_MEETS), help="exit with 1 below this verdict")
    add(output, "--sure", "X", "with --require trust: the least chance, 0 to 1", type=float)


def run(given: argparse.Namespace) -> int:
    if given.sure is not None and (given.require != "trust" or not 0 <= given.sure <= 1):
        raise InputError("--sure takes a chance from 0 to 1, and goes with --require trust.")
    options: Any = {name: getattr(given, name) for name in api.CHECK_OPTIONS}
    options["choices"] = _load_choices(given.choices) if given.choices else None
    order = given.order or (options["choices"] or {}).get("order") or []
    options["threshold"] = None if given.threshold is None else _threshold(given.threshold, order)
    report = api.check(*given.files, **options)
    margin = given.no_worse_than
    margin = (options["choices"] or {}).get("no_worse_than") if margin is None else margin
    if (given.require or margin is not None) and not report.judges:
        gate = "--require" if given.require else "--no-worse-than"
        raise InputError(f"{gate} needs a judge, and none was found. Name one with --judge.")

    write = report.to_markdown if given.markdown else report.to_text
    say((report.to_json if given.json else write)(row_text=not given.no_row_text))
    misses = list(_misses(report, given.require, given.sure)) if given.require else []
    misses += [] if margin is None else _gate_misses(report, margin)
    for line in [*misses, *(() if margin is None else _doubts(report))]:
        complain(line)
    return 1 if misses else 0


def _misses(report: Report, required: str, sure: float | None) -> Iterator[str]:
    for judge in report.judges:
        name = quoted(judge.name)
        pass_fail = judge.failures_caught.value is not None
        failures = sum(judge.counts[judge.labels.index(FAIL)]) if pass_fail else ADVISED_FAILURES
        if judge.verdict not in _MEETS[required]:
            yield f"{name} misses --require {required}: its verdict is {judge.verdict}."
        elif sure is not None and failures < ADVISED_FAILURES:
            yield f"{name} misses --sure: it needs {ADVISED_FAILURES} failures, and has {failures}."
        elif sure is not None and (chance := judge.chance_meets_bar or 0) < sure:
            yield f"{name} misses --sure {sure:g}: its chance of meeting the bar is {chance:g}."


def _gate_misses(report: Report, margin: float) -> Iterator[str]:
    from judgewise.report.systems.sentences import gate_misses

    for judge in report.judges:
        for miss in gate_misses(judge.differences or (), margin):
            yield f"--no-worse-than {margin:g} is missed, by the judge {quoted(judge.name)}: {miss}"


def _doubts(report: Report) -> list[str]:
    """The warnings that a job's log must show, even where its report goes to a file."""
    notes = (note for judge in report.judges for note in judge.warnings)
    return [f"Warning: {note.text}" for note in notes if note.code == "lost-outputs-matter"]


def _load_choices(path: str) -> dict[str, Any]:
    try:
        choices = json.loads(read_path(path))
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON: {error}. Save the choices again.") from None
    return dict(checked(choices))


def _threshold(text: str, order: list[str]) -> float:
    cleaned, words = normalise(text).text, [normalise(word).text for word in order]
    value = words.index(cleaned) + 1 if cleaned in words else number(cleaned)
    if value is None:
        raise InputError(f"--threshold takes a number, or a word of --order, not {quoted(text)}.")
    return value


def _words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",")]


def _two_counts(text: str) -> list[int]:
    counts = _words(text)
    if len(counts) != 2 or not all(count.isdecimal() for count in counts):
        raise argparse.ArgumentTypeError("give two counts, such as 900,100")
    return [int(count) for count in counts]


_SPELLINGS: dict[str, dict[str, Any]] = {
    "text": {},
    "repeated": {"action": "append"},
    "number": {"type": float},
    "words": {"type": _words},
    "counts": {"type": _two_counts},
}
