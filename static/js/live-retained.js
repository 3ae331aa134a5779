// Keeps this device's topics on one socket's broker as they should be. A broker can lose a message,
// and anyone can overwrite one. The sign that a write has arrived is that it comes back: its echo.
import { sameBytes } from "./live-cipher.js";

const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 8000;
const QUIET_MS = 30_000;
// How long an echo may take. It doubles at each miss, and a large message gets longer.
const ECHO_MS = 3000;
const SLOWEST_BYTES_PER_MS = 10;
const MAX_MISSES = 4;
// A free broker may allow as few as ten messages a second, and taps need some of them.
const PIECE_GAP_MS = 150;
// Two tabs with one key would otherwise overwrite each other for ever.
const MAX_REPAIRS_OF_OTHER_TAB = 2;

// Whether a topic holds a later piece of a large message.
export const isPiece = (topic) => /\/\d+-[^/]*$/.test(topic);

export class RetainedTopics {
  #topics = new Map();
  #waitingPieces = new Set();
  #pieceOnItsWay = null;
  #gap;
  #echoedAt = 0;
  #publish;
  #isFromOtherTab;
  #onSilent;

  // `onSilent` is called if the broker has stopped sending anything back.
  constructor(publish, isFromOtherTab, onSilent) {
    this.#publish = publish;
    this.#isFromOtherTab = isFromOtherTab;
    this.#onSilent = onSilent;
  }

  // Sends a message, unless the broker is known to hold it.
  write(topic, wire, isHeld = false) {
    this.forget(topic);
    const state = { wire, echoed: isHeld, misses: 0, repairs: 0, repairedAt: 0, contests: 0 };
    this.#topics.set(topic, state);
    if (!isHeld) this.#send(topic);
  }

  forget(topic) {
    clearTimeout(this.#topics.get(topic)?.timer);
    this.#topics.delete(topic);
    this.#waitingPieces.delete(topic);
    this.#endPiece(topic);
  }

  // Takes note of what the broker now holds, and repairs it after a delay if it is wrong.
  observe(topic, wire) {
    const state = this.#topics.get(topic);
    if (!state) return;
    if (sameBytes(wire, state.wire)) {
      clearTimeout(state.timer);
      Object.assign(state, { echoed: true, timer: null, found: null, misses: 0 });
      this.#echoedAt = performance.now();
      this.#waitingPieces.delete(topic);
      this.#endPiece(topic);
      return;
    }
    state.found = wire;
    // What arrives before a write's echo was on the broker before it, unless the write was lost.
    if (state.timer || !state.echoed) return;
    if (performance.now() - state.repairedAt > QUIET_MS) state.repairs = 0;
    const delay = Math.min(FIRST_DELAY_MS * 2 ** state.repairs, LONGEST_DELAY_MS);
    state.timer = setTimeout(() => this.#repair(topic, state), delay);
  }

  // Sends the pieces that wait, all at once, since the socket is about to close.
  flush() {
    for (const topic of this.#waitingPieces) this.#publish(topic, this.#topics.get(topic).wire);
  }

  stop() {
    for (const { timer } of this.#topics.values()) clearTimeout(timer);
    clearTimeout(this.#gap);
    this.#topics.clear();
    this.#waitingPieces.clear();
  }

  #send(topic) {
    if (!isPiece(topic)) return this.#transmit(topic);
    this.#waitingPieces.add(topic);
    if (this.#pieceOnItsWay === null) this.#nextPiece();
  }

  #transmit(topic) {
    const state = this.#topics.get(topic);
    const sentAt = performance.now();
    const patience = ECHO_MS * 2 ** state.misses + state.wire.length / SLOWEST_BYTES_PER_MS;
    state.timer = setTimeout(() => this.#onMiss(topic, state, sentAt), patience);
    this.#publish(topic, state.wire);
  }

  #nextPiece() {
    const [topic = null] = this.#waitingPieces;
    [this.#pieceOnItsWay, this.#gap] = [topic, null];
    if (this.#waitingPieces.delete(topic)) this.#transmit(topic);
  }

  #endPiece(topic) {
    if (topic !== this.#pieceOnItsWay) return;
    this.#gap ??= setTimeout(() => this.#nextPiece(), PIECE_GAP_MS);
  }

  #onMiss(topic, state, sentAt) {
    state.timer = null;
    this.#endPiece(topic);
    // A broker need not pass on an erasure, so the lack of that echo says little.
    if (state.wire.length === 0 && state.misses > 0) return;
    if (state.misses > 1 && this.#echoedAt < sentAt) return this.#onSilent();
    state.misses = Math.min(state.misses + 1, MAX_MISSES);
    this.#repair(topic, state);
  }

  #repair(topic, state) {
    state.timer = null;
    const isContested = state.found && this.#isFromOtherTab(topic, state.found);
    if (isContested && ++state.contests > MAX_REPAIRS_OF_OTHER_TAB) return;
    Object.assign(state, { echoed: false, repairs: state.repairs + 1 });
    state.repairedAt = performance.now();
    this.#send(topic);
  }
}
