"""A check of made-up rows that warms up the engine. Its answer is not shown.

At build time it fills Python's caches before the snapshot. In an idle worker it has the browser
compile and optimise the WebAssembly that the user's first check will run.
"""

from judgewise.base.jobs import Job
from judgewise.present.answer import answer_of
from judgewise.present.redact import Quoting
from judgewise.results.check import check_result
from judgewise.session import Session
from judgewise.shape.dataset import Source

__all__ = ["check"]

_ROWS = ('pass,fail,"A note, quoted"', "fail,fail,Café", "pass,pass,A plain note on the result")


def check(rows: int) -> Job[None]:
    lines = (f"{number},{_ROWS[number % len(_ROWS)]}" for number in range(rows))
    source = Source("", "\n".join(["id,human,judge,note", *lines]).encode())
    analysis = yield from Session().analysis([source], {}, {})
    answer_of((yield from check_result(analysis)), Quoting(analysis, row_text=True))
