"""The commands of build.py."""

import argparse
import functools
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NoReturn

from pack.checks import environment, run_checks
from pack.project import PYTHON, ROOT, VENV, BuildError, scratch
from pack.tools import find_browser, install_engines, set_up


def main() -> int:
    options = _parser().parse_args()
    try:
        set_up(for_tests=options.command in ("test", "bench", "protocol"))
        if Path(sys.prefix).resolve() != VENV.resolve():
            _start_again_in_venv()
        match options.command:
            case "serve":
                return _serve(_build(options.out).parent, options.port)
            case "test":
                return _test(engines=options.engines)
            case "bench":
                return _with_page("-m", "bench", *options.names)
            case "protocol":
                return _python("-m", "pack.protocol", *options.modules)
        _build(options.out)
    except BuildError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _start_again_in_venv() -> NoReturn:
    command = [str(PYTHON), str(ROOT / "build.py"), *sys.argv[1:]]
    if sys.platform == "win32":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python3 build.py", description="With no command, builds the page and the wheel."
    )
    parser.add_argument("--out", type=Path, default=ROOT / "dist", metavar="DIR", help="not dist/")
    commands = parser.add_subparsers(dest="command")
    serve = commands.add_parser("serve", help="build, and serve on localhost")
    serve.add_argument("--port", type=int, default=8000)
    for building in (serve, commands.add_parser("build", help="build the page and the wheel")):
        building.add_argument("--out", type=Path, default=argparse.SUPPRESS, metavar="DIR")
    test = commands.add_parser("test", help="linters, type checkers, unit and browser tests")
    test.add_argument("--engines", action="store_true", help="also test in Firefox and WebKit")
    bench = commands.add_parser("bench", help="the benchmarks")
    bench.add_argument("names", nargs="*", help="modules of tests/bench; all if none is named")
    protocol = commands.add_parser("protocol", help="write the page's types for the Python calls")
    protocol.add_argument("modules", nargs="*", help="modules of judgewise.calls; all if none")
    return parser


def _build(out: Path) -> Path:
    # Imported late, since it needs what set_up installs.
    from pack.page import build

    page = build(out)
    print(f"Built {page} ({page.stat().st_size / 1e6:.1f} MB) and the wheel beside it.", flush=True)
    return page


def _serve(folder: Path, port: int) -> int:
    handler = functools.partial(SimpleHTTPRequestHandler, directory=folder)
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), handler)
    except (OSError, OverflowError) as error:
        raise BuildError(f"Cannot use port {port}: {error}. Choose another with --port.") from error
    with server:
        print(f"Serving at http://localhost:{server.server_port}/ until Ctrl-C.", flush=True)
        server.serve_forever()
    return 0


def _test(*, engines: bool) -> int:
    if engines:
        install_engines()
    with scratch() as folder, ThreadPoolExecutor() as pool:
        # The page is built while the checks that need none are running.
        failed = run_checks(pool.submit(_page, folder).result, engines=engines)
    print(f"Failed: {', '.join(failed)}." if failed else "All checks passed.")
    return 1 if failed else 0


def _with_page(*arguments: str) -> int:
    find_browser()
    with scratch() as folder:
        return _python(*arguments, JUDGEWISE_PAGE=_page(folder))


def _page(folder: Path) -> str:
    return os.environ.get("JUDGEWISE_PAGE") or str(_build(folder))


def _python(*arguments: str, **settings: str) -> int:
    return subprocess.call([PYTHON, *arguments], cwd=ROOT, env=environment(**settings))
