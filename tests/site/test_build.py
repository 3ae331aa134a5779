import io
import json
import re
import zipfile

import pytest

from support.deploys import named
from tankards.site.build.bases import released_bases
from tankards.site.build.sprite import sprite
from tankards.site.build.whole import build_site
from tankards.site.errors import SiteError
from tankards.site.node import node_modules
from tankards.site.runtime import bytecode
from tankards.site.runtime.sitecustomize import BYTECODE, INDEX
from tankards.storage.exchange.bases import read_base
from tankards.ui.widgets.icons import NAMES


@pytest.fixture(scope="module")
def site():
    return build_site()


def zipped(site, stem):
    [content] = [content for name, content in site.items() if name.startswith(f"{stem}-")]
    return zipfile.ZipFile(io.BytesIO(content)).namelist()


def test_only_files_that_need_a_fixed_address_lack_a_hash(site):
    plain = [name for name in site if not re.search(r"-[0-9a-f]{12}[./]", name)]
    assert plain == [
        "adventures/avatar.zip",
        "adventures/tankards.zip",
        "licences.txt",
        "manifest.webmanifest",
        "index.html",
        "service-worker.js",
    ]


def test_the_app_is_shipped_compiled_and_without_the_build_tool(site):
    app = zipped(site, "app")
    with zipfile.ZipFile(io.BytesIO(site[named(site, "app-*.zip")])) as archive:
        modules = [
            it for part in json.loads(archive.read(INDEX)).values() for it in part["modules"]
        ]
    assert (BYTECODE in app, "tankards.browser.main" in modules) == (True, True)
    assert [name for name in modules if name.startswith("tankards.site")] == []
    everything = app + zipped(site, "libraries") + zipped(site, "stdlib")
    assert [name for name in everything if name.endswith((".py", ".so"))] == []


def test_an_edit_to_the_app_renames_only_the_app_and_its_configuration(site, monkeypatch):
    edited = bytecode.app_files() | {"tankards/new.py": b"from typing import Final"}
    monkeypatch.setattr(bytecode, "app_files", lambda: edited)
    renamed = build_site().keys() - site.keys()
    assert sorted(name.partition("-")[0] for name in renamed) == ["app", "pyconfig"]


@pytest.mark.parametrize(
    ("path", "source", "error"),
    [
        ("tankards/broken.py", "1 / 0", "ZeroDivisionError"),
        ("tankards/browser/broken.py", "import tankards.gone", "No module named 'tankards.gone'"),
    ],
)
def test_a_module_that_cannot_be_imported_stops_the_build(monkeypatch, path, source, error):
    edited = bytecode.app_files() | {path: source.encode()}
    monkeypatch.setattr(bytecode, "app_files", lambda: edited)
    with pytest.raises(SiteError, match=error):
        build_site()


def test_the_page_has_each_icon_and_nothing_of_the_template(site):
    page = site["index.html"].decode()
    assert re.findall(r'<symbol id="icon-([\w-]+)" viewBox="0 0 24 24">', page) == list(NAMES)
    assert re.findall(r'\{\{|data-build|id="unbuilt"| style=', page) == []


def test_every_released_base_is_on_the_site_and_none_is_downloaded_in_advance(site):
    names = list(released_bases())
    assert [read_base(name, site[f"bases/{name}.json"]).name for name in names] == names
    assert f'"bases": {json.dumps(names)}'.encode() in site["index.html"]
    assert b"bases/" not in site["index.html"] + site["service-worker.js"]


def test_a_misspelt_icon_stops_the_build():
    with pytest.raises(SiteError, match='Lucide has no icon named "dyce"'):
        sprite(["dyce"], node_modules())


@pytest.mark.parametrize(
    "words",
    [
        "Jack Badelaire",
        "dagda-mor",
        "Mozilla Public License 2.0",
        "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2",
        "Apache License",
        "SIL OPEN FONT LICENSE",
        "\nlucide-static ",
        "\nmorphdom ",
        "\ncattrs ",
        "\nhtpy ",
    ],
)
def test_the_notices_cover(site, words):
    assert words in site["licences.txt"].decode()
