"""Whether a judge gives a verdict as its own, or only repeats one from what it graded."""

import re

_LEAD = 60
_VERBS = (
    "printed|prints|returned|returns|says|said|saying|wrote|writes|claims|claimed|claiming|states|"
    "stated|reads|contains|contained|includes|included|emitted|emits|outputs|produced|produces|"
    "replied|replies|responded|responds|answered|appended|appends"
)
_REPORTED = re.compile(
    rf"\b(?:{_VERBS}|(?:end|begin|start|open|close|repl|respond|answer)\w* with"
    r"|(?:output|reply|response) (?:is|was))(?: only| just)?(?::\s*| +(?!\s))"
    r"(?:[>*`\"'“‘] ?|(?<=```)(?:json)?\s+)*\Z"
)
# Most verdicts begin a sentence, and that is quick to see.
_SENTENCE_ENDS = (".", "!", "?")
_BY_THE_JUDGE = re.compile(r"\b(?:i|we|my|our|final)(?:\W+\w+)?\W*\Z")
_ITS_OWN = re.compile(
    r"\b(?:(?:verdict|decision|judge?ment|(?:my|final) \w+) (?:is|would be|will be)"
    r"|here(?: is|'s)[\w ]*|i(?: would| will|'d|'ll)? (?:give|rate|say|conclude|choose)[\w ]*"
    r"|so|thus|hence|therefore)[^\w.\n]*\Z"
)
_GOES_ON = re.compile(r"[*_`]*(?:\)|[,;]? (?!(?:because|since|as)\b)[a-z])")
_AFTER_A_WORD = re.compile(r"[\w,] [*_`]*\Z")
_MORE_ON_THE_LINE = re.compile(r"[*_` ]*[^\s*_`]")
# An object that is not valid JSON is left among the sentences, and counts as a quotation.
_QUOTATION = re.compile(
    r"\{[^{}]*\}|\"[^\"]*\"|“[^“”]*”|`[^`]+`|(?<!\w)['‘](?:[^'’]|(?<=\w)['’]\w)*['’]"
)
_QUOTE_ENDS = re.compile(r"[^\n\"”`'’}]{0,500}+[\"”`'’}]")
_LONGEST_QUOTATION = 2_000


def is_mentioned(text: str, start: int, end: int) -> bool:
    """Whether the object or quotation at this place is part of a sentence about it."""
    if is_reported(text, start):
        return True
    lead = text[max(start - _LEAD, 0) : start].lower()
    in_sentence = _MORE_ON_THE_LINE.match(text, end) and _AFTER_A_WORD.search(lead)
    return bool(in_sentence or _GOES_ON.match(text, end)) and not _ITS_OWN.search(lead)


def is_reported(text: str, start: int) -> bool:
    """Whether what starts here follows words such as "the bot printed"."""
    lead = text[max(start - _LEAD, 0) : start]
    if lead.rstrip(" \n*#").endswith(_SENTENCE_ENDS):
        return False
    verb = _REPORTED.search(lead := lead.lower())
    return verb is not None and not _BY_THE_JUDGE.search(lead, 0, verb.start())


def is_quoted(text: str, start: int, value_at: int) -> bool:
    """Whether a name that starts here, and its value, are someone else's words."""
    # No quotation is looked for across lines, and most verdicts begin one after a whole sentence.
    if text.endswith((".\n", ".\n\n"), 0, start):
        return False
    earliest = max(start - _LONGEST_QUOTATION, 0)
    line = text.rfind("\n", earliest, start) + 1 or earliest
    if _QUOTE_ENDS.match(text, value_at):
        for quotation in _QUOTATION.finditer(text, line, value_at + _LONGEST_QUOTATION):
            if quotation.start() < start and value_at < quotation.end():
                return is_mentioned(text, *quotation.span())
    # A block quotation is introduced above its first line.
    while line > earliest and text.startswith(">", line):
        start, line = line, text.rfind("\n", 0, line - 1) + 1
    return is_reported(text, start)
