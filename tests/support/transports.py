"""Drives a bare `BrokerTransport` inside a page, and records what its listener hears."""

import ast
import base64

from support.browser import RUN_PYTHON
from tankards.site import node
from tankards.site.sources import source

TIMEOUT_MS = 30_000
SET_UP = """
from js import Event, dispatchEvent
from tankards.browser.live_transport import BrokerTransport
from tankards.storage.exchange.own_broker import OwnBroker

class Recorder:
    def __init__(self):
        self.events = []

    def reported(self, report):
        self.states(*(state.value for _, state in report.brokers))
        self.ignored(*report.ignored)
        self.vacant(report.is_vacant)

    def __getattr__(self, event):
        def record(*values):
            self.events.append((event, *values))
            dispatchEvent(Event.new("heard"))
        return record

devices = globals().get("devices", [])
recorder = Recorder()
devices.append((BrokerTransport(recorder), recorder.events))
len(devices) - 1
"""
ANSWER = """
from js import queueMicrotask, tankardsLive
from pyodide.ffi import create_once_callable

def answer_through(transport):
    listener, counters = transport._listener, tankardsLive.counters

    def received(*_):
        before = counters.sentMessages
        transport.write("answer", b"yes")
        tell = lambda: listener.answered(counters.sentMessages - before)
        queueMicrotask(create_once_callable(tell))

    listener.received = received

"""
ENCRYPT = """
const [secret, key, topic, to, hex] = process.argv.slice(1);
console.log(bytesToHex(new Cipher(secret, key).encrypt(topic, Buffer.from(hex, "hex"), to)));
"""
WAIT = f"""async (condition) => {{
  const limit = AbortSignal.timeout({TIMEOUT_MS});
  for (;;) {{
    const next = new Promise((done) => {{
      addEventListener("heard", done, {{ once: true }});
      limit.addEventListener("abort", done);
    }});
    if (await ({RUN_PYTHON})(condition)) return true;
    if (limit.aborted) return false;
    await next;
  }}
}}"""


def key(number):
    """A fixed secret or private key."""
    return base64.urlsafe_b64encode(bytes([number]) * 32).decode().rstrip("=")


SECRET = key(0)


def encrypted(private_key, topic, payload, secret=SECRET, to=""):
    """A message for any topic, as a device that has the secret and this key could make it."""
    script = source("static/js/live-cipher.js").read_text("utf-8") + ENCRYPT
    arguments = ["--input-type=module", "--eval", script, "--", secret, private_key, topic, to]
    folder = node.node_modules().parent
    return bytes.fromhex(node.run("node", *arguments, payload.hex(), folder=folder))


class Device:
    """A transport with private key `number`. `page` needs only Playwright's `evaluate`."""

    def __init__(self, page, number):
        self.page = page
        self._private_key = key(number)
        page.evaluate("() => tankardsParts.load('table')")
        self._name = f"devices[{page.evaluate(RUN_PYTHON, SET_UP)}]"

    def open(self, gm=None, secret=SECRET, own=None, **options):
        """Opens a table as its GM, or as a player of `gm`, and learns this device's `key`."""
        before = len(self.told("opened"))
        self.call("open", secret, self._private_key, gm.key if gm else "", own, **options)
        self._wait(f"sum(event[0] == 'opened' for event in {self._name}[1]) > {before}")
        [self.key] = self.told("opened")[-1]
        return self

    def write(self, name, payload, to=""):
        return self.call("write", name, payload, to)

    def call(self, method, *arguments, **options):
        self.page.evaluate(RUN_PYTHON, f"{self._name}[0].{method}(*{arguments}, **{options})")
        return self

    def answers(self):
        """Answers each message, and tells `answered` how many were sent before the next task."""
        self.page.evaluate(RUN_PYTHON, f"{ANSWER}answer_through({self._name}[0])")
        return self

    def hears(self, *event):
        """Waits until the listener has been told this, now or earlier."""
        self._wait(f"{event} in {self._name}[1]")
        return self

    def told(self, kind):
        """The arguments of each call of the listener's method `kind`, in order."""
        return [event[1:] for event in self._events() if event[0] == kind]

    @property
    def received(self):
        return [values[1:] for values in self.told("received")]

    def _events(self):
        return ast.literal_eval(self.page.evaluate(RUN_PYTHON, f"repr({self._name}[1])"))

    def _wait(self, condition):
        heard = self.page.evaluate(WAIT, condition)
        assert heard, f"Never {condition[:200]}: {[str(event)[:120] for event in self._events()]}"
