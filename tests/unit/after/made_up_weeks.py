"""A judge's made-up verdicts, week after week."""

import json

from judgewise.cli import main


def lines(head, counts):
    """A table with so many rows of each line, each with an id."""
    rows = (line for line, count in counts.items() for _ in range(count))
    return f"id,{head}\n" + "".join(f"r{at},{line}\n" for at, line in enumerate(rows))


# The judge passes 150 of 200, confirms 140 of 150 passes, and catches 40 of 50 failures.
CHECKED = lines(
    "human,judge", {"pass,pass": 140, "pass,fail": 10, "fail,pass": 10, "fail,fail": 40}
)


def week(passed, flagged, crashed=0, blank=0):
    return lines("judge", {"pass": passed, "fail": flagged, "[ERROR] 500": crashed, "": blank})


class Terminal:
    """The command, in a folder of its own."""

    def __init__(self, folder, capsys):
        self.folder, self.capsys = folder, capsys

    def file(self, name, text):
        (self.folder / name).write_text(text, "utf-8")
        return str(self.folder / name)

    def check(self, text, *flags):
        status = main(["check", self.file("rows.csv", text), *flags])
        return status, *self.capsys.readouterr()

    def report(self, text=CHECKED, *flags):
        status, out, error = self.check(text, *flags, "--json")
        assert status == 0, error
        return self.file("report.json", out)

    def judges(self, text, *flags):
        status, out, error = self.check(text, *flags, "--json")
        assert status == 0, error
        return json.loads(out)["judges"]
