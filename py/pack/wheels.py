"""The package's own wheel, and the wheels that travel inside the page."""

from pathlib import Path

from pack.archives import Files, unzipped, zipped
from pack.project import PACK, PYTHON, ROOT, cached, digest, run, scratch
from pack.tools import PIP


def package_wheel() -> Path:
    sources = sorted(
        path
        for path in (ROOT / "py/judgewise").rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    )
    names = "\n".join(str(path.relative_to(ROOT)) for path in sources).encode()
    settings = (ROOT / name for name in ("pyproject.toml", "README.md", "LICENSE"))
    return cached("wheel", digest(names, *sources, *settings), _build_wheel)


def bundled_wheels() -> Files:
    pins = PACK / "requirements-page.txt"

    def download() -> bytes:
        with scratch() as folder:
            target = ("--only-binary", ":all:", "--python-version", "3.14", "--platform", "any")
            run(*PIP, "download", "--no-deps", *target, "--requirement", pins, "--dest", folder)
            return zipped({path.name: path.read_bytes() for path in folder.iterdir()})

    return unzipped(cached("wheels", digest(pins), download).read_bytes())


def _build_wheel() -> bytes:
    with scratch() as folder:
        run(PYTHON, "-m", "hatchling", "build", "-t", "wheel", "-d", folder)
        return next(folder.glob("*.whl")).read_bytes()
