"""Joins two sockets, so that a WebSocket reaches a broker on another port."""

import socket
import threading
from contextlib import suppress


def relay(one: socket.socket, other: socket.socket) -> None:
    """Copies bytes both ways until either end closes."""
    for end in (one, other):
        with suppress(OSError):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    back = threading.Thread(target=_copy, args=(other, one), daemon=True)
    back.start()
    _copy(one, other)
    back.join()


def _copy(source: socket.socket, target: socket.socket) -> None:
    with suppress(OSError):
        while data := source.recv(65536):
            target.sendall(data)
    for end in (source, target):
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
