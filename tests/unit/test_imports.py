"""Data moves one way, and only the proposer and the tools' readers interpret a name."""

import ast
import sys
from functools import cache

import pytest

from shared_files import ROOT

PACKAGE = ROOT / "py/judgewise"
STAGES = ["recipe", "read", "shape", "load", "propose", "ratings", "session"]
ANSWER = ["rows", "results", "present"]
CHECKER = {*STAGES, "stats", *ANSWER, "labelling"}
MAY_IMPORT = {
    "base": set(),
    "stats": set(),
    **{stage: {*STAGES[:at]} for at, stage in enumerate(STAGES)},
    "ratings": {*STAGES[:5], "stats"},
    **{part: {*STAGES[:6], "stats", *ANSWER[:at]} for at, part in enumerate(ANSWER)},
    "labelling": {*STAGES[:6], "stats", *ANSWER},
    "migrate": CHECKER,
    "scoring": {"recipe", "read", "propose", "present"},
    "workspace": {*STAGES, "migrate"},
    "api": {*CHECKER, "migrate", "workspace"},
    "prompt": {*CHECKER, "migrate"},
    "calls": {*CHECKER, "migrate", "prompt", "scoring"},
    "run": {*CHECKER, "prompt", "workspace"},
    "commands": {*CHECKER, "api", "migrate", "prompt", "run", "scoring", "workspace"},
    "page": {"calls"},
    "cli": {"commands"},
    "__init__": {"api", "present"},
    "__main__": {"cli"},
}
LIBRARIES = {
    "read": {"openpyxl", "backports", "compression", "pyarrow"},
    "propose": {"charset_normalizer"},
    "run": {"openai"},
}
# All that knows which words mean what in a name, and who may ask it.
NAMES = (["judgewise", "propose", "names"], ["judgewise", "propose", "clues"])
INTERPRETERS = ("propose/", "read/tools/", "migrate/")
MODULES = sorted(path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*.py"))
PARTS = sorted({module.split("/")[0] for module in MODULES})


@cache
def imported(module):
    """Every module that one names, inside functions too."""
    names = []
    for node in ast.walk(ast.parse((PACKAGE / module).read_text("utf-8"))):
        if isinstance(node, ast.Import):
            names += [alias.name.split(".") for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{module} has a relative import"
            names += [[*node.module.split("."), alias.name] for alias in node.names]
    return names


@pytest.mark.parametrize("part", PARTS)
def test_a_part_imports_only_what_comes_before_it(part):
    name = part.removesuffix(".py")
    modules = [
        other
        for module in MODULES
        if module.split("/")[0] == part
        for other in imported(module)
        if other[:3] not in NAMES
    ]
    own = {module[1] for module in modules if module[0] == "judgewise"}
    assert own - {"base", name} - MAY_IMPORT[name] == set()
    outside = {module[0] for module in modules} - sys.stdlib_module_names - {"judgewise"}
    assert outside <= LIBRARIES.get(name, set())


def test_only_the_proposer_and_the_tools_readers_interpret_a_name():
    asking = {module for module in MODULES if any(other[:3] in NAMES for other in imported(module))}
    assert {module for module in asking if not module.startswith(INTERPRETERS)} == set()
    assert "propose/sides.py" in asking


def test_results_are_made_with_no_words():
    wording = (["judgewise", "base", "wording"], ["judgewise", "base", "errors"])
    results = [module for module in MODULES if module.startswith("results/")]
    assert [m for m in results if any(other[:3] in wording for other in imported(m))] == []
    assert "results/ruling.py" in results


def test_only_one_module_of_a_report_reveals_a_rows_text_or_spells_a_label():
    revealing = {
        module
        for module in MODULES
        if module.startswith(("results/", "present/"))
        if any(other[-1] in ("revealed", "label_words") for other in imported(module))
    }
    assert revealing == {"present/redact.py"}


def test_a_note_on_the_reading_is_worded_only_in_present():
    """A `Note` has its text. The calculators word their own, which are part of their results."""
    wording = {m for m in MODULES if ["judgewise", "base", "notes", "Note"] in imported(m)}
    others = {m for m in wording if not m.startswith(("present/", "scoring/"))}
    assert others == {"calls/scoring.py", "results/schema/report.py"}
    whole = {m for m in MODULES if ["judgewise", "base", "notes"] in imported(m)}
    assert whole == {"present/reading_notes.py"}
