"""The search for patterns: how often chance gives a finding, and how its time grows."""

import csv
import io
import time
from itertools import accumulate
from random import Random

from bench.measure import Line, at_most, medians
from judgewise.base.jobs import finish
from judgewise.results.findings import findings
from judgewise.session import Session
from judgewise.shape.dataset import Source

FILES = 500
MOST_FALSE = 0.05
# Words are as uneven as a language's: the nth commonest is 1/n as common as the first.
WORDS = [
    f"{'bcdfghk'[n % 7]}{n:x}".translate(str.maketrans("0123456789", "ghijklmnop"))
    for n in range(20_000)
]
RUNNING = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))
HEAD = ["id", "topic", "system", "question", "answer", "human", "judge"]


def run(bench):
    yield false_findings("200 rows", inputs=200, repeats=lambda random: 1)
    yield false_findings("60 inputs of 5 rows", inputs=60, repeats=lambda random: 5)
    uneven = lambda random: random.randint(1, 8)  # noqa: E731
    yield false_findings("80 inputs of 1 to 8 rows", inputs=80, repeats=uneven)
    small, large = (long_rows(rows) for rows in (10_000, 100_000))
    ours, baseline = medians(lambda: search_seconds(large), lambda: search_seconds(small), runs=3)
    yield at_most("patterns: 100,000 rows of 1 KB, against 10,000", ours, baseline, 2)


def text(random, words):
    return " ".join(random.choices(WORDS, cum_weights=RUNNING, k=words))


def analysed(rows):
    written = io.StringIO()
    csv.writer(written).writerows([HEAD, *rows])
    return finish(Session().analysis([Source("rows", written.getvalue().encode())], {}, {}))


def rated(random, error_rate):
    failed, wrong = random.random() < 0.4, random.random() < error_rate
    return ["fail" if failed else "pass", "fail" if failed != wrong else "pass"]


def false_findings(what, *, inputs, repeats):
    """Some inputs are far harder than others, but no word or value tells which."""
    found = 0
    for seed in range(FILES):
        random, rows = Random(seed), []
        for _ in range(inputs):
            topic, question = random.choice("ABCDEF"), text(random, 12)
            error_rate = random.betavariate(0.3, 0.9)
            for system in range(repeats(random)):
                answer = f"{question[:20]} {text(random, random.randint(5, 30))}"
                rows.append(
                    [len(rows), topic, f"s{system}", question, answer, *rated(random, error_rate)]
                )
        found += bool(finish(findings(analysed(rows), 0)))
    measured = f"{found / FILES:.1%} of {FILES:,} files"
    met = found <= MOST_FALSE * FILES
    return Line(
        f"patterns: a finding by chance, {what}", measured, f"at most {MOST_FALSE:.0%}", met
    )


def long_rows(count):
    random = Random(count)
    topics = random.choices("ABCDEF", k=count)
    return [
        [
            at,
            topic,
            "s0",
            text(random, 30),
            text(random, 235),
            *rated(random, 0.1 + 0.2 * (topic == "A")),
        ]
        for at, topic in enumerate(topics)
    ]


def search_seconds(rows):
    analysis = analysed(rows)
    start = time.process_time()
    assert finish(findings(analysis, 0))[0].feature.value == "A"
    return time.process_time() - start
