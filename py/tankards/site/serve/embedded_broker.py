"""Runs the Aedes broker that `tankards serve` offers beside the site."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tankards.site import node
from tankards.site.errors import SiteError

SCRIPT = Path(__file__).with_name("run_broker.mjs")


@contextmanager
def embedded_broker(modules: Path, port: int = 0) -> Iterator[int]:
    """Yields the loopback port of a new broker, by default a free one, and kills it afterwards."""
    command = [node.find("node"), "--no-warnings", str(SCRIPT), str(modules), str(port)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
        try:
            assert process.stdout
            listening = process.stdout.readline().strip()
            if not listening.isdecimal():
                raise SiteError(
                    "The live table's broker did not start. It needs Node.js 20.19 or newer."
                )
            yield int(listening)
        finally:
            process.kill()
