"""The licence notices of everything inside the page."""

import json

from pack.archives import unzipped
from pack.project import JS, NODE_MODULES, PACK, ROOT, version
from pack.wheels import bundled_wheels

_IN_A_PACKET = ("idb-keyval", "@preact/signals", "@preact/signals-core", "marked", "preact")


def notices() -> str:
    """The notices that the page carries."""
    sections = _own_and_npm()
    for wheel in bundled_wheels().values():
        for entry, text in unzipped(wheel).items():
            if "/LICEN" in entry and not entry.endswith(".APACHE"):
                sections.append((entry, text))
    # Pyodide's npm package has no licence files, for itself or for what is compiled into it.
    for path in sorted((PACK / "licences").glob("*.txt")):
        title, _, text = path.read_bytes().partition(b"\n")
        sections.append((title.decode(), text))
    return _joined(sections)


def packet_notices() -> str:
    """The notices that a labelling packet carries."""
    return _joined(_own_and_npm(only=_IN_A_PACKET))


def _own_and_npm(only: tuple[str, ...] = ()) -> list[tuple[str, bytes]]:
    sections = [(f"Judgewise {version()}", (ROOT / "LICENSE").read_bytes())]
    packages = json.loads((JS / "package.json").read_bytes())["dependencies"]
    for name in only or packages:
        for path in sorted((NODE_MODULES / name).glob("LICEN[CS]E*")):
            sections.append((f"{name} {packages[name]}", path.read_bytes()))
    return sections


def _joined(sections: list[tuple[str, bytes]]) -> str:
    return "\n\n\n".join(
        f"{title}\n{'=' * len(title)}\n\n{text.decode().strip()}" for title, text in sections
    )
