// Paces the messages that need a signature check, so that a flood cannot freeze the page.
// Senders take turns, one message to a task. Past a limit the oldest go, as a topic holds a state.
import { soon } from "./live-tasks.js";

const BURST = 200;
const PER_SECOND = 50;
const MAX_SENDERS = 128;
const MAX_PER_SENDER = 128;
const MAX_PER_TOPIC = 4;

export class Inbox {
  #queues = new Map();
  #allowance = BURST;
  #countedAt = performance.now();
  #scheduled = false;
  #onEmpty;

  constructor(onEmpty) {
    this.#onEmpty = onEmpty;
  }

  // Queues a message. Later either `read` is called or, if there is no room for it, `drop`.
  add(sender, topic, read, drop) {
    if (!this.#queues.has(sender)) {
      if (this.#queues.size >= MAX_SENDERS) return drop();
      this.#queues.set(sender, []);
    }
    const queue = this.#queues.get(sender);
    queue.push({ topic, read, drop });
    this.#schedule();
    const ofTopic = queue.filter((entry) => entry.topic === topic);
    if (ofTopic.length > MAX_PER_TOPIC) queue.splice(queue.indexOf(ofTopic[0]), 1)[0].drop();
    else if (queue.length > MAX_PER_SENDER) queue.shift().drop();
  }

  get isEmpty() {
    return this.#queues.size === 0;
  }

  clear() {
    this.#queues.clear();
  }

  #schedule() {
    if (this.#scheduled || this.#queues.size === 0) return;
    this.#scheduled = true;
    const now = performance.now();
    const earned = ((now - this.#countedAt) * PER_SECOND) / 1000;
    this.#allowance = Math.min(BURST, this.#allowance + earned) - 1;
    this.#countedAt = now;
    if (this.#allowance >= 0) soon(() => this.#readNext());
    else setTimeout(() => this.#readNext(), (-this.#allowance * 1000) / PER_SECOND);
  }

  #readNext() {
    this.#scheduled = false;
    if (this.#queues.size === 0) return;
    const [[sender, queue]] = this.#queues;
    const { read } = queue.shift();
    this.#queues.delete(sender);
    if (queue.length > 0) this.#queues.set(sender, queue);
    this.#schedule();
    read();
    if (this.isEmpty) this.#onEmpty();
  }
}
