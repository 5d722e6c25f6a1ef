"""The `judgewise` command. Exit status: 0 done, 1 a bar or claim failed, 2 unusable input."""

import argparse
import gc
import io
import sys
from collections.abc import Sequence

from judgewise.base.errors import InputError
from judgewise.commands.output import complain

_INTERRUPTED = 130


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        # Imported late, since it would add a fifth to the time of every other run.
        from importlib.metadata import PackageNotFoundError, version

        try:
            print(f"judgewise {version('judgewise')}")
        except PackageNotFoundError:
            print("judgewise, run from its source")
        parser.exit()


def command() -> int:
    """The exit status of `main`, for a process that ends with it."""
    # Neither the imports nor a big file's millions of lists make cycles, so collecting only costs
    # time. Python collects once more as it exits, but skips what is frozen.
    gc.disable()
    status = main()
    gc.freeze()
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    # Imported late, so that `command` has turned collection off.
    from judgewise.commands import check, propose, run, scoring

    parser = argparse.ArgumentParser(
        prog="judgewise", description="Find out whether an AI judge can be trusted."
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    check.add_commands(commands)
    propose.add_commands(commands)
    run.add_commands(commands)
    scoring.add_commands(commands)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    options = parser.parse_args(arguments)
    options.arguments = list(sys.argv[1:] if arguments is None else arguments)
    try:
        status: int = options.run(options)
    except InputError as error:
        complain(str(error))
        return 2
    except MemoryError:
        complain("There is not enough memory. Give counts (human, judge, count) in place of rows.")
        return 2
    except KeyboardInterrupt:
        return _INTERRUPTED
    return status
