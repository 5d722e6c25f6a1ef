"""A reply without the model's thinking, in which any verdict is a draft."""

import re

_THINKING = "think|thinking|thoughts?|scratch_?pad|(?:inner_)?monologue"
# These may also head a part of the reply itself.
_PARTS = "reasoning|analysis|reflection"
# As in <think>, </mm:think>, [THINK], ◁think▷ and <|end_of_thought|>.
_MARK = re.compile(
    r"[<\[◁]\|?(?i:(?:\w+:)?(?:(?P<end>/|end_(?:of_)?)|(?:begin|start)_(?:of_)?)?(?:\w+:)?"
    rf"(?:(?P<word>{_THINKING})|(?P<part>{_PARTS})))(?: \w+=[^<>\n]{{1,60}})?\|?[>\]▷]"
)
_CHANNELS = (("<|channel|>analysis", "<think>"), ("<|channel|>final<|message|>", "</think>\n"))
_MID_SENTENCE = re.compile(r"[\w,] [`\"']?\Z")
_LINE_ENDS = re.compile(r" *\r?\n")


def without_thinking(text: str) -> str:
    """What the model gave as its reply. Thinking that was cut off runs to the end."""
    if "<" not in text and "[" not in text and "◁" not in text:
        return text
    for channel, tag in _CHANNELS:
        text = text.replace(channel, tag)
    # To find a character is many times quicker than to search for one of a set.
    first = min(at for at in map(text.find, "<[◁") if at >= 0)
    marks = list(_MARK.finditer(text, first))
    last_ends = {_name(mark): mark.start() for mark in marks if mark["end"]}
    kept, start, inside = "", 0, None
    for mark in marks:
        if inside:
            if mark["end"] and _name(mark) == inside:
                start, inside = mark.end(), None
        elif mark["end"]:
            if _was_opened_in_prompt(mark):
                kept, start = "", mark.end()
        elif last_ends.get(_name(mark), -1) > mark.start():
            kept, inside = kept + text[start : mark.start()], _name(mark)
        elif _was_cut_off(mark):
            return kept + text[start : mark.start()]
    kept += text[start:]
    return text if _is_all_analysis(marks, kept) else kept


def _was_opened_in_prompt(end: re.Match[str]) -> bool:
    """Whether a lone end mark closes thinking, which some models' templates open themselves."""
    text = end.string
    return text.endswith("\n", 0, end.start()) or bool(_LINE_ENDS.match(text, end.end()))


def _is_all_analysis(marks: list[re.Match[str]], kept: str) -> bool:
    return bool(marks) and _name(marks[0]) == "analysis" and not kept.strip()


def _name(mark: re.Match[str]) -> str:
    return str(mark["word"] or mark["part"]).lower()


def _was_cut_off(opening: re.Match[str]) -> bool:
    """Whether a mark that nothing closes begins thinking, and is no heading or mere mention."""
    is_heading = opening["part"] and opening[0].startswith("[")
    at = opening.start()
    return not is_heading and not _MID_SENTENCE.search(opening.string, max(at - 3, 0), at)
