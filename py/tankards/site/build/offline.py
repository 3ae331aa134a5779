"""Names a version of the site, and writes the service worker that keeps it on a device."""

import base64
import hashlib
import json
import re
from collections.abc import Mapping

from tankards.site.cache import digest
from tankards.site.runtime.parts import APP, PARTS
from tankards.site.sources import source
from tankards.storage.exchange import adventures, bases

WORKER = "service-worker.js"
LIVE_SCRIPT = "live.js"
ON_DEMAND = (LIVE_SCRIPT, *(f"{part}.zip" for part in PARTS if part != APP))
# The name is a hash of the page among the rest, so the page holds this until then.
BUILD_MARK = "{{build}}"


def with_service_worker(
    files: Mapping[str, bytes], *, page_from_network: bool = False
) -> dict[str, bytes]:
    """The site with its version written into the page, and its service worker added.

    The worker comes last, because a browser that finds it asks for every other file.
    """
    worker = source(f"static/js/{WORKER}").read_bytes()
    build = digest({**files, WORKER: worker})
    page = files["index.html"].replace(BUILD_MARK.encode(), build.encode())
    site = {**files, "index.html": page}
    # A base is fetched only when a link needs it.
    kept = {name: each for name, each in site.items() if not name.startswith(f"{bases.FOLDER}/")}
    version = {
        "build": build,
        "hashes": {name: sha256(content) for name, content in sorted(kept.items())},
        "onDemand": [name for name in site if is_on_demand(name)],
        "pageFromNetwork": page_from_network,
    }
    return site | {WORKER: worker.replace(b"{{ version }}", json.dumps(version).encode())}


def is_on_demand(name: str) -> bool:
    """Whether a device fetches and keeps the file with this name only once it is used."""
    return re.sub(r"-\w+\.", ".", name) in ON_DEMAND or name.startswith(f"{adventures.FOLDER}/")


def sha256(content: bytes) -> str:
    """The SHA-256 in base64, as content policies and integrity checks spell it."""
    return base64.b64encode(hashlib.sha256(content).digest()).decode()
