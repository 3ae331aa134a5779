"""Bundles the live table's JavaScript with its libraries."""

from pathlib import Path

from tankards.site import node
from tankards.site.cache import cached
from tankards.site.sources import source

QUICK_START = "--liftoff-only"
OPTIONS = (
    "--bundle",
    "--minify",
    "--format=iife",
    "--global-name=tankardsLive",
    "--target=safari16.4,chrome112,firefox114",
    "--log-level=error",
)


def live_script(modules: Path) -> bytes:
    """Bundles `static/js/live*.js` and the packages that they import into one non-module script."""
    inputs = {path.name: path.read_bytes() for path in source("static/js").glob("live*.js")}
    inputs["versions.txt"] = source("package-lock.json").read_bytes() + " ".join(OPTIONS).encode()

    def make(folder: Path) -> None:
        esbuild = modules / "esbuild-wasm/bin/esbuild"
        arguments = ("live.js", "--outfile=bundle.js", *OPTIONS)
        # Optimising esbuild's own WebAssembly takes several times longer than the job.
        flags = [QUICK_START] if QUICK_START in node.run("node", "--v8-options").split() else []
        node.run("node", *flags, esbuild, *arguments, folder=folder, NODE_PATH=str(modules))

    return (cached("live", inputs, make) / "bundle.js").read_bytes()
