"""A batch's cost, how often its alarm is false, and how often a rule breaks its limit."""

import csv
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import judgewise
from bench.measure import SHARE, Line, at_most, medians
from judgewise.base.jobs import finish
from judgewise.results.batch import batch_result
from judgewise.results.crashes import crashed_rows
from judgewise.results.figures import evidence_for
from judgewise.results.population import Population
from judgewise.results.record import own_rate
from judgewise.results.scorecard import Scorecard
from judgewise.results.unread import unread_result
from judgewise.session import Session
from judgewise.shape.dataset import Source
from shared_files import SHARED

LIMIT = 0.15
JURY = {"judge": ["gpt4", "davinci", "bem"], "jury": True}
# The share left unread that the method is known to reach, by the number of labels.
RULES = [
    ("a jury of three", JURY, {300: 0.32, 1000: 0.77}),
    ("a score", {"judge": ["bem_score"]}, {300: 0.25, 1000: 0.55}),
]


def run(bench):
    yield _a_million(Path(bench.enter_context(TemporaryDirectory())))
    yield _false_alarms()
    if (path := SHARED / "data/nq301.csv").exists():
        rows = [*csv.DictReader(path.read_text("utf-8").splitlines(keepends=True))]
        for name, options, shares in RULES:
            for labels, share in shares.items():
                yield from _rules(rows, name, options, labels, share)


def _a_million(folder):
    random, words = Random(1), ("pass", "fail")
    said = [[words[random.random() < 0.3]] * 2 for _ in range(1_000_000)]
    said[::9] = [words] * len(said[::9])
    plain, batch = folder / "plain.csv", folder / "batch.csv"
    plain.write_text(
        "id,human,judge\n" + "".join(f"r{n},{h},{j}\n" for n, (h, j) in enumerate(said))
    )
    batch.write_text("id,judge\n" + "".join(f"r{n},{j}\n" for n, (_, j) in enumerate(said)))
    report = judgewise.check(plain).to_dict()

    def seconds(path, **options):
        start = time.process_time()
        assert judgewise.check(path, **options).reading.rows == len(said)
        return time.process_time() - start

    times = medians(lambda: seconds(batch, checked=report), lambda: seconds(plain))
    return at_most("a batch of a million verdicts, against a plain check", *times, 1)


def _counted(lines, **choices):
    """The last judge's rows, with none of the draws that a whole report would take."""
    source = Source("rows", "\n".join(lines).encode())
    analysis = finish(Session().confirmed([source], choices, {}))
    place = len(analysis.judges) - 1
    check, pairing = analysis.judges[place]
    evidence = evidence_for(pairing, analysis.choices, check.pairings[0])
    population = Population(check, analysis.choices)
    return analysis, Scorecard(place, pairing, population, evidence, None, None, None, None)


def _week(random, items, passes, crashes, repeats):
    yield "id,human,judge"
    for item in range(items):
        works = random.random() < passes
        for _ in range(repeats):
            said = "pass" if works == (random.random() < 0.9) else "fail"
            said = "[ERROR] 500" if random.random() < crashes else said
            yield f"{item},{'pass' if works else 'fail'},{said}"


def _false_alarms():
    random, runs, moved = Random(2), round(2000 * SHARE), 0
    for _ in range(runs):
        source = random.uniform(0.5, 0.95), random.choice([0, 0.01, 0.05]), random.choice([1, 1, 4])
        analysis, card = _counted(_week(random, random.choice([60, 200]), *source), cluster="id")
        own, unknown = own_rate(analysis, card), {"value": None}
        judge = {"name": "judge", "labels": ["pass", "fail"], "crashed": crashed_rows(card.pairing)}
        judge |= {"judge_says": own.passed, "record": vars(own.record)}
        judge |= {"failures_caught": unknown, "passes_confirmed": unknown}
        read = {"cluster": "id", "human": [], "checked": {"file": "", "judges": [judge]}}
        analysis, card = _counted(_week(random, random.choice([100, 500]), *source), **read)
        moved += batch_result(analysis, card, own_rate(analysis, card)).batch.moved
    what = "a batch from the same source is called moved"
    return Line(what, f"{moved} of {runs} runs", "at most 2%", moved <= 0.02 * runs)


def _rules(rows, name, options, labels, known):
    """Each run draws its labels afresh, and its rule is held against all the rows."""
    columns = options["judge"]
    truth = [own for row in rows if (own := _sure_and_wrong(row, columns))]
    random, runs, shares, broken = Random(labels), round(400 * SHARE), [], 0
    for _ in range(runs):
        labelled = {*random.sample(range(len(rows)), labels)}
        lines = [",".join(["human", *columns])] + [
            ",".join([row["human"] * (at in labelled), *map(row.get, columns)])
            for at, row in enumerate(rows)
        ]
        read = {"human": ["human"], "cluster": False, "sample": "random", "max_wrong": LIMIT}
        rule = unread_result(*_counted(lines, **read, **options), None).rule
        shares.append(rule.share if rule else 0)
        if rule:
            wrong = [w for sure, w in truth if rule.at_least is None or sure >= rule.at_least]
            broken += sum(wrong) > LIMIT * len(wrong)
    what, mean = f"NQ301, {name}, {labels:,} labels", sum(shares) / runs
    yield Line(f"{what}: limit broken", f"{broken} of {runs}", "at most 5%", broken <= runs / 20)
    yield Line(f"{what}: left unread", f"{mean:.1%}", f"at least {known:.0%}", mean >= known)


def _sure_and_wrong(row, columns):
    if columns[1:]:
        lead = sum({"yes": 1, "no": -1}.get(row[name].lower(), 0) for name in columns)
    else:
        lead = row[columns[0]] and float(row[columns[0]]) - 0.5
    return (abs(lead), (lead > 0) != (row["human"] == "Yes")) if lead else None
