// The morph call. Python renders each region of the frame as HTML; this patches it into place.

// Equal subtrees are skipped, but a field can hold other text than its attributes say.
const differs = (from, to) =>
  !from.isEqualNode(to) || from.matches("input, textarea, select");

// Keeps the keyboard's place when the focused control has gone from the page.
function focusHeading() {
  const scope = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
  scope.querySelector("h1, h2[tabindex]")?.focus({ preventScroll: true });
}

export function install(morphdom) {
  globalThis.tankardsFocus = focusHeading;
  globalThis.tankardsMorph = (id, html) => {
    const region = document.getElementById(id);
    const wanted = region.cloneNode(false);
    const hadFocus = region.contains(document.activeElement);
    wanted.innerHTML = html;
    morphdom(region, wanted, { childrenOnly: true, onBeforeElUpdated: differs });

    // A dialog is open exactly while it has content.
    if (region instanceof HTMLDialogElement && region.open !== Boolean(html)) {
      html ? region.showModal() : region.close();
      if (html) focusHeading();
    }
    if (hadFocus && document.activeElement === document.body) focusHeading();
  };
}
