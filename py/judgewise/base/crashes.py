"""How scripts write that a judge gave no answer. `labels.is_crash` tests the judge's own cell."""

import re

from judgewise.base.labels import is_crash, normalise

_WHAT = r"(?:api|judge|llm|json|parse|parsing|connection|request|server|timeout)"
_CRASH_WORD = re.compile(
    rf"\W?(?:{_WHAT}[ _-]?)?(?:err|error|errored|exception|time[ _-]?out|timed[ _-]out)\W?"
    r"|rate[ _-]?limit(?:ed|[ _]?error)?|(?:parse|parsing)[ _]fail(?:ed|ure)|failed[ _]to[ _]parse"
    r"|unparse?able"
)
_CRASH_REASON = re.compile(
    rf"\W{{0,3}}(?:(?:{_WHAT}|grader|grading|eval|evaluation)(?:[ _-]call)?[ _-]?"
    r"(?:error|exception|failed|failure|timed out)\s*(?:[:(\]]|\.?$)"
    r"|(?:failed|unable) to parse|could not parse|request timed out|error code: \d)",
    re.I,
)
_WENT_WELL = frozenset(
    {"ok", "success", "succeeded", "successful", "completed", "complete", "done", "finished"}
    | {"scored", "judged", "graded", "evaluated", "parsed", "valid", "cached", "200"}
)
_WENT_WRONG = re.compile(
    r"err|fail|time|exception|crash|fallback|invalid|limit|^no[ _-]|^[45]\d\d$"
)


def is_crash_word(label: str) -> bool:
    """Whether a cleaned label is a bare word such as "timeout"."""
    return _CRASH_WORD.fullmatch(label) is not None


def opens_as_crash(reason: str) -> bool:
    """Whether a reason begins as an error message, and does not just mention one."""
    return is_crash(reason) or _CRASH_REASON.match(reason) is not None


def says_yes(cell: str) -> bool:
    return normalise(cell).meaning == "pass"


def says_no(cell: str) -> bool:
    return normalise(cell).meaning == "fail"


def holds_a_message(cell: str) -> bool:
    return normalise(cell[:100]).meaning in ("other", "pass")


def is_good_status(label: str) -> bool:
    return label in _WENT_WELL


def is_bad_status(cell: str) -> bool:
    label = normalise(cell[:100]).text
    return _WENT_WRONG.search(label) is not None and not is_good_status(label)


# By the name that a Recipe gives it, how a column beside a judge's says that it crashed.
SIGNS = {
    "yes": says_yes,
    "no": says_no,
    "message": holds_a_message,
    "status": is_bad_status,
    "opening": opens_as_crash,
}
