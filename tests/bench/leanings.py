"""How often a judge is said to lean where it picks as people do, and found where it does not."""

from collections import Counter, defaultdict
from math import exp
from random import Random
from statistics import fmean

from bench.measure import SHARE, Line
from judgewise.results.pairs.leanings import tested
from judgewise.stats.design import Design

RUNS, SYSTEMS = round(1_000 * SHARE), 6


def run(bench):
    for pairs, repeats in ((100, 1), (1_000, 1), (100, 5)):
        claimed = fmean(claims(Random(n), pairs, repeats) for n in range(RUNS))
        what = f"a leaning claimed where there is none, {pairs:,} pairs"
        what += f" in {repeats} repeats each" * (repeats > 1)
        yield Line(what, f"{claimed:.1%} of runs", "at most 5%", claimed <= 0.05)
    for pairs, sharpness in ((500, 2), (2_000, 2), (2_000, 0.4)):
        claimed = fmean(bool(favourites(Random(n), pairs, sharpness)) for n in range(RUNS))
        what = f"the same of a judge {sharpness:g} times as sure as people, {pairs:,} pairs"
        yield Line(what, f"{claimed:.1%} of runs", "at most 5%", claimed <= 0.05)
    named = fmean(favourites(Random(n), 2_000, 1, own=0.3) == ["s0"] for n in range(RUNS))
    what = "a judge that gives the weakest system 30% of its pairs unread, 2,000 pairs"
    yield Line(what, f"it alone is named in {named:.1%} of runs", "80%", named >= 0.8)
    found = fmean(claims(Random(n), 300, 1, for_length=0.3) for n in range(RUNS))
    what = "a judge that takes the longer output unread in 30% of 300 pairs"
    yield Line(what, f"found in {found:.1%} of runs", "80%", found >= 0.8)


def claims(random, pairs, repeats, for_length=0):
    """Whether any test is significant. People like the longer output and the later systems too."""
    picks = defaultdict(Counter)
    for _ in range(pairs):
        longer, shorter = random.sample(range(SYSTEMS), 2)
        chance = 0.6 + 0.06 * (longer - shorter)
        people = random.random() < chance
        # Half the time the judge is one more person, who has not seen the label.
        judge = people if random.random() < 0.5 else random.random() < chance
        judge |= random.random() < for_length
        for name in (None, f"s{longer}"):
            picks[name][judge, people] += 1
        picks[f"s{shorter}"][not judge, not people] += 1
    designs = [(name, in_clusters(own, repeats)) for name, own in picks.items()]
    return any(leaning.differs for leaning in tested(designs))


def favourites(random, pairs, sharpness, own=0):
    """The systems that it is said to lean for or against. Its log-odds are people's, stretched."""
    picks = defaultdict(Counter)
    for _ in range(pairs):
        first, second = sorted(random.sample(range(SYSTEMS), 2))
        lead, luck = 0.4 * (first - second), random.random()
        people = luck < 1 / (1 + exp(-lead))
        judge = random.choice([luck, random.random()]) < 1 / (1 + exp(-sharpness * lead))
        judge |= not first and random.random() < own
        picks[f"s{first}"][judge, people] += 1
        picks[f"s{second}"][not judge, not people] += 1
    found = tested([(name, Design(counts)) for name, counts in picks.items()])
    return [one.bias.name for one in found if one.differs and not one.is_explained]


def in_clusters(counts, repeats):
    clusters = {((at, 1, repeats),): n for at, n in enumerate(counts.values())}
    return Design.of(list(counts), clusters, weighted=False)
