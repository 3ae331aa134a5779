// A table's connection to one broker, through however many sockets it takes.
import { sameBytes } from "./live-cipher.js";
import { PRESENCE, Presence } from "./live-presence.js";
import { RetainedTopics } from "./live-retained.js";
import { CONNECT_MS, ERASED, dropSocket, newSocketId, openSocket, publish } from "./live-socket.js";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 10_000;
// MQTT does not mark the end of the retained messages. They are over once none has come for so long.
const RETAINED_MS = 250;
// How long a socket that connects only to close waits to hear which topics there are to erase.
const ERASING_MS = 500;
const CLOSE_MS = 3000;

export class Broker {
  // A `BrokerState` of tankards/live/transport.py. It stays as it was during a new attempt.
  state = "connecting";
  address;
  presence;
  #table;
  // The socket in use, and the one that is connecting in order to replace it.
  #current = null;
  #next = null;
  #failures = 0;
  #retry;
  #toErase = new Set();
  #closing = null;

  constructor(address, table) {
    this.address = address;
    this.#table = table;
    this.presence = new Presence(() => table.report());
  }

  // Whether all that this broker retains has been read, and none of it is the GM's.
  get lacksGm() {
    return Boolean(this.#current?.hasReadAll && !this.#current.hasGm);
  }

  // Whether retained messages may be on their way. A retry does not count until it has connected.
  get isReading() {
    if (this.#next && !this.#next.isRetry) return true;
    return Boolean(this.#current && !this.#current.hasReadAll);
  }

  get hasFailed() {
    return this.state !== "up" && this.state !== "connecting";
  }

  // Opens a new socket. The old one may be dead and not know it, but serves until this one is ready.
  connect({ isRetry = false } = {}) {
    clearTimeout(this.#retry);
    if (this.#next) this.#drop(this.#next);
    const id = newSocketId();
    const away = this.#table.presenceMessage(false, id);
    // `held` is what the broker has on this device's topics, until they have been written.
    const socket = (this.#next = { id, isRetry, failure: "unreachable", held: new Map() });
    socket.postponed = new Set();
    socket.retained = new RetainedTopics(
      (topic, wire) => publish(socket.client, topic, wire),
      (topic, wire) => this.#table.isFromOtherTab(topic, wire),
      () => this.#onLost(socket, "no-echo"),
    );
    socket.client = openSocket(this.address, {
      id,
      will: away ? { ...away, retain: true } : undefined,
      onConnect: () => this.#subscribe(socket),
      onMessage: (topic, wire, isRetained) => this.#onMessage(socket, topic, wire, isRetained),
      onLost: (cause) => this.#onLost(socket, cause),
    });
    this.#setDeadline(socket);
  }

  // Until a socket knows what its broker holds, it leaves the writing for later.
  write(topic, wire) {
    if (!this.#current?.isWriting) return;
    if (this.#table.isPaused) this.#current.postponed.add(topic);
    else this.#current.retained.write(topic, wire);
  }

  // Writes what a pause has kept back.
  resume() {
    const socket = this.#current;
    if (!socket) return;
    for (const topic of socket.postponed) this.write(topic, this.#table.written.get(topic));
    socket.postponed.clear();
    this.#writeIfWanted(socket);
  }

  // Clears another device's topic once, now or on connecting.
  eraseOther(topic) {
    if (this.#current) publish(this.#current.client, topic, ERASED);
    else this.#toErase.add(topic);
  }

  // Says "away", clears the topics that `topicsToErase()` gives, and disconnects.
  close(topicsToErase) {
    clearTimeout(this.#retry);
    this.#closing = topicsToErase;
    // A socket that is connecting has yet to send what was written.
    if (!this.#next) this.#finish();
  }

  #setDeadline(socket) {
    clearTimeout(socket.deadline);
    socket.deadline = setTimeout(() => this.#onLost(socket), CONNECT_MS);
  }

  #subscribe(socket) {
    socket.failure = "no-echo";
    const done = (error) => (error ? this.#onLost(socket) : this.#onReady(socket));
    socket.client.subscribe(this.#table.filters, done);
  }

  #onReady(socket) {
    if (socket !== this.#next) return;
    const old = this.#current;
    [this.#current, this.#next] = [socket, null];
    this.presence.awaitConfirmation();
    socket.here = this.#table.presenceMessage(true, socket.id);
    if (socket.here) socket.retained.write(socket.here.topic, socket.here.payload);
    else this.#onUp(socket);
    for (const other of this.#toErase) publish(socket.client, other, ERASED);
    this.#toErase.clear();
    if (old) this.#disconnect(old);
    if (this.#closing) setTimeout(() => this.#finish(), ERASING_MS);
    this.#table.report();
  }

  #onUp(socket) {
    clearTimeout(socket.deadline);
    Object.assign(socket, { upAt: performance.now(), failure: "unreachable" });
    this.state = "up";
    this.#awaitRetained(socket);
    this.#table.report();
  }

  #awaitRetained(socket) {
    clearTimeout(socket.reading);
    socket.reading = setTimeout(() => {
      socket.hasReadAll = true;
      this.#writeIfWanted(socket);
      this.#table.report();
    }, RETAINED_MS);
  }

  // A player writes nothing to a broker that holds nothing of the GM's: the table may be closed.
  #writeIfWanted(socket) {
    if (socket.hasReadAll && (socket.hasGm || !this.#table.gmKey)) this.#startWriting(socket);
  }

  #startWriting(socket, except = new Set()) {
    if (socket.isWriting || this.#table.isPaused) return;
    socket.isWriting = true;
    for (const [topic, wire] of this.#table.written) {
      if (except.has(topic)) continue;
      const held = socket.held.get(topic) ?? (socket.hasReadAll && ERASED);
      socket.retained.write(topic, wire, Boolean(held) && sameBytes(held, wire));
    }
    socket.held.clear();
  }

  #onMessage(socket, topic, wire, isRetained) {
    // A broker may send retained messages before it confirms the subscription.
    if (socket === this.#next) this.#onReady(socket);
    if (socket !== this.#current) return;
    if (!socket.isWriting && this.#table.isOwn(topic)) socket.held.set(topic, wire);
    socket.retained.observe(topic, wire);
    if (!socket.upAt && topic.endsWith(PRESENCE) && sameBytes(wire, socket.here.payload)) {
      this.#onUp(socket);
    }
    // On a slow network, the echo can be a long way behind the retained messages.
    if (isRetained && !socket.upAt) this.#setDeadline(socket);
    else if (isRetained && !socket.hasReadAll) this.#awaitRetained(socket);
    if (!socket.hasGm && this.#table.isFromGm(topic, wire)) {
      socket.hasGm = true;
      this.#writeIfWanted(socket);
      this.#table.report();
    }
    this.#table.receive(topic, wire, {
      socketId: socket.id,
      isRetained,
      readPresence: (sender, payload) => {
        if (socket === this.#current) this.presence.read(sender, payload);
      },
    });
  }

  #onLost(socket, cause = socket.failure) {
    if (socket !== this.#current && socket !== this.#next) return;
    // If a new socket cannot connect, the one that it was to replace is not to be trusted.
    const lost = socket === this.#next ? [socket, this.#current] : [socket];
    for (const each of lost) if (each) this.#drop(each);
    this.state = cause;
    this.presence.clear();
    if (!this.#next && !this.#closing) {
      // A broker that accepts a socket and then drops it must not be hurried either.
      if (performance.now() - socket.upAt > LONGEST_RETRY_MS) this.#failures = 0;
      const delay = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
      const retry = () => this.connect({ isRetry: true });
      this.#retry = setTimeout(retry, delay * (0.75 + Math.random() / 4));
    }
    this.#table.report();
  }

  #finish() {
    const socket = this.#current;
    if (!socket) return;
    this.#current = null;
    const toErase = new Set(this.#closing());
    // The GM's "closed" is cleared at once, but those who are here must hear it first.
    if (!this.#table.gmKey) this.#startWriting(socket);
    for (const each of toErase) socket.retained.forget(each);
    this.#startWriting(socket, toErase);
    socket.retained.flush();
    const away = this.#table.presenceMessage(false, socket.id);
    if (away) publish(socket.client, away.topic, away.payload);
    for (const each of toErase) publish(socket.client, each, ERASED);
    this.#disconnect(socket);
  }

  // Ends a socket without its will, once the broker has answered and so has read all before.
  #disconnect(socket) {
    const { client } = socket;
    this.#stopTimers(socket);
    client.unsubscribe(this.#table.filters, () => client.end());
    setTimeout(() => client.stream.destroy(), CLOSE_MS);
  }

  #drop(socket) {
    if (socket === this.#current) this.#current = null;
    if (socket === this.#next) this.#next = null;
    this.#stopTimers(socket);
    dropSocket(socket.client);
  }

  #stopTimers({ deadline, reading, retained }) {
    clearTimeout(deadline);
    clearTimeout(reading);
    retained.stop();
  }
}
