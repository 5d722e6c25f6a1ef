"""A batch's cost, how often its alarm is false, and how often a rule breaks its limit."""

import csv
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import judgewise
from bench.measure import SHARE, Line, at_most, medians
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


def _false_alarms():
    random, runs, moved = Random(2), round(1000 * SHARE), 0
    for _ in range(runs):
        passes, crashes = random.uniform(0.5, 0.95), random.choice([0, 0.01, 0.05])
        repeats = random.choice([1, 1, 4])

        def rows(count, passes=passes, crashes=crashes, repeats=repeats):
            for item in range(count):
                works = random.random() < passes
                for _ in range(repeats):
                    said = "pass" if works == (random.random() < 0.9) else "fail"
                    said = "[ERROR] 500" if random.random() < crashes else said
                    yield {"id": item, "human": "pass" if works else "fail", "judge": said}

        read = {"judge": "judge", "cluster": "id"}
        report = judgewise.check([*rows(random.choice([60, 200]))], human="human", **read)
        batch = [{"id": r["id"], "judge": r["judge"]} for r in rows(random.choice([100, 500]))]
        moved += judgewise.check(batch, checked=report, **read).judges[0].batch.moved
    what = "a batch from the same source is called moved"
    return Line(what, f"{moved} of {runs} runs", "at most 2%", moved <= 0.02 * runs)


def _rules(rows, name, options, labels, known):
    """Each run draws its labels afresh, and its rule is held against all the rows."""
    columns = options["judge"]
    truth = [own for row in rows if (own := _sure_and_wrong(row, columns))]
    random, runs, shares, broken = Random(labels), round(400 * SHARE), [], 0
    for _ in range(runs):
        labelled = {*random.sample(range(len(rows)), labels)}
        given = [
            {"human": row["human"] * (at in labelled)} | {name: row[name] for name in columns}
            for at, row in enumerate(rows)
        ]
        read = {"human": "human", "cluster": False, "sample": "random", "max_wrong": LIMIT}
        unread = judgewise.check(given, **read, **options).judges[-1].unread
        shares.append(unread.share)
        if rule := next((cut for cut in unread.cuts if cut.share == unread.share), None):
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
