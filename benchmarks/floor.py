"""The floor for a start: the site's own runtime, loader and snapshot, with an empty app."""

import io
import re
import zipfile

from support.deploys import named, rebuilt
from tankards.shell.warm_up import FOR_PYSCRIPT
from tankards.site.runtime.sitecustomize import INDEX

START = """
from pyscript import document
document.documentElement.setAttribute("data-ready", "")
"""
# Chrome keeps compiled WebAssembly only once much of it has run hot, as in the app's own warm-up.
WARM_UP = f"""
import gc, time, {", ".join(FOR_PYSCRIPT)}
until = time.monotonic() + 4
while time.monotonic() < until:
    exec("class Some: names = sorted(json.loads(json.dumps(dict.fromkeys(dir(html)))))")
    gc.collect()
"""
STYLESHEET = b"#loading { --styled: 1 }"  # which the page's guard looks for


def floor_site(site: dict[str, bytes]) -> dict[str, bytes]:
    """A built site without the app's Python, campaigns, styles, icons and welcome."""
    worker = named(site, "snapshot-worker-*")
    warm_up = _replaced(site[worker].decode(), r"(?<=WARM_UP = `).*?(?=`)", WARM_UP)
    emptied = {named(site, "app-*.zip"): _empty_app(), named(site, "campaigns-*"): b"[]"}
    page = site["index.html"].decode()
    for name, content in emptied.items():
        page = _replaced(page, rf'(?<="\./{name}": )\d+', str(len(content)))
    page = _replaced(page, r'(?<=async="false">).*?(?=</script>)', START)
    page = _replaced(page, r"<div hidden><svg>.*?</svg></div>", "")
    page = _replaced(page, r'(?<="welcomes": )\[.*?\}\}\]', "[]")
    emptied |= {worker: warm_up.encode(), named(site, "style-*"): STYLESHEET}
    floor: dict[str, bytes] = rebuilt(site | emptied | {"index.html": page.encode()})
    return floor


def _empty_app() -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(INDEX, "{}")
    return content.getvalue()


def _replaced(text: str, pattern: str, new: str) -> str:
    text, count = re.subn(pattern, lambda _: new, text, flags=re.DOTALL)
    if count != 1:
        raise SystemExit(f"The built site must match {pattern} once, for {__name__}.")
    return text
