// Moves a live table's bytes: the JavaScript half of tankards/live/transport.py, which says what
// each method promises. The build bundles it with its libraries as the global `tankardsLive`.
//
// A topic is `<hash of the secret>/<sender's public key>/<name>`.
import { Broker } from "./live-broker.js";
import { Cipher, KEY_PATTERN, idOf, sameBytes } from "./live-cipher.js";
import { Floods } from "./live-floods.js";
import { Inbox } from "./live-inbox.js";
import { PRESENCE, presencePayload, saysHere } from "./live-presence.js";
import { isPiece } from "./live-retained.js";
import { ERASED, counters } from "./live-socket.js";
import { soon } from "./live-tasks.js";

export { Check } from "./live-check.js";
export { counters };

// The most topics, and the most messages' ids, that a table remembers.
const MAX_REMEMBERED = 4096;
// After a broker restarts, a player may be back a little sooner than the GM.
const VACANT_MS = 5000;

// On a first visit this script can load before there is a service worker to keep it.
const { src } = document.currentScript;
if (navigator.serviceWorker && !navigator.serviceWorker.controller) {
  const keep = () => fetch(src).catch(() => {});
  navigator.serviceWorker.addEventListener("controllerchange", keep, { once: true });
}

function remember(map, key, value) {
  map.delete(key);
  map.set(key, value);
  if (map.size > MAX_REMEMBERED) map.delete(map.keys().next().value);
}

export class Table {
  // What each of this device's topics should hold.
  written = new Map();
  filters;
  gmKey;
  isPaused = false;
  #isResuming = false;
  #cipher;
  #onlyListens;
  #floods;
  #listener;
  #brokers;
  #topicPattern;
  #outbox = new Map();
  #inbox = new Inbox(() => this.#onAllRead());
  #seenTopics = new Map();
  #seenIds = new Map();
  #lastPayloads = new Map();
  #reported = { connected: null, here: new Set(), report: "", isCaughtUp: null };
  #vacancy = null;
  #open = new AbortController();

