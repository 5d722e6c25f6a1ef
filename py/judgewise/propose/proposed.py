"""What a proposer of a file's settings gives."""

from typing import NamedTuple

from judgewise.base.notes import Doubt
from judgewise.read.table import Table
from judgewise.recipe.recipe import ReadSettings


class ProposedReading(NamedTuple):
    # Complete: given again, they make the same table with no guess and no doubt.
    settings: ReadSettings
    table: Table
    doubts: list[Doubt]
