"""Ranking 50 systems from 100,000 pairs, beside a plain check of the same file."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bench.measure import at_most, medians
from bench.systems import command, seconds

SYSTEMS, PAIRS = 50, 100_000
# Columns that were named as models would be ranked in the plain check too.
COLUMNS = ["home", "away"]


def run(bench):
    path = Path(bench.enter_context(TemporaryDirectory())) / "pairs.csv"
    flags = [word for column in COLUMNS for word in ("--system", column)]
    for labelled in (5_000, 50_000, PAIRS):
        path.write_text("".join(lines(labelled)))
        both = medians(lambda: command(path, *flags), lambda: command(path))
        yield at_most(f"{SYSTEMS} systems from {PAIRS:,} pairs, {labelled:,} labelled", *both, 3)
        both = medians(lambda: seconds(path, system=COLUMNS), lambda: seconds(path))
        yield at_most("the same without Python's start", *both, 3)._replace(bar="none", met=True)


def lines(labelled):
    random = Random(23)
    yield f"id,{','.join(COLUMNS)},human,judge\n"
    for n in range(PAIRS):
        a, b = random.sample(range(SYSTEMS), 2)
        chance = 1 / (1 + 10 ** ((b - a) / 40))
        human, other = random.choices(["A", "B", "tie"], [chance, 1 - chance, 0.3], k=2)
        judge = human if random.random() < 0.6 else other
        yield f"p{n},system-{a},system-{b},{human if n < labelled else ''},{judge}\n"
