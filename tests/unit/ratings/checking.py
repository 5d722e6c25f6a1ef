"""Texts checked as files, and as the page checks them."""

import json
import tempfile
from pathlib import Path

import pytest

import judgewise
from judgewise.base.jobs import finish
from judgewise.calls import blobs
from judgewise.calls import check as calls
from judgewise.calls import label as label_calls
from judgewise.propose.unconfirmed import UnconfirmedError


def table(*lines):
    """Lines of CSV, given apart or with " / " between them."""
    return "".join(f"{line}\n" for line in " / ".join(lines).split(" / "))


def check(*texts, **options):
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{at}.txt") for at in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text if isinstance(text, bytes) else table(text).encode())
        return judgewise.check(*paths, **options)


def judge(*texts, **options):
    (only,) = check(*texts, **options).judges
    return only


def refusal(*texts, **options):
    with pytest.raises(judgewise.InputError) as caught:
        check(*texts, **options)
    return str(caught.value)


def asked(*texts, **options):
    """The question about a reading that is not plain. Its `choices` confirm the proposal."""
    with pytest.raises(UnconfirmedError) as caught:
        check(*texts, **options)
    return caught.value


def confirmed(*texts, **options):
    """The report on a reading that is asked about first."""
    return check(*texts, choices=asked(*texts, **options).choices)


def notes(report, code):
    return " ".join(note.text for note in report.reading.notes if note.code == code)


def warnings(result):
    return [warning.code for warning in result.warnings]


def labelled(labels):
    """The page's own labels or corrections, from a label for each row id."""
    about = {"author": "", "criterion": "", "chosen": "random"}
    return [{"row": row, "label": label, **about} for row, label in labels.items()]


class Page:
    """A workspace. Each later source is a pair: the side that it was added as, and its text."""

    def __init__(self, first, *added, choices=None, edits=None):
        blobs.forget()
        self.inputs = {"sources": [], "choices": choices or {}, "edits": edits or {}}
        self.files = {}
        for side, text in [(None, first), *added]:
            self.add(side, text)

    def add(self, side, text):
        if side:
            if not self.call("read")["doubts"]:
                self.confirm()
            earlier = self.inputs["choices"].get("sources") or [{} for _ in self.files]
            adds = {"human": "labels", "judge": "version"}[side]
            self.inputs["choices"] = self.inputs["choices"] | {
                "sources": [*earlier, {"adds": adds}]
            }
        name = f"{len(self.files) + 1}.csv"
        self.files[name] = text if isinstance(text, bytes) else table(text).encode()
        blobs.put(name, self.files[name])
        self.inputs["sources"].append({"key": name, "name": name})

    def confirm(self):
        """Stores the Recipe, as the page does once it is plain or confirmed."""
        self.inputs["choices"] = json.loads(json.dumps(self.call("read")["recipe"]))
        return self.inputs["choices"]

    def call(self, name, *arguments):
        return finish(getattr(calls, name)(self.inputs, *arguments))

    def ask(self, name, *arguments):
        return finish(getattr(label_calls, name)(self.inputs, *arguments))

    def queue(self, pool="random", criterion="", skipped=()):
        return self.ask("queue", criterion, pool, list(skipped), [])

    def roles(self, role):
        return [column["name"] for column in self.call("read")["columns"] if column["role"] == role]
