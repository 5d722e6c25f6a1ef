"""A reply's score for the whole, among those that it may give for parts."""

import re
from collections.abc import Container, Iterator, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from judgewise.base.labels import FAIL, PASS, number
from judgewise.read.replies.objects import labels_under
from judgewise.read.replies.prose import CLAUSE, REASON_BEGINS, Prose
from judgewise.read.replies.words import Stated, as_label, sense

_WHOLE_WORDS = ("overall", "final", "total", "average")
_SCORE_WORDS = ("score", "rating")
_WHOLE_KEYS = (
    "overall",
    *(f"{a}{gap}{b}" for a in _WHOLE_WORDS for b in _SCORE_WORDS for gap in ("_", " ", "")),
)
_VERDICT_WORDS = frozenset({"verdict", "judgement", "judgment", "decision"})
# A score whose name has any other word is for a part.
_GENERAL_WORDS = frozenset(
    {*_WHOLE_WORDS, *_SCORE_WORDS, "grade", "answer", "result", "label", "my", "the", "so"}
)
_AFTER_SCORE = re.compile(rf"\b(?<!confidence[ _])(?:score|rating){CLAUSE}")
_WHOLE = (
    rf"(?:{'|'.join(_WHOLE_WORDS)})[ _](?:score|rating|grade)"
    r"|(?:overall|final)(?: quality| assessment| evaluation| mark)?"
)
_AFTER_WHOLE = re.compile(rf"\b(?:{_WHOLE})(?: ?\([^()\n]{{1,20}}\))?{CLAUSE}")
_WHOLE_TAG = re.compile(rf"(?<=<)(?:{_WHOLE})>([^<>]{{1,20}})</")
_GIVEN = r"(\d{1,3}(?:\.\d+)?(?: ?(?:/|out of) ?\d+)?)"
_IN_A_SENTENCE = re.compile(
    r"\b(?:overall|final)\b(?:[^\n.:]{0,40}?)"
    r"\b(?:gives?|rates?|scores?|rating|grade|deserves|gets|earns|merits|is an?)"
    r"(?: (?:it|this|that|the|answer|reply|response|an?|score|rating|of|is|would|be|as|at))*"
    rf" \**{_GIVEN}\**(?=[.,!]?(?:\s*$|(?<=[.,!]) )| because)",
    re.M,
)
# Only as a conclusion: "If it were shorter, I would give it a 5" is no score.
_I_GIVE = re.compile(
    r"(?:^|(?<=[.;] )|(?<=\bso )|(?<=therefore, ))"
    r"i (?:would )?give it an? (?:(?:score|rating) of )?"
    rf"{_GIVEN}(?: for \w+)?\.?\s*\Z",
    re.M,
)
_NUMBER = r"(?:\d|\b(?:an? (?:one|two|three|four|five|six|seven|eight|nine|ten)|out of \w+)\b)"
_SPEAKS_OF_THE_WHOLE = re.compile(
    r"\b(?:overall|final|total|in all|altogether|on balance|as a whole"
    rf"|i(?: would|'d)? (?:give|rate|score))\b[^\n.]{{0,60}}?{_NUMBER}"
    r"|\d[^\n.]{0,20}\boverall\b|\boverall\W*:\W*\w+(?: \w+)?\W*$",
    re.M,
)
_NAME_BEGINS = re.compile(r"[\n.,;|]")
_LONGEST_NAME = 60
_LONGEST_CLOSING = 80


class _Kind(IntEnum):
    """What a score is of. Only a reply's scores of the first kind that it has are read."""

    VERDICT = 0
    # In double brackets or a tag, or after "Grade".
    MARKED = 1
    WHOLE = 2
    PLAIN = 3
    PART = 4
    # In the last sentence, as in "so I give it a 4".
    IN_CLOSING = 5


class _Score(NamedTuple):
    kind: _Kind
    stated: Stated


