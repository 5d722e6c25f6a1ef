"""A Table read to its end, for tests to look at."""

import io
import json
import zipfile

import openpyxl
import pytest

from judgewise.base.errors import InputError
from judgewise.base.jobs import finish
from judgewise.present.reading_notes import worded
from judgewise.propose.reading import propose_reading
from judgewise.read import read


def rows_of(table):
    blocks = table.rows.blocks(range(len(table.columns)))
    return [list(row) for block in blocks for row in zip(*block.cells, strict=True)]


class Loaded:
    """The proposed reading, which its settings must give again."""

    def __init__(self, source, header=None, totals=True, **given):
        if isinstance(source, dict | list):
            source = json.dumps(source)
        data = source.encode() if isinstance(source, str) else source
        found = finish(propose_reading(data, given, header=header, totals=totals))
        self.settings, self.table, self.doubts = found
        self.names = [column.name for column in self.table.columns]
        self.roles = {column.name: column.declared_role for column in self.table.columns}
        self.rows = rows_of(self.table)
        again = finish(read(data, self.settings))
        assert (list(again.columns), rows_of(again)) == (list(self.table.columns), self.rows)
        self.notes = {
            note.code: worded(note).text for note in [*self.table.notes, *self.table.rows.notes()]
        }
        self.questions = [question.code for question in self.table.questions]

    def __getitem__(self, name):
        return [row[self.names.index(name)] for row in self.rows]

    def named(self, role):
        return [name for name, own in self.roles.items() if own == role]


def refusal(source, **options):
    with pytest.raises(InputError) as caught:
        Loaded(source, **options)
    return str(caught.value)


def workbook(sheets, edit=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    edit(book)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()
