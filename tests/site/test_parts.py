"""How the app's modules are divided among the parts of the download."""

from support.parts import part_by_module
from tankards.site.runtime.bytecode import app_files
from tankards.site.runtime.parts import OWNERS, divided

# None of these may be in a part that a player downloads. A top-level import would bring it along.
GM_ONLY = (
    "features.asking",
    "features.combat.fairness",
    "features.combat.map.painting",
    "features.combat.menu",
    "features.combat.preparing",
    "features.combat.running",
    "features.editor",
    "features.giving.giving",
    "features.home",
    "features.live.devices.gm",
    "features.live.views.gm",
    "features.notebook",
    "features.odds",
    "features.party",
    "model.simulation",
)


def parts_of(**sources):
    files = {f"tankards/{name.replace('__', '/')}.py": it.encode() for name, it in sources.items()}
    return {
        name: (sorted(path.removeprefix("tankards/") for path in part.paths), part.needs)
        for name, part in divided(files).items()
        if part.paths
    }


def test_a_new_feature_is_the_gms_with_what_only_it_imports():
    assert parts_of(
        shell__routes="import tankards.model.both\ndef f(): import tankards.features.new.screen",
        features__new__screen="from tankards.model import both, own",
        model__both="",
        model__own="",
    ) == {
        "app": (["model/both.py", "shell/routes.py"], ()),
        "gm": (["features/new/screen.py", "model/own.py"], ("app",)),
    }


def test_what_a_players_module_imports_at_the_top_comes_along():
    assert parts_of(
        features__live__views__fight="import tankards.features.combat.rows",
        features__combat__rows="def f(): import tankards.features.combat.menu, tankards.ui.late",
        features__combat__menu="import tankards.features.combat.rows",
        ui__late="",
    ) == {
        "table": (["features/combat/rows.py", "features/live/views/fight.py", "ui/late.py"], ()),
        "gm": (["features/combat/menu.py"], ("table",)),
    }


def test_each_owned_path_exists():
    paths = list(app_files())
    assert [it for it in OWNERS if not any(path.startswith(it) for path in paths)] == []


def test_a_player_downloads_none_of_the_gms_tools():
    for beginning in GM_ONLY:
        found = {it: part for it, part in part_by_module().items() if it[9:].startswith(beginning)}
        assert set(found.values()) == {"gm"}, found
