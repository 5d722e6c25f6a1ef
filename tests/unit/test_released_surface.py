"""What a program may rely on. A release may add to this, and never take from it.

After a release, run this file, and save what it prints as the new record.
"""

import argparse
import dataclasses
import inspect
import json
import re
from pathlib import Path
from typing import get_args

import pytest

import judgewise
import judgewise.prompt
import judgewise.scoring
from judgewise.base.notes import ReadingNote
from judgewise.commands import check, scoring
from unit.report_parts import SCHEMA

ROOT = Path(judgewise.__file__).parents[2]
RECORD = Path(__file__).parents[1] / "fixtures/released/surface.json"
READING_CODES = {
    code for kind in get_args(ReadingNote) for code in get_args(kind.__annotations__.get("code"))
}


def members(name, thing):
    yield name
    if inspect.isfunction(thing):
        for at, argument in enumerate(inspect.signature(thing).parameters.values()):
            by_place = f" at {at}" * (argument.kind is argument.POSITIONAL_OR_KEYWORD)
            yield f"{name}({argument.name}{by_place})"
    elif inspect.isclass(thing):
        fields = getattr(thing, "__dataclass_fields__", ())
        for member in {*vars(thing), *fields}:
            if not member.startswith("_") or (member == "__init__" and not fields):
                yield from members(f"{name}.{member}", getattr(thing, member, None))


def names():
    for module in (judgewise, judgewise.prompt, judgewise.scoring):
        for name in module.__all__:
            yield from members(f"{module.__name__}.{name}", getattr(module, name))


def listed_in_refusal(call):
    with pytest.raises((TypeError, judgewise.InputError)) as refused:
        call()
    return re.findall(r"\w+", str(refused.value).rpartition(" are ")[2])


def options():
    for name, call in {
        "check": lambda: judgewise.check("", unknown=1),
        "compare": lambda: judgewise.compare([], [], unknown=1),
        "choices": lambda: judgewise.check("", choices={"unknown": 1}),
    }.items():
        yield from (f"{name} {option}" for option in listed_in_refusal(call))


def flags():
    commands = argparse.ArgumentParser().add_subparsers()
    check.add_commands(commands)
    scoring.add_commands(commands)
    for name, parser in commands.choices.items():
        for flag in re.findall(r"^  (--[a-z-]+)", parser.format_help(), re.MULTILINE):
            yield f"{name} {flag}"


def keys():
    for part in SCHEMA:
        yield from (f"{part.__name__}.{field.name}" for field in dataclasses.fields(part))


def written(folder, pattern, *files):
    paths = [p for f in files for p in (ROOT / folder).rglob(f) if "node_modules" not in p.parts]
    return re.findall(pattern, "".join(path.read_text("utf-8") for path in paths))


def codes():
    pattern = r'(?:Note|Doubt|Advice|warning)\(\s*"([a-z0-9-]+)"'
    return [*READING_CODES, *written("py/judgewise", pattern, "*.py")]


def addresses():
    return written("js", r'address: "(#[a-z/]+)"', "*.js", "*.jsx")


PARTS = {part.__name__: part for part in (names, options, flags, keys, codes, addresses)}


@pytest.mark.parametrize("part", PARTS)
def test_nothing_that_was_released_is_gone(part):
    released = json.loads(RECORD.read_text("utf-8"))[part]
    assert released
    assert set(released) - set(PARTS[part]()) == set()


if __name__ == "__main__":
    print(json.dumps({name: sorted(set(part())) for name, part in PARTS.items()}, indent=2))
