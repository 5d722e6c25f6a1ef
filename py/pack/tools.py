"""Installs the pinned tools, and finds a browser to test in."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pack.project import (
    CACHE,
    JS,
    NODE_MODULES,
    PACK,
    PYTHON,
    ROOT,
    VENV,
    BuildError,
    digest,
    locked,
    run,
)

PIP = (PYTHON, "-m", "pip", "--quiet", "--disable-pip-version-check")
BROWSER_SETTING = "JUDGEWISE_BROWSER"
_BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_HEADLESS_SHELL = "chromium-headless-shell"
_ENGINE_PACKAGES = {
    "firefox-esr": ("firefox-esr", "firefox"),
    "webkit2gtk-driver": ("WebKitWebDriver",),
    "xvfb": ("Xvfb",),
}
_GECKO = CACHE / "geckodriver"
_GECKO_PIN = "geckodriver=0.37.1"


def set_up(*, for_tests: bool = False) -> None:
    npm = shutil.which("npm")
    if not npm or not shutil.which("node"):
        raise BuildError(
            "Building needs Node, with npm. Install Node 24 (20 and later also work) and try again."
        )
    with locked("set-up"), ThreadPoolExecutor() as pool:
        packages = pool.submit(
            _once,
            NODE_MODULES / ".installed",
            JS / "package-lock.json",
            lambda: run(npm, "ci", "--include=dev", cwd=JS),
        )
        if not PYTHON.exists():
            _make_venv()
        _install_python_tools(PACK / "requirements.txt")
        if for_tests:
            _install_python_tools(PACK / "requirements-test.txt")
        packages.result()


def node_tool(name: str) -> str:
    path = shutil.which(name, path=NODE_MODULES / ".bin")
    if not path:
        raise BuildError(f"{name} is missing. Delete js/node_modules and try again.")
    return path


def find_browser() -> str | None:
    """The path of a Chromium, installed if need be. None stands for Playwright's own."""
    if chosen := os.environ.get(BROWSER_SETTING):
        if path := shutil.which(chosen):
            return path
        raise BuildError(f"{BROWSER_SETTING} names {chosen}, which is not a program.")
    with locked("browser"):
        if path := next(filter(None, map(shutil.which, _BROWSER_NAMES)), None):
            return path
        if _is_root_on_debian():
            _install_debian_packages("chromium")
            return shutil.which("chromium")
        if subprocess.run([PYTHON, "-m", "playwright", "install", "chromium"]).returncode:
            raise BuildError(
                "The tests need Chromium, and Playwright could not download it. Put Chromium or "
                f"Chrome on the PATH, or set {BROWSER_SETTING} to its path."
            )
    return None


def find_quick_browser() -> str | None:
    """Chromium with no window around the page, where Debian has it. Else any Chromium."""
    if os.environ.get(BROWSER_SETTING):
        return find_browser()
    with locked("browser"):
        if not shutil.which(_HEADLESS_SHELL) and _is_root_on_debian():
            _install_debian_packages(_HEADLESS_SHELL)
    return shutil.which(_HEADLESS_SHELL) or find_browser()


def install_engines() -> None:
    """Firefox and WebKitGTK, their drivers, and a screen for WebKit to draw on."""
    with locked("browser"):
        missing = [
            package
            for package, programs in _ENGINE_PACKAGES.items()
            if not any(map(shutil.which, programs))
        ]
        if missing and not _is_root_on_debian():
            raise BuildError(f"Install these, or your system's like: {' '.join(missing)}.")
        if missing:
            _install_debian_packages(*missing)
        if not geckodriver():
            if not shutil.which("micromamba"):
                raise BuildError("Put geckodriver on the PATH, or micromamba, which can get it.")
            print("Installing geckodriver from conda-forge", flush=True)
            run("micromamba", "create", "-y", "-p", _GECKO, "-c", "conda-forge", _GECKO_PIN)


def geckodriver() -> str | None:
    return shutil.which("geckodriver") or shutil.which("geckodriver", path=_GECKO / "bin")


def _is_root_on_debian() -> bool:
    release = Path("/etc/os-release")
    return (
        sys.platform == "linux"
        and os.geteuid() == 0
        and release.exists()
        and "ID=debian" in release.read_text(encoding="utf-8").splitlines()
    )


def _install_debian_packages(*names: str) -> None:
    print(f"Installing Debian's {', '.join(names)}", flush=True)
    apt = (
        "env",
        "DEBIAN_FRONTEND=noninteractive",
        "apt-get",
        "-qq",
        "-o",
        "DPkg::Lock::Timeout=120",
    )
    run(*apt, "update")
    run(*apt, "install", "--yes", "--no-install-recommends", *names)


def _make_venv() -> None:
    try:
        run(sys.executable, "-m", "venv", VENV)
    except BuildError:
        # Half a venv would pass for a whole one next time.
        shutil.rmtree(VENV, ignore_errors=True)
        raise


def _install_python_tools(pins: Path) -> None:
    _once(VENV / f".{pins.stem}", pins, lambda: run(*PIP, "install", "--requirement", pins))


def _once(stamp: Path, pins: Path, install: Callable[[], object]) -> None:
    wanted = digest(pins)
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Installing {pins.relative_to(ROOT)}", flush=True)
        install()
        stamp.write_text(wanted)
