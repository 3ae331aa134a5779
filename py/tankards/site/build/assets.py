"""Gives files names that carry a hash of their content, so old and new never mix in a cache."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from tankards.site.cache import digest
from tankards.site.errors import SiteError

REFERENCE = re.compile(r'"\./([\w./-]+)"')


class Assets:
    """The site's files, by hashed name.

    Our sources refer to a file as `"./plain-name"`; `link` puts the hashed name there.
    """

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self._names: dict[str, str] = {}
        self._texts: dict[str, str] = {}

    def add(self, name: str, content: bytes) -> None:
        """Adds a file under its name with a hash of its content put in."""
        path = PurePosixPath(name)
        self._names[name] = f"{path.stem}-{digest({name: content})}{path.suffix}"
        self.files[self._names[name]] = content

    def add_folder(self, name: str, files: Mapping[str, bytes]) -> None:
        """Adds files that refer to each other by name, so only their folder gets a hash."""
        folder = f"{name}-{digest(files)}/"
        self._names[f"{name}/"] = folder
        for inner, content in files.items():
            self._names[f"{name}/{inner}"] = folder + inner
            self.files[folder + inner] = content

    def offer(self, name: str, text: str) -> None:
        """Registers a text that may refer to other files. It is added only if it is used."""
        self._texts[name] = text

    def hashed(self, name: str) -> str:
        """The name that a file has on the site. An offered text is linked and added first."""
        if name in self._texts:
            self.add(name, self.link(self._texts.pop(name)).encode())
        if name not in self._names:
            raise SiteError(f'"./{name}" is not a file of the site, or is part of an import cycle.')
        return self._names[name]

    def link(self, text: str) -> str:
        """The text with the hashed name in place of each `"./plain-name"`."""
        return REFERENCE.sub(lambda found: f'"./{self.hashed(found[1])}"', text)
