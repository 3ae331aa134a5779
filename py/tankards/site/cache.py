"""Caches the results of slow build steps, each under a hash of its inputs."""

import hashlib
import os
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path


def digest(files: Mapping[str, bytes]) -> str:
    """A short hash of the files' names and contents."""
    hashed = hashlib.sha256()
    for name, content in sorted(files.items()):
        hashed.update(f"{name}\0{len(content)}\0".encode())
        hashed.update(content)
    return hashed.hexdigest()[:12]


def cached(step: str, inputs: Mapping[str, bytes], make: Callable[[Path], None]) -> Path:
    """Returns the folder that `make` builds from `inputs`, reusing an earlier build's."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").resolve() / "tankards"
    folder = cache / f"{step}-{digest(inputs)}"
    if folder.is_dir():
        return folder
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache, prefix="unfinished-") as scratch:
        work = Path(scratch, step)
        for name, content in inputs.items():
            (work / name).parent.mkdir(parents=True, exist_ok=True)
            (work / name).write_bytes(content)
        make(work)
        try:
            work.rename(folder)
        except OSError:
            # A build running beside this one got there first, with the same result.
            if not folder.is_dir():
                raise
    return folder
