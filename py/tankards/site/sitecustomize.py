"""Goes into the browser's standard library, where Python imports it first of all.

It spares a start that has no snapshot some work, and changes no result.
"""

import gc
import marshal
import sys
import zipimport
from typing import Any

APP, LIBRARIES = "/app.zip", "/libraries.zip"
DATACLASS_CODE = "dataclasses.marshal"


def add_app() -> None:
    """Called once the zips are in place; a restored snapshot has had this done already."""
    if APP in sys.path:
        return
    sys.path[:0] = [APP, LIBRARIES]
    _reuse_dataclass_code(marshal.loads(zipimport.zipimporter(APP).get_data(DATACLASS_CODE)))


def _reuse_dataclass_code(compiled: dict[str, bytes]) -> None:
    """`dataclass` writes each class's methods as text. The build has compiled those texts."""
    import dataclasses

    def run(text: str, *scopes: Any) -> None:
        exec(marshal.loads(compiled[text]) if text in compiled else text, *scopes)

    vars(dataclasses)["exec"] = run


def _filename(importer: Any, name: str) -> str:
    """The original inflates and loads a whole module to learn this, and then does so again."""
    ending = "/__init__.pyc" if importer.is_package(name) else ".pyc"
    return f"{importer.archive}/{importer.prefix}{name.rpartition('.')[2]}{ending}"


if __name__ == "sitecustomize":
    zipimport.zipimporter.get_filename = _filename  # type: ignore[assignment, method-assign]
    # A start makes next to no garbage. `browser/main.py` turns collection back on.
    gc.disable()
