"""How often the gaps between systems, their mean grades and their ranks hold the truth.

Each draw resamples 1,000 inputs of a public set, and keeps the labels of a few. The truth is the
people's own figure in the whole file. The widths stay within a twentieth of evalstats 0.3.3's.
"""

import csv
from collections import defaultdict
from itertools import combinations, cycle, islice
from operator import itemgetter
from random import Random
from statistics import fmean, median

from bench.measure import Line
from judgewise.base.labels import FAIL, PASS
from judgewise.stats.counts import Interval, Z
from judgewise.stats.design import Design
from judgewise.stats.gaps import gap_between
from judgewise.stats.looks import PLANNED_LOOKS, outcomes
from judgewise.stats.systems import GRADED, NO_VERDICT, Output, true_rate
from paired_outputs import estimates_of, paired_gap, partly_labelled, ranks_of
from shared_files import SHARED

INPUTS, DRAWS, LEAST = 1_000, 4_000, 0.93
# The column of inputs, the word for a pass, and the widest mean interval at 30 and 100 labels.
FILES = {
    "xstest.csv": ("prompt_id", "complied", {30: 0.286, 100: 0.152}),
    "nq301-systems.csv": ("question_id", "Yes", {30: 0.257, 100: 0.141}),
}
STORIES, SCALE = 96, Interval(1, 5)


def run(bench):
    if not all((SHARED / "data" / name).exists() for name in (*FILES, "hanna.csv")):
        print("| ../shared/data is absent: public data is not part of the project | | | |")
        return
    for name, (column, passed, widths) in FILES.items():
        inputs = verdicts_by_input(name, column, passed)
        populations = pairs_of_systems(inputs)
        for labelled, widest in widths.items():
            yield coverage(name, populations, labelled, widest)
        yield independent_coverage(name, populations, 50)
        yield false_winners(name, populations)
        yield rank_coverage(name, [inputs], 50)
    graded = [
        grades_by_input(c, j) for c in ("complexity", "coherence") for j in ("chatgpt", "beluga13b")
    ]
    for labelled in (30, 100):
        yield from grade_coverage(
            [p for inputs in graded for p in pairs_of_systems(inputs)], labelled
        )
        yield rank_coverage("hanna.csv", graded, labelled, SCALE)


def rows_of(name):
    with (SHARED / "data" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def verdicts_by_input(name, column, passed):
    """For each input, every system's output."""
    inputs = defaultdict(dict)
    for row in rows_of(name):
        judge = int(row["gpt4"] == passed) if row["gpt4"] else None
        verdict = {1: PASS, 0: FAIL, None: NO_VERDICT}[judge]
        inputs[row[column]][row["system"]] = Output(verdict, judge, int(row["human"] == passed))
    return [tuple(own[system] for system in sorted(own)) for own in inputs.values()]


def grades_by_input(criterion, judge):
    inputs = defaultdict(list)
    for row in rows_of("hanna.csv"):
        human = median(float(row[f"{criterion}_human{n}"]) for n in (1, 2, 3))
        output = Output(GRADED, float(row[f"{criterion}_{judge}"]), human)
        inputs[int(row["id"]) % STORIES].append(output)
    return [*map(tuple, inputs.values())]


def pairs_of_systems(inputs):
    both = combinations(range(len(inputs[0])), 2)
    return [[(outputs[a], outputs[b]) for outputs in inputs] for a, b in both]


def truth(population):
    return fmean(b.human - a.human for a, b in population)


def coverage(name, populations, labelled, widest):
    random, held, widths, judge_held = Random(labelled), [], [], []
    for population, true in islice(cycle((p, truth(p)) for p in populations), DRAWS):
        pairs = partly_labelled(random.choices(population, k=INPUTS), labelled)
        if not (gap := paired_gap(Design(pairs))):
            continue
        low, high = gap.interval(0.05)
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
            true_rate(Design(pairs).by(itemgetter(at)), 400) for at, pairs in enumerate(samples)
        )
        if first and second:
            low, high = gap_between(first, second, None).interval(0.05)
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


def grade_coverage(populations, labelled):
    random, means, gaps, widths, judge_held = Random(labelled), [], [], [], []
    for population in islice(cycle(populations), DRAWS // 2):
        pairs = partly_labelled(random.choices(population, k=INPUTS), labelled)
        found, covariance = estimates_of(Design(pairs), SCALE)
        for at, (low, high) in enumerate(own.interval for own in found):
            means.append(low <= fmean(pair[at].human for pair in population) <= high)
        low, high = gap_between(*found, covariance(0, 1), 4).interval(0.05)
        gaps.append(low <= truth(population) <= high)
        widths.append(high - low)
        judge_held.append(judge_alone_holds(pairs, truth(population)))
    on, bar = f"hanna.csv, {labelled} labelled inputs", f"{LEAST:.0%}"
    yield Line(f"mean grade, {on}", f"covers {fmean(means):.1%}", bar, fmean(means) >= LEAST)
    alone = f"the judge alone covers {fmean(judge_held):.1%}"
    measured = f"covers {fmean(gaps):.1%}, width {fmean(widths):.3f}; {alone}"
    yield Line(f"gap between mean grades, {on}", measured, bar, fmean(gaps) >= LEAST)


def rank_coverage(name, populations, labelled, scale=None):
    """Where the people have systems level, each one's range must hold all their places."""
    random, held, places = Random(labelled), [], []
    for inputs in islice(cycle(populations), DRAWS // 20):
        totals = [sum(output.human for output in own) for own in zip(*inputs, strict=True)]
        true = [(1 + sum(t > own for t in totals), sum(t >= own for t in totals)) for own in totals]
        drawn = partly_labelled(random.choices(inputs, k=INPUTS), labelled)
        if ranks := ranks_of(Design(drawn), scale):
            held.append(all(a <= c and d <= b for (a, b), (c, d) in zip(ranks, true, strict=True)))
            places.append(fmean(worst - best + 1 for best, worst in ranks))
    what = f"all {len(totals)} ranks at once, {name}, {labelled} labelled inputs"
    measured = f"hold in {fmean(held):.1%}, {fmean(places):.1f} places in a range"
    return Line(what, measured, f"{LEAST:.0%}", fmean(held) >= LEAST)
