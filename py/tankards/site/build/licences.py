"""licences.txt: the licence of the app and of everything sent with it."""

import json
from collections.abc import Iterator
from pathlib import Path

from tankards.site.runtime.libraries import distributions
from tankards.site.sources import source

INTRODUCTION = """\
An unofficial aid for Tankards and Broadswords, by Jack Badelaire
(tankardsandbroadswords.blogspot.com), and for d20 Rethought (dagda-mor.blogspot.com).
The games belong to their authors. This licence covers the app alone.

"""
# Pyodide's npm package comes without a licence file.
PYODIDE = """\
Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source, with that of the libraries compiled into it, is at https://github.com/pyodide/pyodide
This copy cannot load compiled packages. The changes, under the same licence, are made by
site/runtime/exports.py in the source of Tankards & Tricks.

It contains Python, Copyright (c) 2001 Python Software Foundation; All Rights Reserved. Python's
licence is the text given for typing_extensions below, and https://docs.python.org/3/license.html
has the notices of the software it incorporates. This site carries part of the standard library,
compiled without docstrings.
"""


def notices(modules: Path) -> str:
    """The text of licences.txt."""
    sections = [
        ("Tankards & Tricks", INTRODUCTION + source("LICENSE").read_text("utf-8")),
        ("Pyodide and Python", PYODIDE),
        *_python_notices(),
        *_npm_notices(modules),
    ]
    return "\n\n".join(f"{title}\n{'=' * len(title)}\n\n{text}" for title, text in sections)


def _python_notices() -> Iterator[tuple[str, str]]:
    for library in distributions():
        files = [file for file in library.files or [] if file.name.startswith("LICENSE")]
        yield f"{library.name} {library.version}", "\n".join(f.read_text("utf-8") for f in files)


def _npm_notices(modules: Path) -> Iterator[tuple[str, str]]:
    """The licences of the npm packages, including those that PyScript's bundle holds."""
    for path, package in json.loads(source("package-lock.json").read_bytes())["packages"].items():
        if not path or package.get("dev"):
            continue
        name = path.rpartition("node_modules/")[2]
        texts = [file.read_text("utf-8") for file in sorted(modules.parent.glob(f"{path}/LICEN*"))]
        heading = f"Licence: {package['license']}. Source: https://www.npmjs.com/package/{name}\n"
        yield f"{name} {package['version']}", "\n".join([heading, *texts])
