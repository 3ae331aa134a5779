// Encrypts and signs a live table's messages. On the wire a message is
//
//   nonce | encrypted with the table's key: (signature | recipient | body)
//
// A private message's body is encrypted once more, with a key that only its two ends can derive.
// The recipient of any other is all zeros. Both ciphers and the signature cover the topic.
import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { ed25519, x25519 } from "@noble/curves/ed25519.js";
import { hkdf } from "@noble/hashes/hkdf.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";

const [NONCE, SIGNATURE, KEY, TAG] = [24, 64, 32, 16];
const MAX_PAYLOAD = 60_000; // as in tankards/live/transport.py
const SHORTEST = NONCE + SIGNATURE + KEY + TAG;
export const LONGEST = SHORTEST + TAG + MAX_PAYLOAD;
const EVERYONE = new Uint8Array(KEY);
// The last character has two spare bits. They must be zero, so that a key has one spelling.
export const KEY_PATTERN = "[\\w-]{42}[AEIMQUYcgkosw048]";

export const sameBytes = (a, b) => a.length === b.length && a.every((byte, at) => byte === b[at]);

// Tells messages apart without reading them through.
export const idOf = (wire) => bytesToHex(wire.subarray(0, NONCE)) + bytesToHex(wire.subarray(-TAG));

function decodeKey(text) {
  if (!new RegExp(`^${KEY_PATTERN}$`).test(text)) throw new Error("A key is not valid.");
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}

function encodeKey(bytes) {
  const text = btoa(String.fromCharCode(...bytes));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

const derive = (secret, salt, use) => hkdf(sha256, secret, salt, utf8ToBytes(`tankards ${use}`), KEY);
const aead = (key, nonce, topic) => xchacha20poly1305(key, nonce, utf8ToBytes(topic));

// Ed25519 would hash a long message twice with SHA-512, which is slow in JavaScript.
const digest = (topic, recipient, body) =>
  sha256.create().update(utf8ToBytes(`${topic}\0`)).update(recipient).update(body).digest();

export class Cipher {
  #secret;
  #tableKey;
  #privateKey;
  #publicBytes;
  #pairKeys = new Map();
  // Each nonce begins with this, so that this tab can tell its messages from another tab's.
  #noncePrefix = randomBytes(8);

  // Throws if a key is not valid.
  constructor(secret, privateKey, gmKey) {
    this.#secret = decodeKey(secret);
    this.#privateKey = decodeKey(privateKey);
    if (gmKey && !ed25519.utils.isValidPublicKey(decodeKey(gmKey), false)) {
      throw new Error("A key is not valid.");
    }
    this.#tableKey = derive(this.#secret, undefined, "table key");
    this.#publicBytes = ed25519.getPublicKey(this.#privateKey);
    this.publicKey = encodeKey(this.#publicBytes);
    this.topicRoot = bytesToHex(derive(this.#secret, undefined, "topic").subarray(0, 16));
  }

  // The bytes to publish. With `to`, only the device with that public key can read the payload.
  encrypt(topic, payload, to = "") {
    const nonce = concatBytes(this.#noncePrefix, randomBytes(NONCE - this.#noncePrefix.length));
    const recipient = to ? decodeKey(to) : EVERYONE;
    const body = to ? aead(this.#pairKey(to), nonce, topic).encrypt(payload) : payload;
    const signature = ed25519.sign(digest(topic, recipient, body), this.#privateKey);
    const signed = concatBytes(signature, recipient, body);
    return concatBytes(nonce, aead(this.#tableKey, nonce, topic).encrypt(signed));
  }

  // The cheap half of reading. It gives null unless someone with the secret wrote to this topic.
  decrypt(topic, wire) {
    if (wire.length < SHORTEST || wire.length > LONGEST) return null;
    const nonce = wire.slice(0, NONCE);
    let signed;
    try {
      signed = aead(this.#tableKey, nonce, topic).decrypt(wire.subarray(NONCE));
    } catch {
      return null;
    }
    const recipient = signed.subarray(SIGNATURE, SIGNATURE + KEY);
    const isPrivate = !sameBytes(recipient, EVERYONE);
    return {
      topic,
      nonce,
      recipient,
      isPrivate,
      isReadable: !isPrivate || sameBytes(recipient, this.#publicBytes),
      isFromThisTab: this.#noncePrefix.every((byte, at) => byte === nonce[at]),
      signature: signed.subarray(0, SIGNATURE),
      body: signed.subarray(SIGNATURE + KEY),
    };
  }

  // The costly half: whether `sender` signed a decrypted message.
  verify({ topic, signature, recipient, body }, sender) {
    const signed = digest(topic, recipient, body);
    return ed25519.verify(signature, signed, decodeKey(sender), { zip215: false });
  }

  // The payload, or null if it is private and is not from `sender` to this device.
  payloadOf({ topic, nonce, isPrivate, body }, sender) {
    try {
      const payload = isPrivate ? aead(this.#pairKey(sender), nonce, topic).decrypt(body) : body;
      return payload.length > MAX_PAYLOAD ? null : payload;
    } catch {
      return null;
    }
  }

  #pairKey(other) {
    if (!this.#pairKeys.has(other)) {
      const { toMontgomery, toMontgomerySecret } = ed25519.utils;
      const ours = toMontgomerySecret(this.#privateKey);
      const shared = x25519.getSharedSecret(ours, toMontgomery(decodeKey(other)));
      this.#pairKeys.set(other, derive(shared, this.#secret, "pair key"));
    }
    return this.#pairKeys.get(other);
  }
}
