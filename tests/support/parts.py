"""Which part of the download each module is in, and a device that lacks some parts."""

import builtins
import functools
from contextlib import contextmanager
from unittest.mock import patch

from tankards.app.parts import PartMissing
from tankards.site.runtime.bytecode import app_files
from tankards.site.runtime.imports import module_name
from tankards.site.runtime.parts import divided


@functools.cache
def part_by_module():
    return {
        module_name(path): name
        for name, part in divided(app_files()).items()
        for path in part.paths
        if path.endswith(".py")
    }


def modules_of(*parts):
    return sorted(name for name, part in part_by_module().items() if part in parts)


@contextmanager
def lacking(*parts):
    """Has an import statement fail as it does in a page that has not downloaded these parts."""
    original, part_of = builtins.__import__, part_by_module()

    def checked(name, _globals=None, _locals=None, names=(), level=0):
        for module in (name, *(f"{name}.{each}" for each in names or ())):
            if part_of.get(module) in parts:
                raise PartMissing(part_of[module])
        return original(name, _globals, _locals, names, level)

    with patch.object(builtins, "__import__", checked):
        yield
