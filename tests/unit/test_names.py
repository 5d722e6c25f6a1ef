"""One name stands for one type, so that a search for it finds one thing."""

import ast
from collections import defaultdict

from shared_files import ROOT


def type_names(module):
    for node in module.body:
        match node:
            case ast.ClassDef(name=name):
                yield name
            case ast.Assign(value=ast.Call(func=ast.Name("TypeVar"))):
                pass
            case ast.Assign(targets=[ast.Name(name)]) | ast.AnnAssign(target=ast.Name(name)):
                if name[0].isupper() and not name.isupper():
                    yield name


def test_no_class_or_type_alias_is_defined_twice():
    homes = defaultdict(list)
    for path in (ROOT / "py/judgewise").rglob("*.py"):
        for name in type_names(ast.parse(path.read_bytes())):
            if not name.startswith("_"):
                homes[name].append(path.relative_to(ROOT).as_posix())
    assert len(homes["Report"]) == len(homes["Job"]) == 1
    assert {name: paths for name, paths in homes.items() if paths[1:]} == {}
