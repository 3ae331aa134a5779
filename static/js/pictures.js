// <stored-picture entry width height alt> draws a picture straight from the archive, so that its
// bytes pass through no render. The image is in a shadow tree, which a morph leaves alone.
const REMEMBERED = 12;
const addresses = new Map(); // by entry, the latest last

// `then` is given the picture's address, or else the name of the slot that says why there is none.
function read(entry, then) {
  if (addresses.has(entry)) return then(addresses.get(entry));
  tankardsArchive.read(entry, (answered, text) => {
    const jpeg = /"jpeg": "([^"]+)"/.exec(text ?? "")?.[1];
    if (!jpeg) return then(null, answered ? "gone" : "unreachable");
    addresses.set(entry, `data:image/jpeg;base64,${jpeg}`);
    if (addresses.size > REMEMBERED) addresses.delete(addresses.keys().next().value);
    then(addresses.get(entry));
  });
}

class StoredPicture extends HTMLElement {
  static observedAttributes = ["entry", "width", "height", "alt"];
  #root = this.attachShadow({ mode: "open" });
  #drawn = null;

  connectedCallback() {
    this.attributeChangedCallback();
  }

  // A morph sets the attributes one by one, and also parses elements that it never connects.
  attributeChangedCallback() {
    queueMicrotask(() => this.isConnected && this.#draw());
  }

  #draw() {
    const values = StoredPicture.observedAttributes.map((name) => this.getAttribute(name));
    if (this.#drawn === values.join()) return;
    this.#drawn = values.join();
    const [entry, width, height, alt] = values;
    const image = Object.assign(new Image(width, height), { alt, part: "image" });
    // A blank of its size holds its place until it has been read.
    const blank = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"/>`;
    image.src = `data:image/svg+xml,${encodeURIComponent(blank)}`;
    const explain = (name) =>
      image.replaceWith(Object.assign(document.createElement("slot"), { name }));
    image.onerror = () => explain("gone");
    this.#root.replaceChildren(image);
    read(entry, (address, why) => (address ? (image.src = address) : explain(why)));
  }
}

customElements.define("stored-picture", StoredPicture);
