import subprocess
import sys

import pytest

from support.parts import modules_of
from tankards.site.campaigns import campaigns_json
from tankards.site.sources import source

# In a process of its own, where no other test has imported or generated anything.
PLAY_AFTER_WARMING_UP = """
import sys
from tankards.shell import warm_up
warm_up.warm_up(sys.argv[1], sys.argv[3:])
assert {"segno", "tomli_w"} & set(sys.modules) == set()

from tankards.app.handlers import characters
from tankards.app.handlers.rolling import rolls
from tankards.app.app import App
from tankards.shell.arrival import arrive
from tankards.app.route import to
from tankards.storage.saves.backend import MemoryBackend
from tankards.storage.saves.store import Store
from tankards.shell import rendering

sys.addaudithook(lambda event, given: event in ("compile", "import") and print(event, given[0]))
backend = MemoryBackend()
app = App(Store(backend), warm_up.hosted)
for campaign in app.hosted.values():
    for profile in campaign.characters:
        characters.take_ready(app, campaign.id, profile.id)
        rendering.render(app)
rolls.roll_expression(app, "3d8")
app = App(Store(backend), warm_up.hosted)
for screen in sys.argv[2].split():
    arrive(app, to(screen))
    rendering.render(app)
"""


PLAYER = ("roll characters tricks campaign", ["app"])
GM = ("roll characters tricks campaign combat odds", ["app", "table", "gm"])


@pytest.mark.parametrize(
    ("hosts", "device"),
    [("the starters", PLAYER), ("the starters", GM), ("a bare campaign", GM), ("nothing", GM)],
)
def test_play_after_warming_up_imports_and_compiles_nothing(tmp_path, hosts, device):
    screens, parts = device
    if hosts == "a bare campaign":
        (tmp_path / "a.toml").write_text('id = "a"\nname = "A"\ngame = "avatar"\n')
    folder = source("static/campaigns") if hosts == "the starters" else tmp_path
    hosted = tmp_path / "campaigns.json"
    hosted.write_text(campaigns_json(folder), "utf-8")
    command = [sys.executable, "-c", PLAY_AFTER_WARMING_UP, hosted, screens, *modules_of(*parts)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.stderr, done.stdout) == ("", "")
