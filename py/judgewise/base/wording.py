"""Small parts of sentences, shared by errors, notes and reports."""

from collections.abc import Sequence

from judgewise.base.labels import FAIL, PASS

LOST_ZEROS = (
    "Some ids differ only in leading zeros, which a spreadsheet drops. "
    "Write them alike in both files."
)


def quoted(text: str, *, most: int = 60) -> str:
    """A user's text, on one line and cut short."""
    line = " ".join(text[: 4 * most].split())
    return f"“{line if len(line) <= most else line[: most - 1] + '…'}”"


def named(name: str) -> str:
    """A system's name. Long ones often differ only at the end, which is therefore kept."""
    line = " ".join(name.split())
    return f"“{line if len(line) <= 120 else f'{line[:60]}…{line[-59:]}'}”"


def listed(items: Sequence[str], *, most: int = 8, total: int = 0, last: str = "and") -> str:
    """The items as a list in words. `total` is their number, if `items` has only the first.

    >>> listed(["a", "b", "c"], most=2)
    'a, b and 1 more'
    """
    shown = list(items[:most])
    if hidden := max(total, len(items)) - len(shown):
        shown.append(f"{hidden:,} more")
    return f"{', '.join(shown[:-1])} {last} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def first_few(names: Sequence[str], total: int = 0) -> str:
    return listed(names, most=3, total=total)


def counted(number: int, noun: str, plural: str = "") -> str:
    """
    >>> counted(1200, "row")
    '1,200 rows'
    """
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def labels_set_aside(count: int) -> str:
    return (
        f"{counted(count, 'label is', 'labels are')} set aside, for rows that are gone or whose "
        "text has changed. A label is kept, and counts again when its row is back."
    )


def label_words(label: str) -> str:
    return {PASS: "worked", FAIL: "didn't work"}.get(
        label, label.upper() if len(label) == 1 else label
    )
