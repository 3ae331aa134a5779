import os
import subprocess
import sys
import zipfile
from pathlib import Path

from tankards.site.brokers import parse_broker
from tankards.site.build.whole import build_site

ROOT = Path(__file__).parents[2]
BUILD = """
import sys, tankards.site.command as command
assert command.__file__.startswith(sys.argv[1])
assert command.source("static/brokers.txt").is_file()
with command.embedded_broker(command.node_modules()) as port:
    assert port > 0
sys.exit(command.main(["build", "out", "--broker", "ws://127.0.0.1:9"]))
"""


def test_a_wheel_builds_the_same_site_outside_the_checkout(tmp_path):
    # By way of the source archive, so that both are shown to be complete.
    command = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(command, check=True)
    [wheel] = tmp_path.glob("*.whl")
    installed = tmp_path / "installed"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(installed)

    environment = os.environ | {"PYTHONPATH": str(installed)}
    subprocess.run(
        [sys.executable, "-c", BUILD, installed], cwd=tmp_path, env=environment, check=True
    )

    # The page names every other file by its hash.
    here = build_site(brokers=[parse_broker("ws://127.0.0.1:9")])
    assert (tmp_path / "out/index.html").read_bytes() == here["index.html"]
