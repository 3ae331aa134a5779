// How an image of Python's memory is stored: the part in use, its checksum and its whole size.

// FNV-1a over 32-bit words. It looks for accidents, and SHA-256 would take several times as long.
function checksum(bytes) {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >>> 2);
  let sum = bytes.length;
  for (let at = 0; at < words.length; at++) sum = Math.imul(sum ^ words[at], 16777619);
  return String(sum);
}

export function pack(snapshot, memorySize) {
  const words = new Int32Array(snapshot.buffer);
  const bytes = snapshot.subarray(0, 4 * (words.findLastIndex(Boolean) + 1));
  return new Response(bytes, { headers: { Checksum: checksum(bytes), "Memory-Size": memorySize } });
}

export async function unpack(response) {
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (checksum(bytes) !== response.headers.get("Checksum")) throw new Error("Damaged snapshot");
  return { bytes, memorySize: Number(response.headers.get("Memory-Size")) };
}
