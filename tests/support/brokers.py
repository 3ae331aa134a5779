"""Real MQTT brokers on loopback, and ways to watch and disturb them. Each is a context manager."""

import json
import secrets
import shutil
import socket
import subprocess
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from socketserver import BaseRequestHandler, ThreadingTCPServer
from typing import NamedTuple

from tankards.site.brokers import parse_broker
from tankards.site.build.whole import build_site
from tankards.site.node import node_modules
from tankards.site.serve.embedded_broker import embedded_broker
from tankards.site.serve.relay import relay

TIMEOUT_S = 30


def site_with(*brokers, **options):
    """The files of a site whose live table uses these brokers or proxies."""
    return build_site(brokers=[parse_broker(broker.url) for broker in brokers], **options)


class Aedes(ExitStack):
    """The broker of `tankards serve`. It keeps its port when it is killed and started again."""

    def __init__(self):
        super().__init__()
        self.port = 0
        self.start()

    @property
    def url(self):
        return f"ws://127.0.0.1:{self.port}"

    def start(self):
        """Starts it afresh, with no retained messages."""
        self.kill()
        self.port = self.enter_context(self._running())

    def kill(self):
        """Ends it at once, so that it sends no wills."""
        self.close()

    def _running(self):
        return embedded_broker(node_modules(), self.port)


class Mosquitto(Aedes):
    """Debian's Mosquitto, for `make smoke`."""

    @contextmanager
    def _running(self):
        program = shutil.which("mosquitto") or shutil.which("mosquitto", path="/usr/sbin")
        assert program, "mosquitto is not installed; see docs/developing/build.md."
        with socket.create_server(("127.0.0.1", self.port)) as free:
            port = free.getsockname()[1]
        with tempfile.TemporaryDirectory() as folder:
            # Started by root, it changes to a user of its own.
            Path(folder).chmod(0o777)
            settings = Path(folder, "mosquitto.conf")
            # It exits if its only listener is for WebSockets.
            settings.write_text(
                f"log_dest stdout\nlistener 0 {folder}/unused.sock\n"
                f"listener {port} 127.0.0.1\nprotocol websockets\nsocket_domain ipv4\n"
                + self._access(Path(folder))
            )
            with subprocess.Popen([program, "-c", settings], stdout=subprocess.DEVNULL) as process:
                try:
                    _wait_for_port(port, process)
                    yield port
                finally:
                    process.kill()

    def _access(self, folder):
        return "allow_anonymous true\n"


class SecureMosquitto(Mosquitto):
    """Mosquitto behind `wss://`, with a certificate that nobody trusts, and any further `settings`.

    The login `table` may do everything, and `reader` may not publish.
    """

    PASSWORD = "open sesame"

    def __init__(self, settings=""):
        self._settings = settings
        super().__init__()

    @property
    def url(self):
        return f"wss://127.0.0.1:{self.port}/mqtt"

    def _access(self, folder):
        certificate = (
            "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=127.0.0.1 "
            "-keyout key.pem -out certificate.pem"
        )
        (folder / "logins").write_text(f"table:{self.PASSWORD}\nreader:{self.PASSWORD}\n")
        (folder / "rules").write_text("user table\ntopic readwrite #\nuser reader\ntopic read #\n")
        for command in (certificate, "mosquitto_passwd -U logins"):
            subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
        for file in folder.iterdir():
            file.chmod(0o644)
        return (
            f"certfile {folder}/certificate.pem\nkeyfile {folder}/key.pem\n"
            f"password_file {folder}/logins\nacl_file {folder}/rules\n{self._settings}\n"
        )


def _wait_for_port(port, process):
    deadline = time.monotonic() + TIMEOUT_S
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.02)
    raise AssertionError("The broker did not start.")


class Proxy(ThreadingTCPServer):
    """A way to `broker` that can be cut. Playwright's `set_offline` only stalls a socket."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, broker):
        super().__init__(("127.0.0.1", 0), BaseRequestHandler)
        self.broker = broker
        self.url = f"ws://127.0.0.1:{self.server_address[1]}"
        self._refusing = False
        self._connections = []
        self._abandoned = []
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def cut(self):
        """Closes every connection, and refuses new ones until `restore`."""
        self._refusing = True
        for device, _ in self._take_connections():
            _shut(device)

    def restore(self):
        self._refusing = False

    def abandon(self):
        """Closes the devices' ends alone, as when a phone changes network. They may reconnect."""
        for device, broker in self._take_connections():
            broker.kept = True
            self._abandoned.append(broker)
            _shut(device)

    def release_wills(self):
        """Closes the broker's ends of the abandoned connections."""
        while self._abandoned:
            broker = self._abandoned.pop()
            broker.kept = False
            _shut(broker)

    def finish_request(self, request, client_address):
        if self._refusing:
            return
        with suppress(OSError), _BrokerEnd() as broker:
            broker.connect(("127.0.0.1", self.broker.port))
            self._connections.append((request, broker))
            if not self._refusing:
                relay(request, broker)

    def server_close(self):
        self.shutdown()
        self.cut()
        self.release_wills()
        super().server_close()

    def _take_connections(self):
        connections, self._connections = self._connections, []
        return [(device, broker) for device, broker in connections if broker.fileno() >= 0]


class _BrokerEnd(socket.socket):
    """A socket that can be kept from shutting down when the other end of its relay does."""

    kept = False

    def shutdown(self, how):
        if not self.kept:
            super().shutdown(how)


def _shut(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)


class Message(NamedTuple):
    topic: str
    payload: bytes
    retained: bool


class RawClient(ExitStack):
    """A stranger on a broker. `messages` has all that was retained, and all published since."""

    def __init__(self, broker):
        super().__init__()
        self.messages = []
        self._marks = []
        self._arrived = threading.Condition()
        command = ["node", Path(__file__).with_name("raw_client.mjs"), node_modules(), broker.url]
        pipe = subprocess.PIPE
        self._process = self.enter_context(
            subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)
        )
        reader = threading.Thread(target=self._read, daemon=True)
        reader.start()
        self.callback(reader.join)
        self.callback(self._process.kill)
        self.sync()

    @property
    def retained(self):
        """The last payload of each topic that has not been erased."""
        last = {message.topic: message.payload for message in list(self.messages)}
        return {topic: payload for topic, payload in last.items() if payload}

    def topic(self, ending):
        """The one retained topic that ends so, once there is one."""
        [topic] = self.wait_until(lambda: [t for t in self.retained if t.endswith(ending)])
        return topic

    def publish(self, topic, payload, retain=True):
        print(json.dumps([topic, payload.hex(), retain]), file=self._process.stdin, flush=True)

    def sync(self):
        """Waits until the broker has passed on all that this client published."""
        mark = f"sync/{secrets.token_hex(8)}"
        # Aedes keeps order only among messages that are alike in being retained.
        self.publish(mark, b"")
        self.wait_until(lambda: mark in self._marks)

    def wait_until(self, condition):
        """The value of `condition()` once it is true. It is asked again at each message."""
        with self._arrived:
            value = self._arrived.wait_for(condition, TIMEOUT_S)
        assert value, f"The broker never got there. It holds {list(self.retained)}."
        return value

    def _read(self):
        for line in self._process.stdout:
            topic, payload, retained = json.loads(line)
            with self._arrived:
                if topic.startswith("sync/"):
                    self._marks.append(topic)
                else:
                    self.messages.append(Message(topic, bytes.fromhex(payload), retained))
                self._arrived.notify_all()
