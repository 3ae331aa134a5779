"""What a start leaves for later, and that the live table's code is apart from the app's."""

import io
import subprocess
import sys
import zipfile

import pytest

from support.deploys import named
from support.live import Broker as FakeBroker
from support.live import Device, invitation, open_table
from support.notebook import write
from support.table import AVATAR, TANKARDS
from support.user import User
from tankards.features.live.loading import NOT_DOWNLOADED
from tankards.site.brokers import parse_broker
from tankards.site.build.whole import build_site
from tankards.site.runtime.trimming import LIVE_TABLE, NOTEBOOK, NOTEBOOK_LIBRARIES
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
    assert "tankards/features/notebook/loading/" in modules
    assert [each for each in modules if each.startswith(NOTEBOOK + NOTEBOOK_LIBRARIES)] == []


def test_the_live_tables_python_is_a_file_of_its_own():
    site = build_site(brokers=[parse_broker("wss://broker.example")])

    def are_live(pattern):
        names = zipfile.ZipFile(io.BytesIO(site[named(site, pattern)])).namelist()
        return {name.startswith(LIVE_TABLE) for name in names if name.endswith(".pyc")}

    assert (are_live("app-*.zip"), are_live("live-*.zip")) == ({False}, {True})


def test_joining_waits_for_the_code_and_can_be_tried_again():
    gm = open_table(FakeBroker(), "avatar")
    player = Device(gm.broker, invitation(gm))
    player.app.has_live_code = False

    def download(succeeds):
        assert player.tap("Join the table").message == "Downloading the live table…"
        return player.run(player.platform_request().then.given(succeeds))

    assert (download(False).message, player.live.is_on) == (NOT_DOWNLOADED, False)
    assert (download(True).live.is_on, str(player.app.view.route)) == (True, "#/table")
