"""Picture files that a browser draws for a test, and how each must look once it is stored."""

from base64 import b64decode

from support.pictures import segment

# A file whose left half has a colour. The rest is transparent, or with `noisy` hard to pack.
MAKE_FILE = """([type, width, height, colour, noisy]) => {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  const noise = context.createImageData(width, height);
  for (let at = 0, n = 1; noisy && at < noise.data.length; at++) {
    noise.data[at] = (n = (n * 48271) % 2147483647) % 256;
  }
  context.putImageData(noise, 0, 0);
  context.fillStyle = colour;
  context.fillRect(0, 0, width / 2, height);
  return canvas.toDataURL(type).split(",")[1];
}"""
# Its size, and its top left and bottom right corners, with 0 to 3 for each of red, green and blue.
LOOK = """async (image) => {
  await image.decode();
  const [width, height] = [image.naturalWidth, image.naturalHeight];
  const context = new OffscreenCanvas(width, height).getContext("2d");
  context.drawImage(image, 0, 0);
  const at = (x, y) =>
    context.getImageData(x, y, 1, 1).data.slice(0, 3).map((it) => it >> 6).join("");
  return [width, height, at(2, 2), at(width - 2, height - 2)];
}"""
TURNED_RIGHT = b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0 at home"
SVG = b"""<?xml version="1.0"?><!-- A seal --><svg xmlns="http://www.w3.org/2000/svg"
viewBox="0 0 20 10"><style>rect { fill: blue }</style><rect width="10" height="10"/></svg>"""


def made(page, kind, width, height, colour, noisy=False):
    return b64decode(page.evaluate(MAKE_FILE, [f"image/{kind}", width, height, colour, noisy]))


def files_and_looks(page):
    """List files of several kinds, each with what `LOOK` must give for it."""
    photo = made(page, "jpeg", 2000, 1000, "red")
    return [
        (photo[:2] + segment(0xE1, TURNED_RIGHT) + photo[2:], [800, 1600, "300", "000"]),
        (made(page, "png", 300, 200, "black"), [300, 200, "000", "333"]),
        (made(page, "webp", 300, 200, "white"), [300, 200, "333", "000"]),
        (SVG, [1600, 800, "003", "333"]),
    ]
