"""The flags that `check` and `propose` share, and the options that they stand for."""

import argparse
import json
from functools import partial
from typing import Any

from judgewise import api
from judgewise.base.errors import InputError
from judgewise.base.labels import normalise, number
from judgewise.base.wording import quoted
from judgewise.migrate.stored import checked_with_kept
from judgewise.read.paths import read_path
from judgewise.recipe.choices import OPTIONS, flag_of

ABOUT_COLUMNS = (
    "COL is a header, a path into cells or a position from 1. It may hold a *, for a row for "
    "each match. An option marked (repeatable) is given once for each value."
)


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a file, folder or workspace; - is stdin"
    )

    def add(group: Any, flag: str, name: str, text: str, **more: Any) -> None:
        repeats = " (repeatable)" * (more.get("action") == "append")
        group.add_argument(flag, metavar=name, help=text + repeats, **more)

    titles = ("columns", "shape", "labels", "analysis", "systems", "batch")
    groups = {name: parser.add_argument_group(name) for name in titles}
    labels = groups["labels"]
    add(labels, "--pass", "LABEL", "means worked", action="append", dest="passes")
    add(labels, "--fail", "LABEL", "means didn't work", action="append", dest="fails")
    add(labels, "--missing", "LABEL", "leaves the row out", action="append")
    add(labels, "--own", "LABEL", "is a verdict of its own", action="append")
    for name, (kind, text, group, negative) in OPTIONS.items():
        if not group:
            continue
        switch = partial(groups[group].add_argument, dest=name, action="store_const")
        if kind.spelling == "switch":
            switch(flag_of(name), const=True, help=text)
        else:
            add(groups[group], flag_of(name), kind.placeholder, text, **_SPELLINGS[kind.spelling])
        if negative:
            switch(flag_of(f"no_{name}"), const=False, help=negative)
    add(groups["columns"], "--choices", "FILE", "a reading as JSON; flags override it")


def options_of(given: argparse.Namespace) -> dict[str, Any]:
    """The flags as the options of `judgewise.check`."""
    options = {name: getattr(given, name) for name in api.CHECK_OPTIONS}
    choices = options["choices"] = load_choices(given.choices) if given.choices else {}
    orders = (rater.get("order") for rater in choices.get("raters", ()))
    order: list[str] = given.order or choices.get("order") or next(filter(None, orders), [])
    options["threshold"] = None if given.threshold is None else _threshold(given.threshold, order)
    return options


def load_choices(path: str) -> dict[str, Any]:
    try:
        choices = json.loads(read_path(path))
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON: {error}. Save the choices again.") from None
    return dict(checked_with_kept(choices))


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
    "whole": {"type": int},
    "words": {"type": _words},
    "counts": {"type": _two_counts},
}
