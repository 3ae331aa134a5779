// Redraws a picture's file as a small JPEG. An <img> reads it, since only that both turns a photo
// upright and reads SVG, and in Safari HEIC.
const QUALITIES = [0.86, 0.76, 0.66, 0.56];
const SMALLER = 0.85; // at each step, once the lowest quality is still too large
const SAMPLE_SIDE = 64;
const FOG = "#79828e"; // as in 23-map-terrain.css

async function decoded(bytes, isSvg) {
  // The content policy allows `data:` and no `blob:`. Any type but SVG is told by its contents.
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([bytes], { type: isSvg ? "image/svg+xml" : "image/jpeg" }));
  await finished(reader);
  const image = Object.assign(new Image(), { src: reader.result });
  await finished(image);
  return image;
}

const finished = (loading) =>
  new Promise((onload, onerror) => Object.assign(loading, { onload, onerror }));

function drawn(image, width, height, backdrop = "transparent") {
  const [across, down] = [width, height].map((side) => Math.max(1, Math.round(side)));
  const canvas = Object.assign(document.createElement("canvas"), { width: across, height: down });
  const context = canvas.getContext("2d");
  context.fillStyle = backdrop;
  context.fillRect(0, 0, across, down);
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, across, down);
  return context;
}

// A JPEG has no transparency. White goes behind, unless the drawing itself is nearly white.
function backdropFor(image) {
  const sample = drawn(image, SAMPLE_SIDE, SAMPLE_SIDE);
  const { data } = sample.getImageData(0, 0, SAMPLE_SIDE, SAMPLE_SIDE);
  let [light, covered] = [0, 0];
  for (let at = 0; at < data.length; at += 4) {
    light += data[at + 3] * Math.min(data[at], data[at + 1], data[at + 2]);
    covered += data[at + 3];
  }
  return light > 225 * covered ? "#222" : "white";
}

// Gives the JPEG's bytes or "too-many-pixels", and rejects a file that is no picture.
export async function shrink(bytes, isSvg, { mostPixels, mostSide, mostBytes }) {
  const image = await decoded(bytes, isSvg);
  const [width, height] = [image.naturalWidth || mostSide, image.naturalHeight || mostSide];
  if (!isSvg && width * height > mostPixels) return "too-many-pixels";
  const fitting = mostSide / Math.max(width, height);
  const scale = isSvg ? fitting : Math.min(1, fitting);
  return encoded(image, width * scale, height * scale, backdropFor(image), mostBytes);
}

// Gives a copy of a JPEG's top `height` pixels, with boxes painted over. They are painted before
// anything is scaled or compressed, so that nothing under them has a part in the copy.
export async function cover(bytes, height, boxes, mostBytes) {
  const image = await decoded(bytes, false);
  const width = image.naturalWidth;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  context.drawImage(image, 0, 0);
  context.fillStyle = FOG;
  for (const [left, top, right, bottom] of boxes) {
    context.fillRect(left, top, right - left, bottom - top);
  }
  return encoded(canvas, width, height, FOG, mostBytes);
}

async function encoded(image, width, height, backdrop, mostBytes) {
  for (let scale = 1; ; scale *= SMALLER) {
    const { canvas } = drawn(image, width * scale, height * scale, backdrop);
    for (const quality of QUALITIES) {
      const jpeg = await new Promise((made) => canvas.toBlob(made, "image/jpeg", quality));
      if (jpeg.size <= mostBytes) return new Uint8Array(await jpeg.arrayBuffer());
    }
  }
}
