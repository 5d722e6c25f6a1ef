"""Data moves one way: bytes, Table, Plan, Ratings, counts, Report, view."""

import ast
import sys

import pytest

from shared_files import ROOT

PACKAGE = ROOT / "py/judgewise"
STAGES = ["recipe", "read", "shape", "columns", "ratings", "session"]
CHECKER = {*STAGES, "agreement", "report", "labelling"}
MAY_IMPORT = {
    "base": set(),
    "agreement": set(),
    **{stage: {*STAGES[:at]} for at, stage in enumerate(STAGES)},
    "shape": {*STAGES[:2], "propose"},
    "columns": {*STAGES[:3], "propose"},
    "ratings": {*STAGES[:4], "agreement"},
    "report": {*STAGES[:5], "agreement"},
    "labelling": {*STAGES[:5], "propose", "agreement", "report"},
    "scoring": {"recipe", "read", "propose", "report"},
    "propose": {*STAGES[:4]},
    "api": CHECKER,
    "prompt": CHECKER,
    "calls": {*CHECKER, "prompt", "scoring"},
    "commands": {*CHECKER, "api", "scoring"},
    "page": {"calls"},
    "cli": {"commands"},
    "__init__": {"api", "report"},
    "__main__": {"cli"},
}
LIBRARIES = {
    "read": {"openpyxl", "backports", "compression", "pyarrow"},
    "propose": {"charset_normalizer"},
}
PARTS = sorted({path.relative_to(PACKAGE).parts[0] for path in PACKAGE.rglob("*.py")})


def imported(part):
    """Every module that a part names, inside functions too."""
    for path in [PACKAGE / part] if part.endswith(".py") else (PACKAGE / part).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name.split(".") for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{path.name} has a relative import"
                yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("part", PARTS)
def test_a_part_imports_only_what_comes_before_it(part):
    name, modules = part.removesuffix(".py"), list(imported(part))
    own = {module[1] for module in modules if module[0] == "judgewise"}
    assert own - {"base", name} - MAY_IMPORT[name] == set()
    outside = {module[0] for module in modules} - sys.stdlib_module_names - {"judgewise"}
    assert outside <= LIBRARIES.get(name, set())
