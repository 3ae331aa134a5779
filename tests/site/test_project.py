import json
import subprocess
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tankards.site.runtime.bytecode import app_files, imported_names
from tankards.site.runtime.libraries import distributions, library_files

ROOT = Path(__file__).parents[2]


def packages_imported_by(folder):
    files = {path: text for path, text in app_files().items() if path.startswith(folder)}
    names = {name for name in imported_names(files) if "." not in name}
    return names - sys.stdlib_module_names - {"tankards"}


def test_mechanics_needs_the_standard_library_alone():
    assert packages_imported_by("tankards/mechanics/") == set()


def test_every_library_that_the_app_imports_is_sent_to_the_browser():
    sent = {path.partition("/")[0].removesuffix(".py") for path in library_files()}
    assert packages_imported_by("tankards/") - sent - {"js", "pyodide", "pyscript"} == set()


def test_the_libraries_are_pinned_and_so_are_theirs():
    pins = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    assert [pin.partition("==")[2] for pin in pins] == [each.version for each in distributions()]
    needed = {
        metadata.distribution(requirement.name).name
        for library in distributions()
        for requirement in map(Requirement, library.requires or [])
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""})
    }
    assert needed - {library.name for library in distributions()} == set()


def test_the_lock_file_has_a_checksum_for_each_package_and_names_no_mirror():
    packages = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    del packages[""]
    for package in packages.values():
        assert package["integrity"].startswith("sha512-")
        registry = "https://registry.npmjs.org/"
        assert package.get("resolved", registry).startswith(registry)


@pytest.mark.parametrize(
    ("python", "message"),
    [
        ("python-that-is-missing", "Python 3.11 or newer is needed"),
        (sys.executable, "Node.js 20 or newer is needed"),
    ],
)
def test_make_names_a_missing_prerequisite_in_one_line(tmp_path, python, message):
    done = subprocess.run(
        ["/bin/sh", ROOT / "scripts/prerequisites.sh", python],
        env={"PATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert [line.partition(":")[0] for line in done.stderr.splitlines()] == [message]
