"""The package, installed as a user would install it, away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pack.archives import unzipped
from pack.project import ROOT, version
from pack.stdlib import needed_modules
from pack.wheels import package_wheel

ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(folder):
    return shutil.copy(package_wheel(), folder / f"judgewise-{version()}-py3-none-any.whl")


def repository(folder):
    """A new one, so that work not yet committed is tested too."""
    clone = folder / "repository"
    shutil.copytree(ROOT / "py", clone / "py")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, clone)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.com")
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        run(*git, *step, cwd=clone)
    return f"git+{clone.as_uri()}"


@pytest.mark.parametrize("source", [wheel, repository])
def test_the_installed_command_checks_a_file(source, tmp_path):
    scripts = tmp_path / "venv" / Path(sys.executable).parent.name
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    pip = (sys.executable, "-m", "pip", "--python", tmp_path / "venv")
    run(*pip, "install", "--no-compile", source(tmp_path), cwd=tmp_path)
    (tmp_path / "labels.csv").write_text("human,judge\npass,pass\nfail,pass\nfail,fail\nyes,yes\n")
    for command in ([scripts / "judgewise"], [scripts / "python", "-m", "judgewise"]):
        report = json.loads(run(*command, "check", "labels.csv", "--json", cwd=tmp_path))
        assert report["judges"][0]["agreement"]["value"] == 3 / 4
        assert run(*command, "--version", cwd=tmp_path).split() == ["judgewise", version()]
    (tmp_path / "rows.csv").write_text("id,answer\na,It arrives on Thursday.\n")
    (tmp_path / "prompt.md").write_text("Is it polite? {{answer}}")
    flags = "--prompt prompt.md --model m --base-url http://127.0.0.1:9/v1 --out out.jsonl"
    command = [scripts / "judgewise", "run", "rows.csv", *flags.split()]
    done = subprocess.run(command, cwd=tmp_path, env=ENVIRONMENT, capture_output=True, text=True)
    assert (done.returncode, "judgewise[run]" in done.stderr) == (2, True)


def test_the_wheel_holds_the_package_with_its_data_and_nothing_of_the_build():
    paths = unzipped(package_wheel().read_bytes())
    assert {"judgewise/base/vocabulary.json", "judgewise/py.typed"} <= paths.keys()
    folders = {path.partition("/")[0] for path in paths}
    assert folders == {"judgewise", f"judgewise-{version()}.dist-info"}


@pytest.mark.parametrize(
    "lock",
    ["js/package-lock.json", *ROOT.glob("py/pack/requirements*")],
    ids=lambda lock: Path(lock).name,
)
def test_no_lock_file_names_a_registry(lock):
    text = (ROOT / lock).read_text("utf-8")
    assert '"resolved"' not in text
    assert "index-url" not in text


def test_the_page_keeps_what_the_package_reaches_but_no_debugger_on_the_way():
    library = {
        "csv": [("re.compile", False), ("pdb", True), ("difflib", True)],
        **{name: [] for name in ("re", "pdb", "difflib", "argparse", "sqlite3")},
    }
    package = {"judgewise.reader": [("csv", False), ("argparse", True)]}
    assert needed_modules(library, package, package) == {"csv", "re", "difflib", "argparse"}
