"""Which modules of the standard library the page needs."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

# For each module, the names that it imports and whether it does so only at times.
Imports: TypeAlias = Mapping[str, Sequence[tuple[str, bool]]]

# Imported from C or by name, where no import statement shows it.
_UNSEEN = (
    "_strptime",
    "_pylong",
    "_sysconfigdata__emscripten_wasm32-emscripten",
    "pyodide.webloop",
)

# Debuggers, consoles, processes, networks, installers and self-tests. Other modules import these on
# paths that the page never takes. One that the package itself imports is kept all the same.
_UNREACHED = (
    *("_pydatetime", "_pyrepl", "argparse", "doctest", "getopt", "optparse", "pdb", "pydoc"),
    *("py_compile", "rlcompleter", "tracemalloc", "unittest", "ctypes", "plistlib"),
    *("asyncio", "concurrent", "multiprocessing", "http", "ssl", "urllib.request", "webbrowser"),
    *("xmlrpc", "pyodide._nodesock_transport"),
    *("email", "importlib.metadata", "pickle", "statistics", "tarfile"),
)


def needed_modules(library: Imports, users: Imports, wanted: Iterable[str]) -> set[str]:
    """The modules of `library` that `wanted` reaches, directly or through `users`."""
    known = {**library, **users}
    codecs = [name for name in library if name.startswith("encodings.")]
    waiting = [*wanted, *_UNSEEN, *codecs]
    unreached = tuple(f"{name}." for name in _UNREACHED)
    reached: set[str] = set()
    while waiting:
        name = waiting.pop()
        if not name or name in reached:
            continue
        reached.add(name)
        waiting.append(name.rpartition(".")[0])
        own = name.startswith("judgewise")
        for imported, lazy in known.get(name, ()):
            if own or not lazy or not f"{imported}.".startswith(unreached):
                waiting.append(imported)
    return reached & library.keys()
