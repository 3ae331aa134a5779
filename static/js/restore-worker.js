// Reads and checks a stored image, while the page's own thread starts Python.
import { checksum } from "./image.js";

async function read(blob) {
  const contents = await blob.arrayBuffer();
  postMessage({ contents, sum: checksum(contents) }, [contents]);
}

onmessage = ({ data }) => read(data).catch(() => postMessage({}));
