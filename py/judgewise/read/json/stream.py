"""JSON parsed a piece at a time, since a whole file as text can take four times its size."""

import json
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from re import Pattern
from typing import Any, NamedTuple

from judgewise.base.errors import InputError
from judgewise.base.jobs import Job, finish
from judgewise.read import bounds
from judgewise.read.json.text import (
    BETWEEN_LINES,
    DECODER,
    GAP,
    RepeatedKeyError,
    invalid,
    repeated_key,
    unique,
)

# Small enough to decode again for one row, and to parse between two reports of progress.
PIECE_BYTES = 128_000
# A piece runs on to the end of its line, unless that is further than this.
LINE_BYTES = 1_000_000
# No number, escape or word such as "-Infinity" that a piece cuts in two starts further back.
_LONGEST_TOKEN = 400


class Record(NamedTuple):
    value: Any
    # Its line, or its place in its list.
    number: int
    # The share of the file that has been read.
    done: float
    # Where it is in the Text, if it can be read from there again.
    start: int = 0
    end: int = 0


class Text:
    """A file's text, which stays as bytes. Offsets count characters."""

    def __init__(self, data: bytes, start: int = 0) -> None:
        self._data = data
        # Where each piece reached so far starts, and where the next one does.
        self._bytes, self._offsets = [start], [0]
        self._last = -1, ""

    def has_piece(self, at: int) -> bool:
        return self._bytes[at] < len(self._data)

    def share_before(self, at: int) -> float:
        return self._bytes[at] / len(self._data)

    def piece(self, at: int) -> str:
        if at != self._last[0]:
            start, is_new = self._bytes[at], at + 1 == len(self._bytes)
            end = self._piece_end(start) if is_new else self._bytes[at + 1]
            text = self._data[start:end].decode()
            if is_new:
                self._bytes.append(end)
                self._offsets.append(self._offsets[at] + len(text))
            self._last = at, text
        return self._last[1]

    def value_between(self, start: int, end: int) -> Any:
        """A value that has been parsed before."""
        pieces = range(bisect_right(self._offsets, start) - 1, bisect_right(self._offsets, end - 1))
        text = "".join(map(self.piece, pieces))
        return DECODER.raw_decode(text, start - self._offsets[pieces[0]])[0]

    def _piece_end(self, start: int) -> int:
        data, end = self._data, start + PIECE_BYTES
        if line_end := data.find(b"\n", end, end + LINE_BYTES) + 1:
            return line_end
        if end >= len(data):
            return len(data)
        # Never inside a character.
        return next((at for at in range(end, end - 4, -1) if data[at] & 0xC0 != 0x80), end)


