"""Fifty made-up ratings with known counts, and the counts that the page gives."""

import json

from playwright.sync_api import expect

from browser.using import downloaded, go, results

# 30 both worked, 5 false alarms, 3 missed and 12 caught.
TRUE = [[30, 5], [3, 12]]
PAIRS = [("pass", "pass")] * 30 + [("pass", "fail")] * 5 + [("fail", "pass")] * 3
PAIRS += [("fail", "fail")] * 12
NOT = {"pass": "fail", "fail": "pass"}
BIT = {"pass": 1, "fail": 0}


def rows(header, line):
    return [header.split(","), *(line(n, *pair) for n, pair in enumerate(PAIRS, start=1))]


def csv(header, line):
    return "".join(",".join(map(str, row)) + "\n" for row in rows(header, line))


def open_files(page, files):
    given = [
        {"name": name, "mimeType": "text/plain", "buffer": d if type(d) is bytes else d.encode()}
        for name, d in files.items()
    ]
    page.get_by_label("Open a file", exact=True).set_input_files(given)


def report(page):
    go(page, "Answer")
    expect(results(page)).to_have_attribute("aria-busy", "false")
    return json.loads(downloaded(page, "JSON"))


def counts(page):
    return [judge["counts"] for judge in report(page)["judges"]]