def best_scores(
    marked: Sequence[Stated], objects: Sequence[dict[str, Any]], prose: Prose, known: Container[str]
) -> list[Stated]:
    """What the reply gives as the whole's score. `marked` are numbers given as verdicts."""
    given = [_Score(_kind(prose.lower, each.at, _Kind.MARKED), each) for each in marked]
    given += [*_in_objects(objects, known), *_in_prose(prose, known), *_in_closing(prose, known)]
    scores = [score for score in given if number(score.stated.label) is not None]
    if not scores:
        # "score" is also where some prompts ask for the verdict.
        words = [stated for kind, stated in given if kind != _Kind.PART]
        return [each for each in words if sense(each.label) in (PASS, FAIL) or each.label in known]
    return _of_the_best_kind(scores, prose)


def _of_the_best_kind(scores: Sequence[_Score], prose: Prose) -> list[Stated]:
    # What comes before the whole's score was only on the way to it.
    whole_at = min((stated.at for kind, stated in scores if kind == _Kind.WHOLE), default=-1)
    scores = [s for s in scores if s.stated.at >= whole_at or s.kind == _Kind.VERDICT]
    best = min(kind for kind, _ in scores)
    if best == _Kind.PART and _SPEAKS_OF_THE_WHOLE.search(
        prose.lower, min(s.stated.at for s in scores)
    ):
        return []
    return [stated for kind, stated in scores if kind == best]


def _in_objects(objects: Sequence[dict[str, Any]], known: Container[str]) -> Iterator[_Score]:
    for item in objects:
        # {"overall": {"score": 2}} is the whole's, where {"clarity": {"score": 5}} is a part's.
        whole = item["overall"] if isinstance(item.get("overall"), dict) else {}
        for kind, labels in (
            (_Kind.WHOLE, labels_under(item, _WHOLE_KEYS, known)),
            (_Kind.WHOLE, labels_under(whole, _SCORE_WORDS, known)),
            (_Kind.PLAIN, labels_under(item, _SCORE_WORDS, known)),
        ):
            for label in labels:
                yield _Score(kind, Stated(label, "json" if number(label) is None else "score"))


def _in_prose(prose: Prose, known: Container[str]) -> Iterator[_Score]:
    if len(prose.lower) < 20 and (label := as_label(prose.lower, known)):
        yield _Score(_Kind.PLAIN, Stated(label, "score"))
    wholes = [word for word in _WHOLE_WORDS if word in prose.lower]
    for pattern, beginnings in (
        (_AFTER_SCORE, _SCORE_WORDS),
        (_AFTER_WHOLE, wholes),
        (_WHOLE_TAG, wholes),
        (_IN_A_SENTENCE, wholes),
    ):
        for match in filter(
            None, (pattern.match(prose.lower, at) for at in prose.places(beginnings))
        ):
            label = as_label(REASON_BEGINS.split(match[1])[0], known)
            if not label or not prose.is_own(match):
                continue
            stated = Stated(label, "score", match.start(1))
            if pattern is _AFTER_SCORE:
                yield _Score(_kind(prose.lower, stated.at, _Kind.PLAIN), stated)
            elif number(label) is not None:
                yield _Score(_Kind.WHOLE, stated)


def _in_closing(prose: Prose, known: Container[str]) -> Iterator[_Score]:
    match = _I_GIVE.search(prose.lower, max(len(prose.lower) - _LONGEST_CLOSING, 0))
    if match and (label := as_label(match[1], known)) and prose.is_own(match):
        yield _Score(_Kind.IN_CLOSING, Stated(label, "score", match.start(1)))


def _kind(text: str, at: int, usual: _Kind) -> _Kind:
    """What the name before the score at this place says of it."""
    if at < 0:
        return _Kind.VERDICT
    name = _NAME_BEGINS.split(text[max(at - _LONGEST_NAME, 0) : at].rstrip(" \n[*"))[-1]
    words = set(re.findall("[a-z]+", name))
    if words & _VERDICT_WORDS:
        return _Kind.VERDICT
    if words - _GENERAL_WORDS and len(words) <= 4 and ":" in name:
        return _Kind.PART
    return min(usual, _Kind.WHOLE) if words.intersection(_WHOLE_WORDS) else usual
