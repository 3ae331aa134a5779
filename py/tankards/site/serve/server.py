"""Serves a built site from memory, compressed and cached much as GitHub Pages does it."""

import functools
import gzip
import socket
import sys
from collections.abc import Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import urlsplit

from tankards.site.brokers import EMBEDDED
from tankards.site.serve.relay import relay

# Not `mimetypes`: its answers differ between machines, and browsers refuse a mislabelled module.
TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".toml": "application/toml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}
ALREADY_COMPRESSED = (".png", ".woff2", ".zip")


class SiteServer(ThreadingHTTPServer):
    """An HTTP server for `files`, under the path `base`."""

    # A browser opens more connections at once than the default backlog of 5 holds.
    request_queue_size = 64
    # Pages lets browsers keep the page too, but a developer must see each edit.
    page_cache = "no-cache"
    # Where the embedded broker listens. Phones reach it through this server, so by the same host
    # name and through the same hole in a firewall.
    broker_port: int | None = None

    def __init__(
        self, address: tuple[str, int], files: Mapping[str, bytes], base: str = "/"
    ) -> None:
        super().__init__(address, _Handler)
        self.files = files
        self.base = base

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A tab closed in the middle of a download is not worth a traceback.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer

    def do_GET(self) -> None:
        if self.server.broker_port and self.path == EMBEDDED.path:
            self._pass_to_broker(self.server.broker_port)
        else:
            self.wfile.write(self._answer())

    def do_HEAD(self) -> None:
        self._answer()

    def log_message(self, *_: Any, **__: Any) -> None:
        pass

    def _pass_to_broker(self, port: int) -> None:
        if self.headers.get("Upgrade", "").lower() != "websocket":
            self.send_error(HTTPStatus.UPGRADE_REQUIRED)
            return
        # A WebSocket's client sends nothing more until it is answered, so none of it is buffered.
        lines = [self.requestline, *(f"{name}: {value}" for name, value in self.headers.items())]
        with socket.create_connection(("127.0.0.1", port)) as broker:
            broker.sendall("\r\n".join([*lines, "", ""]).encode("latin-1"))
            relay(self.connection, broker)

    def _answer(self) -> bytes:
        name = urlsplit(self.path).path.removeprefix(self.server.base) or "index.html"
        if name not in self.server.files:
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        body, suffix = self.server.files[name], PurePosixPath(name).suffix
        page = name == "index.html"
        self.send_response(HTTPStatus.OK)
        if "gzip" in self.headers.get("Accept-Encoding", "") and suffix not in ALREADY_COMPRESSED:
            body = compressed(body)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Type", TYPES.get(suffix, "application/octet-stream"))
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", self.server.page_cache if page else "max-age=600")
        self.send_header("Vary", "Accept-Encoding")
        self.end_headers()
        return body


@functools.cache
def compressed(body: bytes) -> bytes:
    """The body as gzip, worked out once for each."""
    return gzip.compress(body, compresslevel=6)
