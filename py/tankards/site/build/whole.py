"""Puts the whole site together, in memory."""

from collections.abc import Sequence
from pathlib import Path

from tankards.site.brokers import Broker
from tankards.site.build.adventures import adventure_files
from tankards.site.build.app_icons import app_icons
from tankards.site.build.assets import Assets
from tankards.site.build.bases import base_files
from tankards.site.build.licences import notices
from tankards.site.build.live_script import live_script
from tankards.site.build.offline import LIVE_SCRIPT, with_service_worker
from tankards.site.build.page import index_page
from tankards.site.build.stylesheet import add_stylesheet
from tankards.site.campaigns import campaigns_json
from tankards.site.node import node_modules
from tankards.site.runtime.bytecode import python_zips
from tankards.site.runtime.files import pyodide_files, pyscript_files
from tankards.site.sources import source


def build_site(
    campaigns: Path | None = None,
    *,
    brokers: Sequence[Broker] = (),
    page_from_network: bool = False,
    upload_page: str = "",
    lan_address: str = "",
) -> dict[str, bytes]:
    """Every file of the site, by path. `campaigns` stands in for static/campaigns.

    With `page_from_network`, a browser starts its stored version only if the server is away.
    `upload_page` is where the Publish dialog sends a GM with a campaign's file. Without
    `brokers` the site has no live table; only the command reads static/brokers.txt. A page that
    is opened on loopback makes its links with `lan_address`, so that phones can follow them.
    """
    assets = Assets()
    # First, so that a mistake in a campaign is reported before the slow steps.
    assets.add("campaigns.json", campaigns_json(campaigns or source("static/campaigns")).encode())

    modules = node_modules()
    assets.add_folder("pyodide", pyodide_files(modules))
    assets.add_folder("pyscript", pyscript_files(modules))
    assets.add("morphdom.js", (modules / "morphdom/dist/morphdom-esm.js").read_bytes())
    assets.add("idb-keyval.js", (modules / "idb-keyval/dist/index.js").read_bytes())
    assets.add("static/favicon.svg", source("static/favicon.svg").read_bytes())
    for name, content in python_zips(modules).items():
        assets.add(name, content)
    for path in [source("pyconfig.toml"), *source("static/js").glob("*.js")]:
        if not path.match("live*.js"):
            assets.offer(path.name, path.read_text("utf-8"))
    add_stylesheet(assets, modules)
    for name, content in app_icons().items():
        assets.add(name, content)

    if brokers:
        assets.add(LIVE_SCRIPT, live_script(modules))

    page = index_page(assets, modules, upload_page, brokers, lan_address)
    # The page comes after the files that it names, so that it is never written before them.
    texts = {
        "licences.txt": notices(modules),
        "manifest.webmanifest": assets.link(source("static/manifest.json").read_text("utf-8")),
        "index.html": page,
    }
    files = assets.files | {name: text.encode() for name, text in texts.items()}
    return with_service_worker(
        base_files() | adventure_files() | files, page_from_network=page_from_network
    )
