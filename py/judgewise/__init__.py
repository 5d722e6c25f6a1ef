"""Tells you whether an AI judge can be trusted, and helps you fix it."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["InputError", "Report", "check", "compare"]

_HOMES = {"InputError": "base.errors", "Report": "present.report", "check": "api", "compare": "api"}

if TYPE_CHECKING:
    from judgewise.api import check, compare
    from judgewise.base.errors import InputError
    from judgewise.present.report import Report
else:
    # Imported on first use, so that the page and each command load only what they need.
    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
