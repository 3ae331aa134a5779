// How an image of Python's memory is stored. The unused stack and heap, near half of it, are
// left out.

// FNV-1a over 32-bit words. It looks for accidents, and SHA-256 would take several times as long.
export function checksum(buffer) {
  const words = new Int32Array(buffer);
  let sum = words.length;
  for (let at = 0; at < words.length; at++) sum = Math.imul(sum ^ words[at], 16777619);
  return sum;
}

// The bytes at which the longest run of zeros begins and ends.
function longestGap(buffer) {
  const words = new Int32Array(buffer);
  let gap = [0, 0];
  for (let at = 0, from = 0; at < words.length; at++) {
    if (words[at] === 0) continue;
    if (at - from > gap[1] - gap[0]) gap = [from, at];
    from = at + 1;
  }
  return gap.map((word) => 4 * word);
}

// The response to store for Pyodide's snapshot, which is a header and then the whole memory.
// `parts` are those of the app that it has imported.
export async function pack(snapshot, memorySize, parts) {
  const [from, to] = longestGap(snapshot.buffer);
  const end = 4 * (new Int32Array(snapshot.buffer).findLastIndex(Boolean) + 1);
  const pieces = [snapshot.subarray(0, from), snapshot.subarray(to, end)];
  const kept = await new Blob(pieces).arrayBuffer();
  const tailAt = to - (snapshot.length - memorySize);
  const layout = { memorySize, headSize: from, tailAt, parts, sum: checksum(kept) };
  return new Response(kept, { headers: { Layout: JSON.stringify(layout) } });
}

export const layoutOf = (response) => JSON.parse(response.headers.get("Layout"));
