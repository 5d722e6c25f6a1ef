"""Runs inside Pyodide at build time: only the page's own Python can write its bytecode."""

import ast
import importlib.util
import io
import json
import marshal
import zipfile
from collections.abc import Iterator

# Marks a .pyc as one that is never checked against a source file.
_UNCHECKED = importlib.util.MAGIC_NUMBER + b"\x01\0\0\0" + bytes(8)


def compile_archive(sources: bytes) -> bytes:
    """A zip with bytecode in place of each source, and what each imports in imports.json."""
    compiled = io.BytesIO()
    imports = {}
    with zipfile.ZipFile(io.BytesIO(sources)) as given, zipfile.ZipFile(compiled, "w") as made:
        for path in given.namelist():
            content = given.read(path)
            if path.endswith(".py"):
                tree = ast.parse(content, path)
                package = path.rpartition("/")[0].replace("/", ".")
                module = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
                imports[module] = sorted(set(_imports(tree, package, lazy=False)))
                if module.startswith("judgewise"):
                    _drop_signatures(tree)
                # Pyodide's own modules read their docstrings. No other needs them.
                level = 0 if module.startswith(("pyodide", "_pyodide")) else 2
                code = compile(tree, path, "exec", dont_inherit=True, optimize=level)
                path, content = f"{path}c", _UNCHECKED + marshal.dumps(code)
            made.writestr(zipfile.ZipInfo(path), content)
        made.writestr(zipfile.ZipInfo("imports.json"), json.dumps(imports))
    return compiled.getvalue()


def _drop_signatures(tree: ast.Module) -> None:
    """Each function's annotations would be a second function, which nothing calls."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None


def _imports(node: ast.AST, package: str, *, lazy: bool) -> Iterator[tuple[str, bool]]:
    """Each name that may be a module, and whether only some runs import it."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, lazy) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        parent = package.rsplit(".", node.level - 1)[0] if node.level else ""
        base = ".".join(filter(None, [parent, node.module]))
        yield from ((f"{base}.{alias.name}", lazy) for alias in node.names)
    elif not (isinstance(node, ast.If) and _never_runs(node)):
        lazy = lazy or not isinstance(node, ast.Module | ast.Try | ast.ClassDef)
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr):
                yield from _imports(child, package, lazy=lazy)


def _never_runs(branch: ast.If) -> bool:
    test = ast.unparse(branch.test)
    return not branch.orelse and test in ("__name__ == '__main__'", "TYPE_CHECKING")