class Cursor:
    """A place in a Text, which only moves forward."""

    def __init__(self, text: Text) -> None:
        self._text = text
        # How many pieces have been taken in, and had been when a run was last tried.
        self._pieces = self._tried = 0
        # The part of the text in hand, its offset, and our place in it.
        self._window, self._offset, self._at = "", 0, 0
        # Line ends are counted up to a place in the window. A line's start is an offset.
        self._line, self._line_start, self._counted = 1, 0, 0
        self._done = 0.0

    def ahead(self, length: int) -> str:
        while len(self._window) - self._at < length and self._extend():
            pass
        return self._window[self._at : self._at + length]

    def skip(self, gap: Pattern[str] = GAP) -> str:
        """The first character after the gap, or nothing at the end of the text."""
        while True:
            found = gap.match(self._window, self._at)
            assert found
            self._at = found.end()
            if self._at < len(self._window) or not self._extend():
                return self._window[self._at : self._at + 1]

    def record(self, number: int | None = None) -> Job[Record]:
        """The value that starts here. Its number is its line, unless one is given."""
        line, start = self._line_at(self._at), self._offset + self._at
        try:
            value = yield from self._value()
        except RepeatedKeyError as error:
            raise repeated_key(error, line) from None
        except RecursionError:
            raise bounds.too_deep() from None
        return Record(value, number or line, self._done, start, self._offset + self._at)

    def lines(self) -> Iterator[Record]:
        """Each value of JSON Lines, or of documents set end to end."""
        while self.skip(BETWEEN_LINES):
            yield self._whole_record(None)

    def items(self) -> Iterator[Record]:
        """The items of the list that opens here, and of any list that follows it."""
        number = 0
        while opening := self.skip():
            if opening != "[":
                raise self._invalid(self._at, "Other text follows the list")
            for _ in self._entries("]", last_comma=True):
                number += 1
                yield self._whole_record(number)

    def _whole_record(self, number: int | None) -> Record:
        """As `record`, with none of a job's cost for an object that is all in hand."""
        at, offset = self._at, self._offset
        if self._window.startswith("{", at):
            try:
                value, self._at = DECODER.raw_decode(self._window, at)
            except (ValueError, RepeatedKeyError, RecursionError):
                pass
            else:
                number = number or self._line_at(at)
                return Record(value, number, self._done, offset + at, offset + self._at)
        return finish(self.record(number))

    def _value(self) -> Job[Any]:
        while True:
            more = self._text.has_piece(self._pieces)
            near_end = len(self._window) - _LONGEST_TOKEN
            try:
                value, end = DECODER.raw_decode(self._window, self._at)
                if not (more and end > near_end and isinstance(value, int | float)):
                    self._at = end
                    return value
            except json.JSONDecodeError as error:
                if not (more and (error.pos > near_end or error.msg.startswith("Unterminated"))):
                    raise self._invalid(error.pos, error.msg) from None
            except ValueError:
                raise self._invalid(self._at, "A number is too long") from None
            length = len(self._window) - self._at
            if length > PIECE_BYTES and self._window[self._at] in "[{":
                return (
                    yield from self._list() if self._window[self._at] == "[" else self._object()
                )
            self.ahead(2 * length + 1)
            yield self._done

    def _list(self) -> Job[list[Any]]:
        items: list[Any] = []
        for _ in self._entries("]"):
            items += self._run("[]") or [(yield from self._value())]
            bounds.check_rows(len(items) - 1)
            yield self._done
        return items

    def _object(self) -> Job[dict[str, Any]]:
        found: dict[str, Any] = {}
        for _ in self._entries("}"):
            more = self._run("{}") or (yield from self._pair())
            for key in more.keys() & found.keys():
                unique([(key, found[key]), (key, more[key])])
            found |= more
            yield self._done
        return found

    def _pair(self) -> Job[dict[str, Any]]:
        if self.skip() != '"':
            raise self._invalid(self._at, "Expecting property name enclosed in double quotes")
        key = yield from self._value()
        if self.skip() != ":":
            raise self._invalid(self._at, "Expecting ':' delimiter")
        self._at += 1
        self.skip()
        return {key: (yield from self._value())}

    def _run(self, brackets: str) -> Any:
        """Many entries at once, if what lies before a late comma parses as whole entries."""
        if self._tried == self._pieces:
            return None
        self._tried = self._pieces
        for ending in ("},", "],", ","):
            if (end := self._window.rfind(ending, self._at)) >= 0:
                text = brackets[0] + self._window[self._at : end + len(ending) - 1] + brackets[1]
                with suppress(ValueError):
                    entries, length = DECODER.raw_decode(text)
                    self._at += length - 2
                    return entries
        return None

    def _entries(self, closing: str, *, last_comma: bool = False) -> Iterator[None]:
        """Stops at each entry of the list or object that opens here, for the caller to read it."""
        self._at += 1
        while self.skip() != closing:
            yield None
            if (after := self.skip()) == ",":
                self._at += 1
                if not last_comma and self.skip() == closing:
                    raise self._invalid(self._at, "Expecting value")
            elif after != closing:
                raise self._invalid(self._at, "Expecting ',' delimiter")
        self._at += 1

    def _extend(self) -> bool:
        """Whether there was another piece to take in. What lies behind us is dropped."""
        if not self._text.has_piece(self._pieces):
            return False
        self._line_at(self._at)
        self._window = self._window[self._at :] + self._text.piece(self._pieces)
        self._offset, self._at, self._counted = self._offset + self._at, 0, 0
        self._pieces += 1
        self._done = self._text.share_before(self._pieces)
        return True

    def _line_at(self, at: int) -> int:
        # Finding is several times quicker than counting, and a line ends in its only line end.
        if (first := self._window.find("\n", self._counted, at)) >= 0:
            self._line += self._window.count("\n", first, at)
            self._line_start = self._offset + self._window.rfind("\n", first, at) + 1
        self._counted = at
        return self._line

    def _invalid(self, at: int, reason: str) -> InputError:
        line = self._line_at(at)
        column = self._offset + at - self._line_start + 1
        self._at = at
        return invalid(reason, line, column, self.skip())
