"""Every dataclass of a Report, whose fields are the keys of the JSON."""

import dataclasses
import importlib
import pkgutil

from judgewise.results import schema

SCHEMA = {
    part
    for module in pkgutil.iter_modules(schema.__path__, f"{schema.__name__}.")
    for part in vars(importlib.import_module(module.name)).values()
    if dataclasses.is_dataclass(part)
}
