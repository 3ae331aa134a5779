// Tries each broker once for all that a table needs of it, with random bytes on a random topic.
import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { LONGEST, sameBytes } from "./live-cipher.js";
import { CONNECT_MS, ERASED, dropSocket, newSocketId, openSocket, publish } from "./live-socket.js";
import { soon } from "./live-tasks.js";

const ANSWER_MS = 5000;
const LARGE_ANSWER_MS = 15_000;

export class Check {
  #states;
  #listener;

  // `listener` is as for a `Table`, and hears only "reported".
  constructor(addresses, longestName, listener) {
    this.#listener = listener;
    this.#states = new Map(addresses.map(({ url }) => [url, "connecting"]));
    soon(() => this.#report());
    for (const address of addresses) {
      new Trial(address, longestName).run().then((state) => {
        this.#states.set(address.url, state);
        this.#report();
      });
    }
  }

  // The trials end by themselves, so that each clears what it wrote.
  close() {
    this.#listener = null;
  }

  #report() {
    const report = { brokers: [...this.#states], ignored: [], isVacant: false };
    this.#listener?.("reported", JSON.stringify(report));
  }
}

class Trial {
  #address;
  #filter;
  #topic;
  #client;
  #step = null;

  constructor(address, longestName) {
    const root = bytesToHex(randomBytes(16));
    this.#address = address;
    this.#filter = `${root}/+/+`;
    this.#topic = `${root}/${"k".repeat(43)}/${"n".repeat(longestName)}`;
  }

  // Gives a `BrokerState` of tankards/live/transport.py.
  async run() {
    const [small, large] = [randomBytes(32), randomBytes(LONGEST)];
    const subscribe = (then) => this.#client.subscribe(this.#filter, then);
    const send = (wire) => publish(this.#client, this.#topic, wire);
    try {
      await this.#expect("unreachable", CONNECT_MS, null, () => this.#connect());
      await this.#expect("no-echo", ANSWER_MS, small, () => subscribe(() => send(small)));
      const again = () => this.#client.unsubscribe(this.#filter, () => subscribe());
      await this.#expect("not-retaining", ANSWER_MS, small, again);
      await this.#expect("too-small", LARGE_ANSWER_MS, large, () => send(large));
      return "up";
    } catch (failure) {
      return failure;
    } finally {
      this.#end();
    }
  }

  // Does `action`, and waits for the message `wire` or, with none, for the connection.
  #expect(failure, ms, wire, action) {
    return new Promise((resolve, reject) => {
      this.#step = { wire, pass: resolve, fail: (cause = failure) => reject(cause) };
      setTimeout(() => reject(failure), ms);
      action();
    });
  }

  #connect() {
    this.#client = openSocket(this.#address, {
      id: newSocketId(),
      // A broker must take a retained will too. This one clears the topic if the broker hangs up.
      will: { topic: this.#topic, payload: "", retain: true },
      onConnect: () => this.#step.pass(),
      onMessage: (_, wire) => {
        if (this.#step.wire && sameBytes(wire, this.#step.wire)) this.#step.pass();
      },
      onLost: (cause) => this.#step.fail(cause),
    });
  }

  #end() {
    const client = this.#client;
    if (!client?.connected) return client && dropSocket(client);
    publish(client, this.#topic, ERASED);
    client.unsubscribe(this.#filter, () => client.end());
    setTimeout(() => client.stream.destroy(), ANSWER_MS);
  }
}
