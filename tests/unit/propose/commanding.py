"""The command in a folder of made-up files, and the lines that it prints to paste."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from io import StringIO

import pytest

from judgewise.cli import main
from shared_files import ROOT
from unit.ratings.checking import table

_FUNCTION = f'judgewise() {{ {shlex.quote(sys.executable)} -m judgewise "$@"; }}'


class Folder:
    """Each file is bytes, lines for `table`, a list of records, or one record."""

    def __init__(self, path, files):
        self.path = path
        self.names = list(dict.fromkeys(name.partition("/")[0] for name in files))
        for name, content in files.items():
            if isinstance(content, list | dict):
                content = json.dumps(content).encode()
            (path / name).parent.mkdir(exist_ok=True)
            (path / name).write_bytes(
                table(content).encode() if isinstance(content, str) else content
            )

    def run(self, verb, flags=""):
        with (
            chdir(self.path),
            redirect_stdout(StringIO()) as out,
            redirect_stderr(StringIO()) as err,
        ):
            status = main([verb, *self.names, *shlex.split(flags)])
        return status, out.getvalue(), err.getvalue()

    def answer(self, flags=""):
        """The judges of a reading that needs no question."""
        status, out, err = self.run("check", f"{flags} --json")
        assert status == 0, err
        return json.loads(out)["judges"]

    def question(self, flags=""):
        status, out, err = self.run("check", f"{flags} --json")
        assert (status, out) == (2, "")
        return err

    def pasted(self, flags=""):
        """The judges once the lines that it prints have been pasted into a shell."""
        lines = self.question(flags).partition("If that is right, run:\n")[2]
        assert lines
        if not shutil.which("bash"):
            pytest.skip("needs bash")
        printed = subprocess.check_output(
            ["bash", "-ec", f"{_FUNCTION}\n{lines}"],
            cwd=self.path,
            env={**os.environ, "PYTHONPATH": str(ROOT / "py")},
        )
        return json.loads(printed)["judges"]


def counts(judges):
    return [judge["counts"] for judge in judges]
