// Updates the page. Python renders each region of the frame as HTML; this patches it into place.

const CONTROLS = "a, button, input, select, textarea";
const FIELDS = "[data-input]";

// `data-same` is a stub for a part that has not changed. Equal subtrees are skipped too, unless
// they hold a field, whose text or choice can be other than its attributes say.
const differs = (from, to) =>
  !to.hasAttribute("data-same") &&
  (!from.isEqualNode(to) || from.matches(FIELDS) || from.querySelector(FIELDS) !== null);

// To put a card at the top, morphdom would move all the others, and the whole log would be laid out
// again. So each new card gets an empty element there, for it to fill.
function makeRoomInLog(from, to) {
  const first = from.firstElementChild;
  for (const card of to.children) {
    const isNew = card.id && !card.hasAttribute("data-same") && !document.getElementById(card.id);
    if (!first || !isNew) return;
    first.before(card.cloneNode(false));
  }
}

function beforeUpdate(from, to) {
  if (to.getAttribute("role") === "log") makeRoomInLog(from, to);
  return differs(from, to);
}

const nameOf = (control) =>
  control.getAttribute("aria-label") ?? (control.labels?.[0]?.firstChild ?? control).textContent;

function focusHeading() {
  const scope = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
  scope.querySelector("h1, h2[tabindex]")?.focus({ preventScroll: true });
}

// Elements are matched by position, so a line that appears above the focused control can make
// another control of it. This returns a function that finds the right one again.
function holdFocus(region) {
  const held = document.activeElement;
  if (!held.matches(CONTROLS)) return null;
  const [name, tap, caret] = [nameOf(held), held.dataset.tap, held.selectionStart];
  const sameNamed = () =>
    [...region.querySelectorAll(held.tagName)].filter((each) => nameOf(each) === name);
  const sameTap = (control) => tap && control.dataset.tap === tap;
  const place = caret == null ? 0 : sameNamed().indexOf(held);
  return () => {
    if (held === document.activeElement && (nameOf(held) === name || sameTap(held))) return;
    const match = [...region.querySelectorAll("[data-tap]")].find(sameTap) ?? sameNamed()[place];
    match?.focus({ preventScroll: true });
    if (match && caret != null) match.setSelectionRange(caret, caret);
  };
}

// Python counts characters, and a field counts UTF-16 units.
function installSelection() {
  const visited = new WeakSet();
  const field = () => document.querySelector("#main textarea");
  const characters = (units) => [...field().value.slice(0, units)].length;
  const units = (count) => [...field().value].slice(0, count).join("").length;
  document.addEventListener("focusin", (event) => visited.add(event.target));
  globalThis.tankardsSelection = () =>
    visited.has(field()) ? [field().selectionStart, field().selectionEnd].map(characters) : [];
  globalThis.tankardsSelect = (start, end) => {
    field()?.setSelectionRange(units(start), units(end));
    field()?.focus(); // which also scrolls to the selection
  };
}

// An element with `data-place` is scrolled as it was when it last showed that same thing.
const places = new Map();
const lastShown = new WeakMap();

function notePlaces(region) {
  for (const each of region.querySelectorAll("[data-place]")) {
    places.set(region.id + each.dataset.place, each.scrollTop);
    lastShown.set(each, each.dataset.place);
  }
}

function restorePlaces(region) {
  for (const each of region.querySelectorAll("[data-place]")) {
    const place = places.get(region.id + each.dataset.place) ?? 0;
    if (each.scrollTop !== place) each.scrollTop = place;
    // One that scrolls with the screen, and was turned at its foot, shows the next from its top.
    const isTurned = lastShown.has(each) && lastShown.get(each) !== each.dataset.place;
    if (isTurned && each.getBoundingClientRect().top < 0) each.parentElement.scrollIntoView();
  }
}

// A dialog is open exactly while it has content. Beside a map it is not modal, which would put the
// map out of reach, so the rest of the page is made inert instead.
function openOrClose(dialog) {
  const isOpen = dialog.hasChildNodes();
  const isBeside = isOpen && dialog.id === "dialog" && !!document.querySelector("#map battle-map");
  if (dialog.open === isOpen && dialog.classList.contains("beside-map") === isBeside) return;
  if (dialog.id === "dialog") setBesideMap(dialog, isBeside);
  if (dialog.open) dialog.close();
  if (isOpen) isBeside ? dialog.show() : dialog.showModal();
}

function setBesideMap(dialog, isBeside) {
  dialog.classList.toggle("beside-map", isBeside);
  for (const each of document.querySelectorAll("#top, #main, #log, #dock")) each.inert = isBeside;
}

function closeOnEscape(event) {
  const dialog = document.querySelector("dialog.beside-map");
  if (event.key !== "Escape" || !dialog || document.querySelector("#prompt[open]")) return;
  setBesideMap(dialog, false);
  dialog.close();
}

export function install(morphdom) {
  installSelection();
  document.addEventListener("keydown", closeOnEscape);
  globalThis.tankardsFocus = focusHeading;
  globalThis.tankardsShrink = (bytes, isSvg, mostPixels, mostSide, mostBytes, then) =>
    import("./shrink.js")
      .then(({ shrink }) => shrink(bytes, isSvg, { mostPixels, mostSide, mostBytes }))
      .catch(() => "unreadable")
      .then(then);
  globalThis.tankardsCover = (bytes, height, boxes, mostBytes, then) =>
    import("./shrink.js")
      .then(({ cover }) => cover(bytes, height, boxes, mostBytes))
      .catch(() => "unreadable")
      .then(then);
  globalThis.tankardsMorph = (id, html) => {
    const region = document.getElementById(id);
    const hadFocus = region.contains(document.activeElement);
    const restoreFocus = hadFocus ? holdFocus(region) : null;
    const title = region.querySelector("h2")?.textContent;
    const wanted = region.cloneNode(false);
    wanted.innerHTML = html;
    notePlaces(region);
    morphdom(region, wanted, { childrenOnly: true, onBeforeElUpdated: beforeUpdate });
    restorePlaces(region);
    restoreFocus?.();
    if (region.querySelector("stored-picture:not(:defined)")) import("./pictures.js");
    if (region.querySelector(".television")) import("./television.js");
    if (region.querySelector("battle-map:not(:defined)")) import("./map.js");
    document.querySelector("battle-map")?.pageChanged?.();

    if (id === "map" && document.querySelector("#dialog[open]")) {
      openOrClose(document.getElementById("dialog"));
    }
    if (region instanceof HTMLDialogElement) {
      openOrClose(region);
      const typing = document.activeElement.matches("dialog input");
      if (html && !typing && title !== region.querySelector("h2").textContent) {
        region.scrollTop = 0;
        focusHeading();
      }
    }
    if (hadFocus && document.activeElement === document.body) focusHeading();
  };
}
