import pytest

from tankards.site.build.assets import Assets
from tankards.site.errors import SiteError


def names(app):
    assets = Assets()
    assets.add("app.zip", app)
    assets.add_folder("runtime", {"python.wasm": b"python"})
    assets.offer("config.toml", '"./app.zip"')
    assets.offer("loader.js", '"./runtime/python.wasm"')
    assets.link('"./config.toml" "./loader.js"')
    return set(assets.files)


def test_a_change_renames_the_file_and_those_that_name_it_and_no_others():
    renamed = names(b"new") - names(b"old")
    assert sorted(name.partition("-")[0] for name in renamed) == ["app", "config"]


def test_a_text_that_nothing_refers_to_is_not_published():
    assets = Assets()
    assets.offer("unused.js", "")
    assert assets.files == {}


def test_a_reference_to_no_file_stops_the_build():
    with pytest.raises(SiteError, match=r'"\./typo\.js" is not a file of the site'):
        Assets().link('import "./typo.js"')