  // `listener(event, ...values)` is called with the name of a method of Python's `Listener`.
  constructor(addresses, secret, privateKey, gmKey, listener, { onlyListens, flood }) {
    this.#cipher = new Cipher(secret, privateKey, gmKey);
    this.gmKey = gmKey;
    this.#onlyListens = onlyListens;
    this.#floods = new Floods(flood, () => this.report());
    this.#listener = listener;
    const { topicRoot, publicKey } = this.#cipher;
    const senders = gmKey ? [...new Set([gmKey, publicKey])] : ["+"];
    this.filters = senders.map((sender) => `${topicRoot}/${sender}/+`);
    const sender = gmKey ? senders.join("|") : KEY_PATTERN;
    this.#topicPattern = new RegExp(`^${topicRoot}/(${sender})/([\\w-]{1,100}|\\${PRESENCE})$`);
    this.#brokers = addresses.map((address) => new Broker(address, this));

    const connect = () => this.catchUp();
    const { signal } = this.#open;
    addEventListener("online", connect, { signal });
    document.addEventListener("visibilitychange", () => document.hidden || connect(), { signal });
    soon(() => this.#tell("opened", publicKey));
    connect();
  }

  catchUp() {
    this.#reported.isCaughtUp = null;
    this.report();
    for (const broker of this.#brokers) broker.connect();
  }

  pause() {
    [this.isPaused, this.#isResuming] = [true, false];
  }

  // It waits for the outbox, which may erase what was written during the pause.
  resume() {
    this.#isResuming = this.isPaused && this.#outbox.size > 0;
    if (this.#isResuming || !this.isPaused) return;
    this.isPaused = false;
    for (const broker of this.#brokers) broker.resume();
  }

  // Signing waits for a later task, off the path of the tap. Of two writes, only the last is sent.
  write(name, payload, to) {
    const topic = this.#topic(name);
    this.#queue(topic, () => this.#set(topic, this.#cipher.encrypt(topic, payload, to)));
  }

  erase(name, owner) {
    const topic = this.#topic(name, owner);
    this.#queue(topic, () => {
      if (topic === this.#topic(name)) this.#set(topic, ERASED);
      else for (const broker of this.#brokers) broker.eraseOther(topic);
    });
  }

  close(erase, keep) {
    this.#open.abort();
    this.#inbox.clear();
    while (this.#outbox.size > 0) this.#flush();
    const topics = () => {
      const all = [...this.written.keys(), this.#topic(PRESENCE), ...this.#seenTopics.keys()];
      return all.filter((topic) => topic !== this.#topic(keep) && (!this.gmKey || this.isOwn(topic)));
    };
    for (const broker of this.#brokers) broker.close(erase ? topics : () => []);
  }

  // The rest is for this table's brokers to call.

  isOwn(topic) {
    return topic.startsWith(this.#topic(""));
  }

  isFromGm(topic, wire) {
    const isGms = this.gmKey && topic.startsWith(this.#topic("", this.gmKey));
    return Boolean(isGms && this.#cipher.decrypt(topic, wire));
  }

  presenceMessage(here, socketId) {
    if (this.#onlyListens) return null;
    const topic = this.#topic(PRESENCE);
    return { topic, payload: this.#cipher.encrypt(topic, presencePayload(here, socketId)) };
  }

  // Whether a message on one of this device's topics may be the work of another tab that is open.
  isFromOtherTab(topic, wire) {
    const message = this.#cipher.decrypt(topic, wire);
    if (!message || message.isFromThisTab) return false;
    if (topic === this.#topic(PRESENCE) && !saysHere(message.body)) return false;
    return this.#verify(message, this.#cipher.publicKey);
  }

  // Drops whatever it can before the signature check, cheapest test first.
  receive(topic, wire, arrival) {
    const { socketId, isRetained, readPresence } = arrival;
    const [, sender, name] = this.#topicPattern.exec(topic) ?? [];
    if (!sender) return void (counters.dropped += 1);
    if (wire.length === 0) return;
    remember(this.#seenTopics, topic, true);
    if (sender === this.#cipher.publicKey || this.#open.signal.aborted) return;
    // Each broker brings a copy of a message, but has its own say on who is here.
    const source = name === PRESENCE ? `${socketId} ${topic}` : topic;
    if (this.#floods.holds(sender, source, () => this.receive(topic, wire, arrival))) {
      return void (counters.dropped += 1);
    }
    const id = `${source} ${idOf(wire)}`;
    // A device repeats "here" in the same bytes, so of presence only the last message is remembered.
    const seenKey = name === PRESENCE ? source : id;
    if (this.#seenIds.get(seenKey) === id) return;
    const message = this.#cipher.decrypt(topic, wire);
    if (!message) return void (counters.dropped += 1);
    remember(this.#seenIds, seenKey, id);
    if (!message.isReadable) return;
    const read = () => {
      // A private message decrypts only if its sender made it, so its signature can go unchecked.
      const signed = message.isPrivate || this.#verify(message, sender);
      const payload = signed && this.#cipher.payloadOf(message, sender);
      if (!payload) return void (counters.dropped += 1);
      if (!isRetained) this.#floods.count(sender);
      if (name === PRESENCE) readPresence(sender, payload);
      else this.#deliver(sender, name, payload, message);
    };
    // Pieces queue apart from their sender's other messages, which therefore never wait for them.
    this.#inbox.add(isPiece(topic) ? `${sender} pieces` : sender, source, read, () => {
      counters.dropped += 1;
      // It may be the newest, pushed out by replays, in which case its owner will send it again.
      if (this.#seenIds.get(seenKey) === id) this.#seenIds.delete(seenKey);
    });
  }

  // Tells the listener of any change in how the brokers are doing, or in who is here.
  report() {
    soon(() => {
      const before = this.#reported;
      const up = this.#brokers.filter((broker) => broker.state === "up");
      const allTried = this.#brokers.every((broker) => broker.state !== "connecting");
      const connected = up.length > 0 || allTried || before.connected !== null ? up.length : null;
      const seemsVacant = this.gmKey && allTried && connected && up.every((it) => it.lacksGm);
      const report = JSON.stringify({
        brokers: this.#brokers.map(({ address, state }) => [address.url, state]),
        ignored: this.#floods.ignored,
        isVacant: this.#hasStayedVacant(seemsVacant),
      });
      const here = new Set(this.#brokers.flatMap((broker) => broker.presence.here));
      const isCaughtUp = this.#haveAllBeenRead(up) && (before.isCaughtUp || this.#inbox.isEmpty);
      this.#reported = { connected, here, report, isCaughtUp };
      if (isCaughtUp !== before.isCaughtUp) this.#tell("caught_up", isCaughtUp);
      if (report !== before.report) this.#tell("reported", report);
      if (connected !== before.connected) this.#tell("connected", connected);
      for (const key of before.here) if (!here.has(key)) this.#tell("presence", key, false);
      for (const key of here) if (!before.here.has(key)) this.#tell("presence", key, true);
    });
  }

  // Once one broker has been read, another that failed last time is not waited for.
  #haveAllBeenRead(up) {
    const hasReadOne = up.some((broker) => !broker.isReading);
    return this.#brokers.every((broker) => !broker.isReading || (hasReadOne && broker.hasFailed));
  }

  #hasStayedVacant(seemsVacant) {
    if (!seemsVacant) {
      clearTimeout(this.#vacancy?.timer);
      this.#vacancy = null;
      return false;
    }
    const vacancy = (this.#vacancy ??= { isSure: false });
    vacancy.timer ??= setTimeout(() => {
      vacancy.isSure = true;
      this.report();
    }, VACANT_MS);
    return vacancy.isSure;
  }

  #topic(name, owner) {
    return `${this.#cipher.topicRoot}/${owner || this.#cipher.publicKey}/${name}`;
  }

  // Replies leave now, since a later task would wait for the page to be drawn and painted.
  #onAllRead() {
    if (this.#outbox.size > 0) this.#flush();
    if (!this.#reported.isCaughtUp) this.report();
  }

  #queue(topic, send) {
    if (this.#outbox.size === 0) soon(() => this.#flush());
    this.#outbox.delete(topic);
    this.#outbox.set(topic, send);
  }

  // Of a large message's pieces it encrypts only one, and leaves the rest for later tasks.
  #flush() {
    const waiting = [...this.#outbox.keys()];
    const piece = waiting.find(isPiece);
    for (const topic of waiting.filter((each) => each === piece || !isPiece(each))) {
      const send = this.#outbox.get(topic);
      this.#outbox.delete(topic);
      try {
        send();
      } catch (error) {
        // One recipient's unusable key must not hold up the messages to the others.
        reportError(error);
      }
    }
    if (this.#outbox.size > 0) soon(() => this.#flush());
    else if (this.#isResuming) this.resume();
  }

  #set(topic, wire) {
    this.written.set(topic, wire);
    for (const broker of this.#brokers) broker.write(topic, wire);
  }

  #verify(message, sender) {
    counters.signatureChecks += 1;
    return this.#cipher.verify(message, sender);
  }

  #deliver(sender, name, payload, { topic, isPrivate }) {
    const last = this.#lastPayloads.get(topic);
    if (last && sameBytes(last, payload)) return;
    remember(this.#lastPayloads, topic, payload);
    this.#tell("received", sender, name, payload, isPrivate);
  }

  #tell(event, ...values) {
    if (!this.#open.signal.aborted) this.#listener(event, ...values);
  }
}
