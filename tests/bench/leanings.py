"""How often a judge is said to lean where it picks as people do, and found where it does not."""

from collections import Counter, defaultdict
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


def in_clusters(counts, repeats):
    clusters = {((at, 1, repeats),): n for at, n in enumerate(counts.values())}
    return Design.of(list(counts), clusters, weighted=False)
