// Ignores a device that sends too much. Only messages that it is known to have written count, so
// that nobody can have another device ignored.

const MAX_SENDERS = 256;
const MAX_HELD = 64;

export class Floods {
  #limit;
  #onChange;
  #times = new Map();
  // For each ignored device, what to do with the last message on each of its topics afterwards.
  #held = new Map();

  // More than `limit.messages` in `limit.seconds` are a flood, and cost `limit.ignored` seconds.
  constructor(limit, onChange) {
    this.#limit = limit;
    this.#onChange = onChange;
  }

  get ignored() {
    return [...this.#held.keys()];
  }

  count(sender) {
    if (!this.#limit || this.#held.has(sender)) return;
    const now = performance.now();
    const isRecent = (time) => now - time < this.#limit.seconds * 1000;
    const times = [...(this.#times.get(sender) ?? []).filter(isRecent), now];
    this.#times.delete(sender);
    if (times.length > this.#limit.messages) return this.#ignore(sender);
    this.#times.set(sender, times);
    if (this.#times.size > MAX_SENDERS) this.#times.delete(this.#times.keys().next().value);
  }

  // Whether the sender is ignored. If so, `later` is called when that ends, unless it is replaced.
  holds(sender, topic, later) {
    const held = this.#held.get(sender);
    if (held && (held.size < MAX_HELD || held.has(topic))) held.set(topic, later);
    return Boolean(held);
  }

  #ignore(sender) {
    const held = new Map();
    this.#held.set(sender, held);
    this.#onChange();
    setTimeout(() => {
      this.#held.delete(sender);
      this.#onChange();
      for (const later of held.values()) later();
    }, this.#limit.ignored * 1000);
  }
}
