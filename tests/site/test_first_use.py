"""What a start leaves to be imported later."""

import subprocess
import sys

import pytest

from support.notebook import write
from support.table import AVATAR, TANKARDS
from support.user import User
from tankards.site.sources import PACKAGE
from tankards.storage.exchange.hosted import bundle
from tankards.storage.exchange.invitation import Invitation

# In a process of its own, which has imported nothing. The page's modules get a stand-in for it.
START = """
import sys
from unittest.mock import MagicMock
sys.modules |= dict.fromkeys(("pyscript", "pyscript.ffi", "pyodide.ffi"), MagicMock())
from tankards.browser import main, session

hosted, saves, routes = eval(sys.stdin.read())
backend = main.MemoryBackend()
backend.texts = saves
app = main.App(main.Store(backend), main.unbundle(hosted))
app.brokers = session.Brokers(("wss://broker.example",), None)
for route in routes:
    session.arrive(app, session.Route.parse(route))
    session.rendering.render(app)
print(*(name.replace(".", "/") + "/" for name in sys.modules))
"""
LIVE_TABLE = (
    "tankards/live/messages",
    "tankards/live/transport",
    "tankards/features/live/devices/",
    "tankards/features/live/views/",
    "tankards/features/linking/devices/",
    "tankards/browser/live",
)
NOTEBOOK = ("tankards/features/notebook/views/", "markdown_it/")
FOR_LATER = (
    "tankards/storage/deltas",
    "tankards/storage/exchange/campaign_file",
    "tankards/storage/exchange/exports",
    "tankards/storage/exchange/links",
    "tankards/storage/from_format_1",
    "tankards/model/authoring/paths",
    "tankards/model/authoring/removal",
    "tankards/model/authoring/templates",
    "tankards/model/encounter/commands",
    "tankards/model/making",
    "tankards/model/simulation",
    "tankards/features/combat",
    "tankards/features/editor",
)


def imported(user, *routes):
    backend = user.app.store.backend
    saves = {key: backend.read(key) for key in backend.names()}
    given = ascii((bundle([AVATAR, TANKARDS]), saves, routes))
    command = [sys.executable, "-c", START]
    done = subprocess.run(command, input=given, capture_output=True, text=True)
    assert done.stderr == ""
    return done.stdout.split()


def test_the_lists_name_modules_that_exist():
    assert [it for it in FOR_LATER + LIVE_TABLE if not [*PACKAGE.parent.glob(f"{it}*")]] == []


@pytest.mark.parametrize(("campaign", "name"), [("avatar", "Nessa"), ("tankards", "Brenna")])
def test_a_start_on_a_sheet_imports_nothing_that_can_wait(campaign, name):
    modules = imported(User(f"#/join/{campaign}").tap(name), "")
    assert f"tankards/features/characters/sheet/{campaign}_sheet/" in modules
    assert [each for each in modules if each.startswith(FOR_LATER + LIVE_TABLE)] == []


def test_no_screen_imports_the_live_table_until_one_is_opened_or_joined():
    user = User("#/combat").tap("Closing Time")
    screens = ("roll", "characters", "party", "campaign", "saves", "table")
    invited = f"#/table/{Invitation('a' * 43, 'b' * 43)}"
    modules = imported(user, str(user.app.view.route), invited, *(f"#/{it}" for it in screens))
    assert "tankards/features/live/screen/" in modules
    assert [each for each in modules if each.startswith(LIVE_TABLE)] == []


def test_no_screen_imports_the_notebook_until_a_page_is_shown():
    user = write(User("#/run").tap("Tankards"), "A page").go("#/combat").tap("Closing Time")
    screens = ("party", "campaign", "menu")
    modules = imported(user, str(user.app.view.route), *(f"#/{it}" for it in screens))
    assert "tankards/features/notebook/screen/" in modules
    assert [each for each in modules if each.startswith(NOTEBOOK)] == []
