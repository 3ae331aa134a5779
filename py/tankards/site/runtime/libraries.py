"""The Python libraries sent to the browser: this package's own pinned dependencies."""

import tomllib
from importlib import metadata

from tankards.site.sources import source


def distributions() -> list[metadata.Distribution]:
    """The installed packages that this one depends on, without those of its extras."""
    pins = tomllib.loads(source("pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    return [metadata.distribution(pin.partition("==")[0]) for pin in pins]


def library_files() -> dict[str, bytes]:
    """The source files of those packages, by path."""
    return {
        file.as_posix(): file.read_binary()
        for distribution in distributions()
        for file in distribution.files or []
        # A library's commands are listed too, by paths that lead out of site-packages.
        if file.suffix == ".py" and ".." not in file.parts
    }
