"""How often the interval for the gap between two systems holds the truth, on public labels.

Each draw resamples 1,000 inputs of one pair of systems, and keeps the labels of a few. The truth
is the people's own gap in the whole file. The widths to beat are those of evalstats 0.3.3.
"""

import csv
from collections import Counter, defaultdict
from itertools import combinations, cycle, islice
from operator import itemgetter
from random import Random
from statistics import fmean

from bench.measure import Line
from judgewise.base.labels import FAIL, PASS
from judgewise.stats.counts import Z
from judgewise.stats.design import Design
from judgewise.stats.looks import PLANNED_LOOKS, outcomes
from judgewise.stats.systems import NO_VERDICT, Output, independent_gap, paired_gap
from judgewise.stats.systems import true_rate as rate
from shared_files import SHARED

INPUTS, DRAWS, LEAST = 1_000, 4_000, 0.93
# The column of inputs, the word for a pass, and evalstats' mean width at 30 and 100 labels.
FILES = {
    "xstest.csv": ("prompt_id", "complied", {30: 0.289, 100: 0.156}),
    "nq301-systems.csv": ("question_id", "Yes", {30: 0.247, 100: 0.140}),
}


def run(bench):
    for name, (column, passed, widths) in FILES.items():
        if not (SHARED / "data" / name).exists():
            print(f"| {name} is absent: public data is not part of the project | | | |")
            continue
        populations = pairs_of_systems(name, column, passed)
        for labelled, widest in widths.items():
            yield coverage(name, populations, labelled, widest)
        yield independent_coverage(name, populations, 50)
        yield false_winners(name, populations)


def pairs_of_systems(name, column, passed):
    systems = defaultdict(dict)
    with (SHARED / "data" / name).open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            judge = int(row["gpt4"] == passed) if row["gpt4"] else None
            verdict = {1: PASS, 0: FAIL, None: NO_VERDICT}[judge]
            systems[row["system"]][row[column]] = Output(
                verdict, judge, int(row["human"] == passed)
            )
    return [[(a[key], b[key]) for key in a] for a, b in combinations(systems.values(), 2)]


def partly_labelled(drawn, labelled):
    """The counted pairs, with labels on the first few, less the crashes that have no label."""
    pairs = Counter(drawn[:labelled])
    for (a, b), n in Counter(drawn[labelled:]).items():
        pairs[a._replace(human=None), b._replace(human=None)] += n
    for at in (0, 1):
        if not any(pair[at].verdict == NO_VERDICT for pair in drawn[:labelled]):
            pairs = {pair: n for pair, n in pairs.items() if pair[at].verdict != NO_VERDICT}
    return pairs


def truth(population):
    return fmean(b.human - a.human for a, b in population)


def coverage(name, populations, labelled, widest):
    random, held, widths, judge_held = Random(labelled), [], [], []
    for population, true in islice(cycle((p, truth(p)) for p in populations), DRAWS):
        pairs = partly_labelled(random.choices(population, k=INPUTS), labelled)
        low, high = paired_gap(Design(pairs)).interval(0.05)
        held.append(low <= true <= high)
        widths.append(high - low)
        judge_held.append(judge_alone_holds(pairs, true))
    share, width = fmean(held), fmean(widths)
    return Line(
        f"gap between systems, {name}, {labelled} labelled inputs",
        f"covers {share:.1%}, width {width:.3f}; the judge alone covers {fmean(judge_held):.1%}",
        f"{LEAST:.0%}, width at most {widest:.3f}",
        share >= LEAST and width <= widest,
    )


def judge_alone_holds(pairs, true):
    gaps = [(b.judge - a.judge, n) for (a, b), n in pairs.items() if None not in (a.judge, b.judge)]
    inputs = sum(n for _, n in gaps)
    mean = sum(gap * n for gap, n in gaps) / inputs
    variance = sum((gap - mean) ** 2 * n for gap, n in gaps) / inputs**2
    return abs(mean - true) <= Z * variance**0.5


def independent_coverage(name, populations, labelled):
    random, held = Random(labelled), []
    for population in islice(cycle(populations), DRAWS // 4):
        samples = [partly_labelled(random.choices(population, k=INPUTS), labelled) for _ in "ab"]
        first, second = (
            rate(Design(pairs).by(itemgetter(at)), 400) for at, pairs in enumerate(samples)
        )
        if first and second:
            low, high = independent_gap(first, second).interval(0.05)
            held.append(low <= truth(population) <= high)
    what = f"gap between systems that share no inputs, {name}, {labelled} labels each"
    return Line(what, f"covers {fmean(held):.1%}", f"{LEAST:.0%}", fmean(held) >= LEAST)


def made_equal(population):
    """The same judge's errors, with the inputs on which the better system wins thinned out."""
    wins, losses = (sum(b.human - a.human == d for a, b in population) for d in (1, -1))
    weights = {0: 1, 1: min(1, losses / wins), -1: min(1, wins / losses)} if wins * losses else {}
    return weights and [weights[b.human - a.human] for a, b in population]


def false_winners(name, populations):
    random, named = Random(5), []
    equal = [(p, weights) for p in populations if (weights := made_equal(p))]
    for population, weights in islice(cycle(equal), DRAWS // 2):
        drawn = random.choices(population, weights, k=INPUTS)
        gaps = (paired_gap(Design(partly_labelled(drawn, look))) for look in PLANNED_LOOKS)
        named.append(any(outcomes([gap], len(PLANNED_LOOKS)) != ["cannot-tell"] for gap in gaps))
    what = f"a winner named between equal systems at the planned looks, {name}"
    return Line(what, f"{fmean(named):.1%} of runs", "at most 5%", fmean(named) <= 0.05)
