// Long texts between Python and localStorage. Pyodide converts a string a character at a time, and
// a tap reads each save that it uses again. So they cross as bytes, and only if they have changed.
const LONG = 2000; // as in local_storage.py

const encoder = new TextEncoder();
const decoder = new TextDecoder();

function open(area) {
  const known = new Map(); // the long texts that Python has
  return {
    // Gives null, a short text, a long one's bytes, or true for one that Python has.
    read(key) {
      const text = area.getItem(key);
      if (text === known.get(key)) return true;
      known.delete(key);
      if (text === null || text.length < LONG) return text;
      known.set(key, text);
      return encoder.encode(text);
    },
    write: (key, text) => area.setItem(key, text),
    writeBytes(key, bytes) {
      const text = decoder.decode(bytes);
      area.setItem(key, text);
      known.set(key, text);
    },
    remove(key) {
      area.removeItem(key);
      known.delete(key);
    },
    names: (prefix) =>
      JSON.stringify(
        Object.keys(area)
          .filter((key) => key.startsWith(prefix))
          .map((key) => key.slice(prefix.length)),
      ),
  };
}

export function install() {
  globalThis.tankardsStorage = open;
}
