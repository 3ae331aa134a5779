// One MQTT connection over a WebSocket, which is never opened a second time.
import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import mqtt from "mqtt";

export const CONNECT_MS = 10_000;
const KEEPALIVE_S = 20;
// MQTT's own bytes in a PUBLISH packet, give or take one.
const PACKET_HEADER = 5;
// What a broker answers to a bad user name or password, and to a client that it does not admit.
const REFUSED_LOGIN = [4, 5];

export const ERASED = new Uint8Array();

// Totals over every broker since the page loaded, for benchmarks and tests.
export const counters = {
  sentBytes: 0,
  sentMessages: 0,
  receivedBytes: 0,
  receivedMessages: 0,
  signatureChecks: 0,
  dropped: 0,
};

export const newSocketId = () => bytesToHex(randomBytes(11));

// Gives a client that connects in a moment. `onLost` may be called more than once, and is told
// "login-refused" if that was the cause.
export function openSocket({ url, username, password }, { id, will, onConnect, onMessage, onLost }) {
  // The address of the broker inside `tankards serve` is a path on the page's own host.
  const client = mqtt.connect(new URL(url, location).href.replace(/^http/, "ws"), {
    username: username || undefined,
    password: password || undefined,
    clientId: id,
    will,
    keepalive: KEEPALIVE_S,
    reconnectPeriod: 0,
    manualConnect: true,
    // The default timer is a blob worker, which the content policy blocks.
    timerVariant: "native",
    // Otherwise it fills a table of 65,536 buffers at the first packet.
    writeCache: false,
  });
  const lost = (error) => onLost(REFUSED_LOGIN.includes(error?.code) ? "login-refused" : undefined);
  client.on("close", lost).on("error", lost).on("connect", onConnect);
  client.on("message", (topic, buffer, { retain }) => {
    counters.receivedBytes += PACKET_HEADER + topic.length + buffer.length;
    counters.receivedMessages += 1;
    onMessage(topic, new Uint8Array(buffer.buffer, buffer.byteOffset, buffer.length), retain);
  });
  try {
    client.connect();
  } catch {
    // A page on https may not even try a ws: address.
    queueMicrotask(lost);
  }
  return client;
}

export function publish(client, topic, wire) {
  counters.sentBytes += PACKET_HEADER + topic.length + wire.length;
  counters.sentMessages += 1;
  client.publish(topic, wire, { retain: true });
}

// Ends a socket at once, so that the broker publishes its will.
export function dropSocket(client) {
  if (client.stream) client.end(true);
}
