"""`judgewise run`."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from judgewise import api
from judgewise.base.errors import InputError
from judgewise.base.escaping import one_line, shell_line
from judgewise.base.wording import counted, listed, quoted
from judgewise.commands.options import load_choices
from judgewise.commands.output import complain, say
from judgewise.ratings.analysis import Analysis
from judgewise.read.paths import read_path
from judgewise.workspace.opening import MAIN

if TYPE_CHECKING:
    from judgewise.run.folder import Folder
    from judgewise.run.replies import ModelReply, RepliesFile
    from judgewise.run.requests import Request, Requests

_BAR = 30


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "run",
        help="send rows to a model that you name, and save its verdicts",
        description="Send each row, in your prompt, to an OpenAI-compatible chat endpoint. The key "
        "comes from OPENAI_API_KEY. Run again, it sends only what is missing or failed.",
        allow_abbrev=False,
    )
    parser.set_defaults(run=run)
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="the rows, or a workspace's folder")
    add("--prompt", metavar="FILE", help="with placeholders such as {{answer}}")
    add("--model", required=True, metavar="NAME", help="as the server names it")
    add("--base-url", required=True, metavar="URL", type=_address, help="where the rows go")
    add("--out", metavar="FILE", type=Path, help="the replies, as JSON Lines")
    add("--criterion", metavar="NAME", help="what the judge rates, where there are several")
    add("--field", metavar="COL", action="append", default=[], help="is sent (repeatable)")
    add("--fill", metavar="NAME[=COL]", action="append", default=[], help="fill only these places")
    add("--pair", nargs=2, metavar=("A", "B"), help="two fields, to be sent in both orders")
    add("--no-pair", dest="pair", action="store_const", const=False, help="send in one order")
    add("--jobs", metavar="N", type=_from_1_to(256), default=4, help="at a time (default 4)")
    add("--repeat", metavar="N", type=_from_1_to(10), default=1, help="runs of each row")
    add("--timeout", metavar="SECONDS", type=float, default=300, help="for a reply (default 300)")
    add("--dry-run", action="store_true", help="print one request and send nothing")
    reading = parser.add_argument_group("reading, as for check")
    for flag in ("--id", "--human", "--judge"):
        reading.add_argument(flag, metavar="COL", action="append", help="(repeatable)")
    reading.add_argument("--choices", metavar="FILE", help="a reading, from judgewise propose")


def run(given: argparse.Namespace) -> int:
    # Imported late, so that the other commands start no slower.
    from judgewise.prompt.draft import Settled
    from judgewise.prompt.writing import template_of
    from judgewise.run.replies import RepliesFile
    from judgewise.run.requests import make_requests, own_prompt

    if not given.timeout > 0:
        raise InputError("--timeout takes a number of seconds above 0.")
    folder = None if given.out else _folder(given)
    rows = folder.analysis if folder else _rows(given)
    chosen = given.prompt or (folder and folder.prompt())
    if isinstance(chosen, Settled):
        prompt, text = chosen, template_of(chosen.rubric).text
    else:
        text, confirmed = _prompt(str(chosen)), folder.fields if folder else ()
        prompt = own_prompt(rows, text, given.field, given.fill, given.pair, confirmed)
    requests = make_requests(rows, prompt, given.repeat)
    try:
        if folder:
            replies = folder.replies(given.model, text, requests.to_send)
        else:
            replies = RepliesFile(given.out, given.model, text, criterion=given.criterion)
        remaining = replies.remaining(requests.to_send)
        say(_plan(given, requests, len(remaining), replies.path))
        if not folder and not rows.dataset.id:
            say("With no id column, the replies fit only this file, unchanged. --id names one.\n")
        if given.dry_run:
            first = requests.to_send[0]
            lines = "\n".join(_printable(line) for line in first.message.splitlines())
            say(f"\nNothing was sent. The request for {quoted(first.id)}:\n\n{lines}\n")
            return 0
        failures = _send(given, remaining, replies) if remaining else []
        if folder:
            folder.add_version(replies.path, text, requests.quoted)
    except OSError as error:
        place = error.filename or "The file of replies"
        raise InputError(f"{place} cannot be used: {error.strerror}. Check the path.") from None
    if failures:
        complain(
            f"{counted(len(failures), 'request')} got no whole reply. The first: {failures[0]} "
            "Run the same command again to send only those. Until then they count as crashes."
        )
    labels = given.files if rows.plan.humans else ["YOUR-LABELS"]
    flags = [f"--{flag}={name}" for flag in ("id", "human") for name in vars(given)[flag] or ()]
    files = given.files if folder else [*labels, str(given.out)]
    check = shell_line(["judgewise", "check", *files, *flags])
    say(f"To compare the replies with your labels:\n  {check}\n")
    return 1 if failures else 0


def _folder(given: argparse.Namespace) -> "Folder":
    from judgewise.run.folder import Folder

    if given.files[1:] or not Path(given.files[0], MAIN).is_file():
        raise InputError(
            "Name a file for the replies with --out, or give the folder of an unzipped workspace."
        )
    unused = [
        "id",
        "human",
        "judge",
        "choices",
        *([] if given.prompt else ["field", "fill", "pair"]),
    ]
    if flags := [name for name in unused if getattr(given, name)] + ["repeat"] * (given.repeat > 1):
        raise InputError(f"--{flags[0]} does not go with a workspace's own settings. Leave it out.")
    return Folder(Path(given.files[0]), given.criterion, has_prompt=bool(given.prompt))


def _rows(given: argparse.Namespace) -> Analysis:
    if not given.prompt:
        raise InputError("--out needs --prompt. Leave both out to run a workspace's own prompt.")
    choices = load_choices(given.choices) if given.choices else {}
    options = {"id": given.id, "human": given.human, "judge": given.judge, "choices": choices}
    return api.rows_as_read(given.files, options)


def _send(given: argparse.Namespace, requests: "list[Request]", file: "RepliesFile") -> list[str]:
    """Send them all, and give the cause of each failure."""
    from judgewise.run.sending import Sending

    try:
        from judgewise.run.endpoint import Endpoint
    except ModuleNotFoundError:
        raise InputError("run needs the openai package: pip install 'judgewise[run]'") from None
    endpoint = Endpoint(given.base_url, given.model, given.timeout)
    endpoint.greet()
    file.begin()
    failures: list[str] = []
    saved = 0

    def keep(request: "Request", reply: "ModelReply") -> None:
        nonlocal saved
        file.add(request, reply)
        saved += 1
        if reply.error:
            failures.append(reply.error)
        _show_progress(saved, len(requests), len(failures))

    sending = Sending(requests, endpoint.ask, keep)
    try:
        _show_progress(0, len(requests), 0)
        sending.start(given.jobs)
        sending.wait()
    except KeyboardInterrupt:
        sending.stop()
        complain("Waiting for the replies that are on their way. Ctrl-C again gives them up.")
        sending.wait()
        complain(f"Saved {counted(saved, 'reply', 'replies')}. Run again to go on.")
        raise
    finally:
        if sys.stderr.isatty():
            print(file=sys.stderr)
    return failures


def _plan(given: argparse.Namespace, requests: "Requests", remaining: int, out: Path) -> str:
    fields = listed([*map(quoted, requests.fields)], most=len(requests.fields))
    lines = [
        f"{counted(requests.rows, 'row')}, with {fields}: {counted(remaining, 'request')} to "
        f"{quoted(given.model)} at {urlsplit(given.base_url).hostname}."
    ]
    if done := len(requests.to_send) - remaining:
        lines.append(f"Already in {out}: {counted(done, 'reply', 'replies')}.")
    if requests.quoted:
        lines.append(f"Left out: {counted(len(requests.quoted), 'row')} that the prompt quotes.")
    if requests.blank:
        lines.append(f"Left out: {counted(requests.blank, 'row')} with no text.")
    return "".join(f"{one_line(line)}\n" for line in lines)


def _show_progress(done: int, total: int, failed: int) -> None:
    if sys.stderr.isatty():
        bar = ("#" * (_BAR * done // total)).ljust(_BAR, ".")
        count = f"{done:,} of {total:,}" + f", {failed:,} failed" * bool(failed)
        print(f"\r[{bar}] {count} ", end="", file=sys.stderr, flush=True)


def _printable(line: str) -> str:
    return "".join(c if c.isprintable() or c == "\t" else ascii(c)[1:-1] for c in line)


def _prompt(path: str) -> str:
    try:
        # Git changes line ends between systems, which must not make it another prompt.
        prompt = read_path(path).decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError:
        raise InputError(f"{path} is not plain text in UTF-8. Save the prompt so.") from None
    if not prompt.strip():
        raise InputError(f"{path} is empty. Write the judge's prompt in it.")
    return prompt


def _address(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise argparse.ArgumentTypeError("give a whole address, such as http://localhost:8080/v1")
    return text


def _from_1_to(most: int) -> Callable[[str], int]:
    def whole(text: str) -> int:
        if not text.isdecimal() or not 1 <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"give a whole number from 1 to {most}")
        return int(text)

    return whole
