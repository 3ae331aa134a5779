"""Turns the repository's index.html into the site's."""

import io
import json
import re
import tomllib
import zipfile
from collections.abc import Sequence
from pathlib import Path

from tankards.shell.rendering import loading_frame
from tankards.site.brokers import Broker
from tankards.site.build.assets import Assets
from tankards.site.build.bases import released_bases
from tankards.site.build.offline import BUILD_MARK, LIVE_SCRIPT, is_on_demand, sha256
from tankards.site.build.sprite import sprite
from tankards.site.build.welcome import welcomes
from tankards.site.runtime.parts import APP
from tankards.site.runtime.sitecustomize import INDEX
from tankards.site.sources import source
from tankards.ui.widgets.icons import NAMES

MODULES = (".js", ".mjs")
FETCHED = (".json", ".toml", ".wasm", ".zip")
FIRST_FONT = re.compile(r"-latin-\w+\.woff2")  # and not one of the rarer letters
PRELOAD_FONT = '<link rel="preload" href="{}" as="font" crossorigin>'
PRELOAD_MODULE = '<link rel="modulepreload" href="{}">'
NOT_NEEDED_TO_START = (
    "restore-worker.js",
    "snapshot-worker.js",
    "pictures.js",
    "shrink.js",
    "television.js",
    "map.js",
)


def index_page(
    assets: Assets, modules: Path, upload_page: str, brokers: Sequence[Broker], lan_address: str
) -> str:
    """The site's index.html. Every file that it names is added to `assets`."""
    page = assets.link(source("index.html").read_text("utf-8"))
    guard = assets.link(source("static/js/guard.js").read_text("utf-8"))
    preview = source("static/js/preview.js").read_text("utf-8")
    sizes = {
        f"./{name}": len(content)
        for name, content in sorted(assets.files.items())
        if not is_on_demand(name)
    }
    for name in NOT_NEEDED_TO_START:
        del sizes[f"./{assets.hashed(name)}"]
    downloads = {
        "modules": {url: size for url, size in sizes.items() if url.endswith(MODULES)},
        "files": {url: size for url, size in sizes.items() if url.endswith(FETCHED)},
    }
    config = tomllib.loads(assets.link(source("pyconfig.toml").read_text("utf-8")))
    facts = {"build": BUILD_MARK, "pythonFiles": config["files"], "uploadPage": upload_page}
    facts["lanAddress"] = lan_address
    facts["parts"] = _parts(assets)
    facts["bases"] = list(released_bases())
    campaigns_json = assets.files[assets.hashed("campaigns.json")].decode()
    facts["welcomes"] = welcomes(campaigns_json, tuple(broker.url for broker in brokers))
    # `wss:` admits a broker that a GM enters in the app.
    origins = [*sorted({it.origin for it in brokers if it.origin.startswith("ws:")}), "wss:"]
    values = {
        "guard": guard,
        "guard_hash": sha256(guard.encode()),
        "preview": preview,
        "preview_hash": sha256(preview.encode()),
        "broker_origins": "".join(f" {origin}" for origin in origins) if brokers else "",
        # A password could hold the end of the script element.
        "downloads": json.dumps(downloads | facts | _live(assets, brokers)).replace("<", "\\u003c"),
        "plugins": json.dumps({"plugins": config["plugins"]}),
        # A font that came late would have the page laid out again.
        "fonts": "".join(PRELOAD_FONT.format(it) for it in sizes if FIRST_FONT.search(it)),
        "modules": "".join(map(PRELOAD_MODULE.format, downloads["modules"])),
        "sprite": sprite(NAMES, modules),
    }
    page = re.sub(r"\{\{ (\w+) \}\}", lambda found: values[found[1]], page)
    page = re.sub(r'<main id="unbuilt">.*?</main>', "", page, flags=re.DOTALL)
    return re.sub(r'<template data-build="(\w+)">(.*?)</template>', _unwrap, page, flags=re.DOTALL)


def _parts(assets: Assets) -> dict[str, object]:
    """For each part that is downloaded on first use, its address and the others that it needs."""
    with zipfile.ZipFile(io.BytesIO(assets.files[assets.hashed(f"{APP}.zip")])) as app:
        index = json.loads(app.read(INDEX))
    return {
        name: {
            "url": "./" + assets.hashed(f"{name}.zip"),
            "needs": [each for each in part["needs"] if each != APP],
        }
        for name, part in index.items()
        if name != APP
    }


def _live(assets: Assets, brokers: Sequence[Broker]) -> dict[str, object]:
    """The brokers' addresses for the app to show, and what the transport needs to reach them."""
    if not brokers:
        return {"brokers": [], "live": False}
    logins = [{"url": b.url, "username": b.username, "password": b.password} for b in brokers]
    return {
        "brokers": [broker.url for broker in brokers],
        "live": {
            "script": f"./{assets.hashed(LIVE_SCRIPT)}",
            "brokers": logins,
        },
    }


def _unwrap(template: re.Match[str]) -> str:
    kind, inside = template.groups()
    return loading_frame(inside) if kind == "frame" else inside
