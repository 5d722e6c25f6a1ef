"""Real labels, through the command."""

import json

import pytest

from judgewise.cli import main
from shared_files import shared
from unit.public_figures import CASES, misses


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_the_command_gives_the_figures_of_independent_libraries(case, capsys):
    # The libraries take every row as independent.
    flags = [*case.flags.split(), "--no-cluster", "--json"]
    assert main(["check", str(shared(f"data/{case.file}")), *flags]) == 0
    assert misses(json.loads(capsys.readouterr().out), case.figures) == {}
