"""Puts the shell, the script, the styles and Python together in one HTML file."""

import base64
import hashlib
import json
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pack.archives import Files, unzipped, zipped
from pack.embedding import for_page, for_worker, pieces
from pack.image import RECIPE, python_image, wheels_image
from pack.notices import notices, packet_notices
from pack.project import JS, PACK, PYODIDE, ROOT, cached, digest, run, version, write_whole
from pack.tools import node_tool
from pack.wheels import package_wheel

_EMBEDDING = PACK / "embedding.py"
_SLOT = re.compile(r"<!-- slot: \w+ -->")
_UNBUILT = re.compile(r"<!-- unbuilt -->.*?<!-- built: (.*?) -->", re.DOTALL)
_PACKET_SHEETS = ("1-base.css", "2-controls.css", "4-label.css", "4-viewer.css")
_TARGET = "--target=chrome111,firefox115,safari16.4"


def build(out: Path) -> Path:
    """Write the page and the wheel into a folder, and return the page's path."""
    wheel = package_wheel().read_bytes()
    write_whole(out / "index.html", page_html(wheel))
    write_whole(out / f"judgewise-{version()}-py3-none-any.whl", wheel)
    return out / "index.html"


def page_html(wheel: bytes, entry: Path = JS / "main.js") -> bytes:
    assets = {name: pieces(text) for name, text in _assets(wheel).items()}
    shell = _shell()
    built = {
        "version": version(),
        "python": digest(wheel),
        "shell": shell,
        "pieces": {name: len(texts) for name, texts in assets.items()},
    }
    sheets = [PACK / "shell.css", *sorted((ROOT / "css").glob("*.css"))]
    slots = [
        *_code_slots(_script(entry, built), _styles(sheets)),
        "".join(
            f'<script type="text/plain" data-asset="{name}">{text}</script>'
            for name, texts in assets.items()
            for text in texts
        ),
    ]
    return _filled(shell, slots)


def _packet_template() -> bytes:
    """The file in which a colleague labels, without its rows. js/packet/fill.js puts those in."""
    shell = _SLOT.split((JS / "packet/shell.html").read_text(encoding="utf-8"))
    styles = _styles([ROOT / "css" / name for name in _PACKET_SHEETS])
    slots = _code_slots(_script(JS / "packet/main.jsx", {}), styles)
    return _filled(shell, [*slots, f'<script type="text/plain">{packet_notices()}</script>'])


def _code_slots(script: str, styles: str) -> list[str]:
    return [
        f'<meta http-equiv="Content-Security-Policy" content="{_policy(script, styles)}">',
        f'<style id="styles">{styles}</style>',
        f'<script id="script">{script}</script>',
    ]


def _filled(shell: list[str], slots: list[str]) -> bytes:
    return "".join(part + slot for part, slot in zip(shell, [*slots, ""], strict=True)).encode()


def _shell() -> list[str]:
    """index.html, cut at its slots. js/save-copy.js fills them again in the same order."""
    text = (ROOT / "index.html").read_text(encoding="utf-8")
    return _SLOT.split(_UNBUILT.sub(r"\1", text))


def _assets(wheel: bytes) -> Files:
    """In the order of need."""

    def image() -> bytes:
        parts = python_image(wheel)
        with ThreadPoolExecutor() as pool:
            texts = pool.map(for_worker, parts.values())
        return zipped(dict(zip(parts, texts, strict=True)))

    with ThreadPoolExecutor() as pool:
        worker = pool.submit(lambda: _once("worker", _worker(), for_page))
        wasm = pool.submit(_once, "wasm", (PYODIDE / "pyodide.asm.wasm").read_bytes(), for_worker)
        python = unzipped(cached("image", digest(wheel, _EMBEDDING, *RECIPE), image).read_bytes())
    return {
        "worker": worker.result(),
        "wasm": wasm.result(),
        "memory": python["memory"],
        "files": python["files"],
        "wheels": _once("wheel-files", wheels_image(), for_worker),
        "packet": for_page(_packet_template()),
        "notices": for_page(notices().encode()),
    }


def _once(name: str, content: bytes, embed: Callable[[bytes], bytes]) -> bytes:
    return cached(name, digest(content, _EMBEDDING), lambda: embed(content)).read_bytes()


def _esbuild(*options: str | Path, stdin: bytes = b"") -> bytes:
    common = ("--minify", _TARGET, "--legal-comments=none", "--log-level=error")
    return run(node_tool("esbuild"), *common, *options, cwd=JS, stdin=stdin)


def _worker() -> bytes:
    lock = {
        "info": json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"],
        "packages": {},
    }
    return _esbuild(
        "engine/worker.js",
        "--bundle",
        "--external:node:*",
        "--external:ws",
        # Pyodide refuses classic workers, but only they start from a blob on file://.
        "--define:globalThis.importScripts=undefined",
        "--define:import.meta.url=location.href",
        f"--define:PYODIDE_LOCK={json.dumps(lock)}",
    )


def _script(entry: Path, built: object) -> str:
    script = _esbuild(
        entry,
        "--bundle",
        "--jsx=automatic",
        "--jsx-import-source=preact",
        # With no line break in it, the script keeps its hash when line ends are converted.
        "--supported:template-literal=false",
        f"--define:BUILT={json.dumps(built)}",
    )
    # After "<!--", an HTML parser may read past the script's end tag.
    return script.decode().strip().replace("<!--", r"\x3c!--")


def _styles(sheets: list[Path]) -> str:
    joined = b"\n".join(path.read_bytes() for path in sheets)
    return _esbuild("--loader=css", stdin=joined).decode().strip()


def _policy(script: str, styles: str) -> str:
    return "; ".join(
        [
            "default-src 'none'",
            f"script-src {_hash_source(script)} 'wasm-unsafe-eval'",
            f"style-src {_hash_source(styles)}",
            "worker-src blob:",
            "img-src data:",
            "base-uri 'none'",
            "form-action 'none'",
        ]
    )


def _hash_source(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
