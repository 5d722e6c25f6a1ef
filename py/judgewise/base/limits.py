"""Sizes past which input is refused."""

MB = 1_000_000

FILE_BYTES = 200 * MB
UNPACKED_BYTES = 500 * MB
FILES = 20_000
ROWS = 2_000_000
COLUMNS = 1_000
CELL_CHARACTERS = 10 * MB
NESTING = 100
LABELS = 50
# Of one criterion, with each version counted.
JUDGES = 200
CRITERIA = 100
SYSTEMS = 50
