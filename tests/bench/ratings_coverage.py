"""How often the intervals of ratings and the ranges of ranks hold the truth.

Each run resamples 6,000 of Chatbot Arena's pairs and keeps the labels of a few. The truth is the
people's ratings in the whole file. Made-up pairs add what Arena lacks: a good judge, and clusters.
"""

import csv
from collections import Counter
from math import sqrt
from random import Random
from statistics import fmean

from bench.measure import SHARE, Line
from judgewise.base.jobs import finish
from judgewise.stats.bradley_terry import Duel, corrected_ratings, plain_ratings
from judgewise.stats.counts import Z
from judgewise.stats.design import Design
from judgewise.stats.ranks import rank_ranges
from shared_files import SHARED

PAIRS, RUNS, LEAST = 6_000, round(300 * SHARE), 0.93
WON = {"A": 1, "tie": 0.5, "B": 0}
VERDICTS = {"A": 0, "tie": 1, "B": 2}
MADE_UP = [1150, 1060, 1040, 980, 970, 800]


def run(bench):
    if (SHARED / "data/arena.csv").exists():
        arena = arena_duels()
        truth = plain_ratings(Counter(arena), 12)
        for labels in (1_000, 300):
            runs = (partly(Random(n).choices(arena, k=PAIRS), labels) for n in range(RUNS))
            yield from lines(f"arena.csv, {labels:,} labels", runs, truth)
    else:
        print("| arena.csv is absent: public data is not part of the project | | | |")
    for labels in (60, 300):
        runs = (partly(made_up(Random(n), 2_000), labels) for n in range(RUNS))
        yield from lines(f"a judge that is 95% right, {labels} labels", runs, MADE_UP)
    runs = (partly(made_up(Random(n), 400, 5), 400, 5) for n in range(RUNS))
    yield from lines("the same in clusters of 5, 400 labels", runs, MADE_UP)


def arena_duels():
    with (SHARED / "data/arena.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    place = sorted({row["model_a"] for row in rows}).index
    return [
        Duel(place(r["model_a"]), place(r["model_b"]), VERDICTS[r["gpt4"]], WON[r["human"]])
        for r in rows
    ]


def made_up(random, inputs, repeats=1):
    """The repeats of an input have one label, and each its own verdict."""
    duels = []
    for _ in range(inputs):
        a, b = random.sample(range(len(MADE_UP)), 2)
        won = int(random.random() < 1 / (1 + 10 ** ((MADE_UP[b] - MADE_UP[a]) / 400)))
        duels += [Duel(a, b, won ^ (random.random() < 0.05), won) for _ in range(repeats)]
    return duels


def partly(duels, labels, cluster=1):
    """The design of all the pairs with only the first few labelled, and that of those alone."""
    duels = [*duels[:labels], *(duel._replace(won=None) for duel in duels[labels:])]
    if cluster == 1:
        return Design(Counter(duels)), Design(Counter(duels[:labels]))
    starts = range(0, len(duels), cluster)
    clusters = {tuple((at, 1, 1) for at in range(start, start + cluster)): 1 for start in starts}
    design = Design.of(duels, clusters, weighted=False)
    return design, design.by(lambda duel: None if duel.won is None else duel)


def lines(name, runs, truth):
    held, ranks_held, places, widths, alone = [], [], [], [], []
    true_ranks = [1 + sum(other > own for other in truth) for own in truth]
    for design, labelled in runs:
        ours, people = (finish(corrected_ratings(d, len(truth))).rated for d in (design, labelled))
        gaps = (abs(rating - true) for rating, true in zip(ours.ratings, truth, strict=True))
        held += [gap <= reach for gap, reach in zip(gaps, reaches(ours), strict=True)]
        widths.append(2 * fmean(reaches(ours)))
        alone.append(2 * fmean(reaches(people)))
        ranges = rank_ranges(*ours)
        ranks_held.append(all(a <= r <= b for r, (a, b) in zip(true_ranks, ranges, strict=True)))
        places.append(fmean(worst - best + 1 for best, worst in ranges))
    yield Line(
        f"ratings, {name}",
        f"cover {fmean(held):.1%}, width {fmean(widths):.0f}",
        f"{LEAST:.0%}, width at most {fmean(alone):.0f} as from people alone",
        fmean(held) >= LEAST and fmean(widths) <= fmean(alone),
    )
    yield Line(
        f"all ranks at once, {name}",
        f"hold {fmean(ranks_held):.1%}, with {fmean(places):.1f} places in a range",
        f"{LEAST:.0%}",
        fmean(ranks_held) >= LEAST,
    )


def reaches(rated):
    return [Z * sqrt(row[at]) for at, row in enumerate(rated.covariance)]
