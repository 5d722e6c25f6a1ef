"""The verdicts in a reply's sentences."""

import re
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from judgewise.base.labels import FAIL, PASS
from judgewise.read.replies.mentions import is_quoted, is_reported
from judgewise.read.replies.words import Rule, Stated, as_label, cleaned, sense

# What follows a name: its colon, and a value that runs to the end of the clause.
CLAUSE = r"[ \t*_`\"']*[:=][\s*_`\"']*((?:[^\n.,;:!?(){}<>\[\]—–|]|(?<=\d)\.(?=\d)){1,60})"
REASON_BEGINS = re.compile(r" - | (?:because|since|as) ")

_NAMES = "verdict|judge?ment|decision|grade"
_OTHERS = ("expected", "human", "previous", "reference", "draft")
_NOT_ITS_OWN = "".join(f"(?<!{whose} )" for whose in _OTHERS)
_AFTER_VERDICT = re.compile(rf"\b{_NOT_ITS_OWN}(?:{_NAMES}){CLAUSE}")
# "### Verdict" above its value, "Verdict - pass" and "Verdict: [pass]".
_SET_OFF = re.compile(r"verdict[ *]*(?:\n\s*|[-—–] |: ?(?=\[))\[?([^\n\[\]]{1,30})\]?\.?$", re.M)
_HEADING_BEGINS = re.compile(r"^[ #*]*(?:final )?\Z", re.M)
_ONLY_A_FIELD = re.compile(r"\W*(?:final )?(?:answer|result|label)[*\"']*:(.{1,30})", re.S)
_LAST_FIELD = re.compile(
    r"(?:^|[.!] )[ #*]*(?:final answer|(?:final |overall )?(?:result|label|assessment|evaluation)"
    r"|overall|final|conclusion)[ *]*:(.{1,30})\Z",
    re.M,
)
_FIELD_NAMES = (
    *("answer", "result", "label", "assessment", "evaluation"),
    *("overall", "final", "conclusion"),
)
_LAST_WORD = re.compile(r"[.!\n](?:(?<=\n)[ *]*+|(?<!\n)[\s*]++)(?P<word>[^\W\d]++)\Z")
_FIELD_VALUE = re.compile(r"[ \t*_`\"']*([^\s.,;:!?()]{1,10})[*_`\"']*(?:[.,;!\n]| [-—–(]|\s*\Z)")
_BRACKETS = re.compile(r"\[\[([^\[\]\n]{1,30})\]\]")
_TAG = re.compile(rf"<(?P<name>{_NAMES}|answer|result|label|score|rating)>([^<>]{{1,60}})</\1>")
_LEADING = re.compile(
    r"[\s*_`\"'#]*([^\n.,;:!?—–]{1,20}?)[*_`\"']*(?:[,.;:!][*_]*(?!\S)| ?[—–\n]| - | \()"
)
_MERE_OPENINGS = frozenset({"ok", "okay", "good", "1", "0", "y", "n"})
_TAIL = 80


class Prose(NamedTuple):
    written: str
    # With only A to Z lowered, which is quicker and leaves every character in its place.
    lower: str

    @classmethod
    def of(cls, text: str) -> "Prose":
        lower = text.encode(errors="surrogatepass").lower().decode(errors="surrogatepass")
        return cls(text, lower)

    def places(self, words: Iterable[str]) -> list[int]:
        """Where the words stand. To match only there is many times quicker than to search."""
        found, find = [], self.lower.find
        for word in words:
            at = find(word)
            while at >= 0:
                found.append(at)
                at = find(word, at + 1)
        return found

    def is_own(self, match: re.Match[str]) -> bool:
        """Whether the judge says this itself. The value is the match's last group."""
        return not is_quoted(self.written, match.start(), match.start(match.re.groups))


class Closing(NamedTuple):
    word: str
    # It is "pass", "fail" or in capitals, as the start of one more sentence would not be.
    is_marked: bool


def prose_verdicts(prose: Prose, known: Container[str]) -> list[Stated]:
    stated = []
    for text, rule, at in _marked(prose):
        if label := as_label(text, known):
            stated.append(Stated(label, rule, at))
    if prose.lower.rpartition(":")[0].rstrip(" *\"'").endswith(_FIELD_NAMES):
        stated += [Stated(label, "after-verdict") for label in _last_fields(prose.lower, known)]
    if label := _opening(prose.lower, known):
        stated.append(Stated(label, "leading"))
    return stated


def closing_word(text: str) -> Closing | None:
    """A word for pass or fail that ends the reply, after a whole sentence or on its own line."""
    text = text.rstrip(" \r\n.!*")
    if not (ending := _LAST_WORD.search(text, len(text) - 40)):
        return None
    label, meaning = cleaned(word := ending["word"])
    if meaning not in (PASS, FAIL) or label in _MERE_OPENINGS:
        return None
    is_marked = word.isupper() or label in (PASS, FAIL)
    if ending[0].startswith("\n"):
        # Below a heading, a question or a colon, the word answers only that.
        above = text[: ending.start()].rstrip().rpartition("\n")[2].strip()
        if not is_marked or above.startswith("#") or above.rstrip("*").endswith((":", "?")):
            return None
    return Closing(word, is_marked)


def _marked(prose: Prose) -> Iterator[tuple[str, Rule, int]]:
    """Each text that the reply marks as its verdict, with how and where."""
    text = prose.lower
    for at in prose.places(("verdict", "judg", "decision", "grade")):
        if (field := _AFTER_VERDICT.match(text, at)) and prose.is_own(field):
            yield REASON_BEGINS.split(field[1])[0], "after-verdict", field.start(1)
        field = _SET_OFF.match(text, at)
        if field and _HEADING_BEGINS.search(text, max(at - _TAIL, 0), at):
            yield field[1], "after-verdict", field.start(1)
    # Prompts show the brackets in quotes, and so judges write their own that way.
    for match in _BRACKETS.finditer(text) if "[" in text else ():
        if not is_reported(prose.written, match.start()):
            yield match[1], "brackets", match.start(1)
    for match in _TAG.finditer(text) if "<" in text else ():
        if prose.is_own(match):
            yield match[2], "tag", match.start(2)


def _last_fields(text: str, known: Container[str]) -> Iterator[str]:
    """A pass or fail after a name such as "Result", which counts only at the reply's end."""
    if (field := _ONLY_A_FIELD.fullmatch(text)) and sense(field[1]) in (PASS, FAIL):
        yield cleaned(field[1]).text
    text = text.rstrip()
    if field := _LAST_FIELD.search(text, max(len(text) - _TAIL, 0)):
        label = as_label(field[1], known)
        if label and sense(label) in (PASS, FAIL) and label not in _MERE_OPENINGS:
            yield label


def _opening(text: str, known: Container[str]) -> str | None:
    # One word may be all that is left once the thinking is gone.
    if len(text) < 30 and (sense(text) in (PASS, FAIL) or cleaned(text).text in known):
        return cleaned(text).text or None
    if not (opening := _LEADING.match(text)):
        return None
    label, meaning = cleaned(opening[1])
    # "Okay, let me look" and "1. The tone" only begin a reply.
    if meaning not in (PASS, FAIL) or label in _MERE_OPENINGS:
        return None
    value = _FIELD_VALUE.match(text, opening.end()) if ":" in opening[0] else None
    answer = cleaned(value[1]) if value else None
    if answer is None or answer.meaning == "other":
        return label
    # In "Correct: no" the opening word is the question.
    return answer.text if meaning == PASS and answer.meaning in (PASS, FAIL) else None
