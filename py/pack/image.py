"""The page's Python: a memory snapshot, and the files that it may still import."""

import json
from pathlib import Path

from pack.archives import Files, flattened, unzipped, zipped
from pack.project import JS, PACK, PYODIDE, cached, digest, run, scratch
from pack.stdlib import Imports, needed_modules
from pack.wheels import bundled_wheels

_STDLIB = "/lib/python314.zip"
_SITE = "/lib/python3.14/site-packages"
_RUNNER = JS / "engine/build/pyodide.js"
_COMPILER = (PYODIDE / "package.json", _RUNNER, PACK / "compile.py")

# All that decides the image, besides the wheel.
RECIPE = (
    *_COMPILER,
    *(PACK / name for name in ("image.py", "stdlib.py", "warm.py", "requirements-page.txt")),
    JS / "engine/files.js",
    JS / "engine/snapshot.js",
)


def python_image(wheel: bytes) -> Files:
    """The assets "memory" and "files"."""
    stdlib = _stdlib()
    package, package_imports = _opened(_compiled("package", zipped(page_files(wheel)), stdlib))
    installed = {f"{_SITE}/{path}": content for path, content in package.items()}
    memory, loaded = _snapshot(stdlib, installed)

    library, library_imports = _opened(stdlib)
    users = {**package_imports, **_wheel_files()[1]}
    needed = needed_modules(
        library_imports, users, [*package_imports, "openpyxl", "charset_normalizer"]
    )
    # What the snapshot holds is never imported again.
    needed -= loaded
    kept = {path: content for path, content in library.items() if _module(path) in needed}
    files = {f"{_SITE}/{path}": package[path] for path in package if _module(path) not in loaded}
    return {"memory": memory, "files": flattened({_STDLIB: zipped(kept), **files})}


def wheels_image() -> bytes:
    """The asset "wheels"."""
    return flattened(_wheel_files()[0])


def _stdlib() -> Path:
    return _compiled("stdlib", (PYODIDE / "python_stdlib.zip").read_bytes())


def page_files(wheel: bytes) -> Files:
    """The package without its command, whose imports the page has no use for."""
    command = ("judgewise/cli.py", "judgewise/commands/", "judgewise/run/", "judgewise/__main__.py")
    return {
        path: content
        for path, content in unzipped(wheel).items()
        if path.startswith("judgewise/") and not path.startswith(command)
    }


def _wheel_files() -> tuple[Files, Imports]:
    """The modules of the bundled wheels, compiled, and in the places that pip would give them."""
    files: Files = {}
    imports: Imports = {}
    for name, wheel in bundled_wheels().items():
        compiled, wheel_imports = _opened(_compiled(name.partition("-")[0], wheel, _stdlib()))
        imports = {**imports, **wheel_imports}
        files |= {f"{_SITE}/{path}": compiled[path] for path in compiled if path.endswith(".pyc")}
    return files, imports


def _compiled(name: str, sources: bytes, *stdlib: Path) -> Path:
    def compile_sources() -> bytes:
        with scratch() as folder:
            (folder / "sources").write_bytes(sources)
            run("node", _RUNNER, "compile", folder / "sources", folder / "compiled", *stdlib)
            return (folder / "compiled").read_bytes()

    return cached(f"compiled-{name}", digest(sources, *_COMPILER), compile_sources)


def _opened(compiled: Path) -> tuple[Files, Imports]:
    files = unzipped(compiled.read_bytes())
    imports: Imports = json.loads(files.pop("imports.json"))
    return files, imports


def _snapshot(stdlib: Path, installed: Files) -> tuple[bytes, set[str]]:
    with scratch() as folder:
        (folder / "files").write_bytes(flattened(installed))
        said = run("node", _RUNNER, "snapshot", stdlib, folder / "files", folder / "memory")
        return (folder / "memory").read_bytes(), set(json.loads(said.splitlines()[-1]))


def _module(path: str) -> str:
    return path.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
