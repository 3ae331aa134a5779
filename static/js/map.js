// <battle-map> works the map's gestures and keys. Zooming stays here. Everything else ends in a
// click, or for a painted stroke in an input event, which Python answers as it does any tap.

const DRAG_AFTER_PX = 8;
const EDGE_PX = 24; // a drag that is held this near the frame's edge scrolls the map
const SCROLL_PX = 6; // in each frame
const DOUBLE_TAP_MS = 350;
const ZOOM_STEP = 1.5;
const LARGEST_SQUARE_PX = 160; // zooming stops here, but always goes as far as double
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP, 0: 0 };

const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

const between = (one, other, share) => ({
  clientX: one.clientX + (other.clientX - one.clientX) * share,
  clientY: one.clientY + (other.clientY - one.clientY) * share,
});

function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { clientX: x + width / 2, clientY: y + height / 2 };
}

const nearest = (pieces, point) =>
  [...pieces].sort((a, b) => apart(middleOf(a), point) - apart(middleOf(b), point))[0];

const squareAt = ({ clientX, clientY }) =>
  document.elementFromPoint(clientX, clientY)?.closest("battle-map .square");

function placeOf(square) {
  const row = square.parentElement;
  return [[...row.children].indexOf(square), Number(row.id.replace("map-row-", ""))];
}

const squareIn = (column, row) => document.getElementById(`map-row-${row}`)?.children[column];

// The button of a target picker that stands for a token, if one is being offered.
function targetButton(piece) {
  const offeredIn = document.querySelector("#dialog[open]") ?? document;
  return offeredIn.querySelector(`[data-target="${CSS.escape(piece.dataset.who)}"] button`);
}

// The squares that one drag, or one run of Shift and the arrow keys, paints.
class Stroke {
  #places = new Set();
  #last = null;

  constructor(map) {
    this.map = map;
  }

  add(square) {
    if (!square) return;
    this.#places.add(placeOf(square).join());
    square.classList.add("brushed");
  }

  // A quick pointer reports few points, so the line between them is filled in.
  moveTo(point) {
    const from = this.#last ?? point;
    const steps = Math.ceil((4 * apart(from, point)) / this.map.squareSize) || 1;
    for (let step = 1; step <= steps; step++) this.add(squareAt(between(from, point, step / steps)));
    this.#last = point;
  }

  finish() {
    this.cancel();
    this.map.value = [...this.#places].join(" ");
    this.map.dispatchEvent(new Event("input", { bubbles: true }));
  }

  cancel() {
    for (const each of this.map.querySelectorAll(".brushed")) each.classList.remove("brushed");
  }
}

// A token on its way to another square.
class TokenDrag {
  #over = null;

  constructor(piece) {
    this.copy = document.body.appendChild(piece.cloneNode(true));
    this.copy.classList.add("dragged");
  }

  moveTo(point) {
    this.copy.style.translate = `${point.clientX}px ${point.clientY}px`;
    this.#over?.classList.remove("drop-here");
    this.#over = squareAt(point);
    this.#over?.classList.add("drop-here");
  }

  finish() {
    this.cancel();
    // The page may have been redrawn during the drag, so the token is looked for again.
    const who = CSS.escape(this.copy.dataset.who);
    const piece = document.querySelector(`.map-card .piece[data-who="${who}"]`);
    if (!(this.#over && piece)) return;
    // One that never left its square was a tap by an unsteady hand.
    if (this.#over.contains(piece)) return this.#over.click();
    const destination = placeOf(this.#over);
    piece.click();
    squareIn(...destination).click();
  }

  cancel() {
    this.copy.remove();
    this.#over?.classList.remove("drop-here");
  }
}

class BattleMap extends HTMLElement {
  #zoom = 1;
  #slot = document.createElement("slot"); // it holds the zoom, since a morph leaves it alone
  #listening = null;
  #press = null; // a pointer that is down, with its `drag` once it has moved
  #pinch = null;
  #keyStroke = null;
  #justDragged = false;
  #targetedAt = -Infinity;

  constructor() {
    super();
    this.attachShadow({ mode: "open" }).append(this.#slot);
  }

  connectedCallback() {
    this.#listening = new AbortController();
    const on = (target, type, listener, options) =>
      target.addEventListener(type, listener.bind(this), {
        signal: this.#listening.signal,
        ...options,
      });
    on(document, "pointerdown", this.#onPointerDown);
    on(document, "pointermove", this.#onPointerMove);
    on(document, "pointerup", this.#onPointerUp);
    on(document, "pointercancel", this.#cancel);
    on(document, "click", this.#onClick, { capture: true });
    on(document, "keydown", this.#onKeyDown);
    on(document, "keyup", ({ key }) => key === "Shift" && this.#finishKeyStroke());
    on(this, "focusin", this.#onFocus);
    on(this, "wheel", this.#onWheel, { passive: false });
    for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
      on(this, type, this.#onTouches, { passive: false });
    }
    this.pageChanged();
  }

  disconnectedCallback() {
    this.#listening.abort();
    this.#cancel();
  }

  // `page.js` calls this after each morph. It rings the tokens that can be picked as a target.
  pageChanged() {
    queueMicrotask(() => {
      for (const piece of this.querySelectorAll(".piece")) {
        piece.classList.toggle("target", !!targetButton(piece)?.matches(":not([aria-disabled])"));
      }
    });
  }

  get squareSize() {
    return this.querySelector(".square").getBoundingClientRect().width;
  }

  get #isPainting() {
    return this.classList.contains("painting");
  }

  // The part of the map that is under `from` ends up under `to`.
  #zoomBy(factor, from = middleOf(this), to = from) {
    const board = this.firstElementChild;
    const before = board.getBoundingClientRect();
    const most = Math.max(2, (LARGEST_SQUARE_PX * this.#zoom) / this.squareSize);
    this.#zoom = Math.min(Math.max(this.#zoom * factor, 1), most);
    this.#slot.style.setProperty("--zoom", this.#zoom);
    const after = board.getBoundingClientRect();
    const grown = after.width / before.width;
    this.scrollBy(
      after.x + (from.clientX - before.x) * grown - to.clientX,
      after.y + (from.clientY - before.y) * grown - to.clientY,
    );
  }

  // A touchpad's pinch arrives as a wheel with Control.
  #onWheel(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    this.#zoomBy(Math.exp(-Math.min(Math.max(event.deltaY, -30), 30) / 100), event);
  }

  #onTouches(event) {
    const [one, other] = [...event.touches].filter((each) => this.contains(each.target));
    const last = this.#pinch;
    this.#pinch = other && { middle: between(one, other, 0.5), span: apart(one, other) || 1 };
    if (!this.#pinch) return;
    if (event.cancelable) event.preventDefault();
    if (last) this.#zoomBy(this.#pinch.span / last.span, last.middle, this.#pinch.middle);
  }

  #onPointerDown(event) {
    this.#cancel(); // as when a second finger lands
    this.#justDragged = false;
    if (!event.isPrimary || event.button !== 0) return;
    const handle = event.target.closest("battle-map.moving .occupied, .map-handle");
    const paints = this.#isPainting && event.target.closest("battle-map .square");
    if (!(handle || paints)) return;
    const piece = handle && nearest(handle.querySelectorAll(".piece"), event);
    this.#press = { piece, from: event, at: event };
  }

  #onPointerMove(event) {
    const press = this.#press;
    if (press?.from.pointerId !== event.pointerId) return;
    press.at = event;
    if (!press.drag && apart(event, press.from) >= DRAG_AFTER_PX) {
      press.drag = press.piece ? new TokenDrag(press.piece) : new Stroke(this);
      press.drag.moveTo(press.from);
      press.frame = requestAnimationFrame(() => this.#scrollAtEdge());
    }
    press.drag?.moveTo(event);
  }

  #scrollAtEdge() {
    const press = this.#press;
    const { left, right, top, bottom } = this.getBoundingClientRect();
    const { clientX, clientY } = press.at;
    const push = (at, low, high) => SCROLL_PX * ((at > high - EDGE_PX) - (at < low + EDGE_PX));
    if (squareAt(press.at)) this.scrollBy(push(clientX, left, right), push(clientY, top, bottom));
    press.drag.moveTo(press.at);
    press.frame = requestAnimationFrame(() => this.#scrollAtEdge());
  }

  #onPointerUp(event) {
    if (this.#press?.from.pointerId !== event.pointerId) return;
    const { drag, frame } = this.#press;
    cancelAnimationFrame(frame);
    this.#press = null;
    this.#justDragged = !!drag;
    drag?.finish();
  }

  #cancel() {
    cancelAnimationFrame(this.#press?.frame);
    this.#press?.drag?.cancel();
    this.#keyStroke?.cancel();
    this.#press = this.#keyStroke = null;
  }

  // The clicks that end a drag are made here, and are not trusted.
  #onClick(event) {
    if (!event.isTrusted) return;
    // The browser may end a drag with a click of its own. A keyboard's has no `detail`.
    if (this.#justDragged && event.detail) return event.stopPropagation();
    const zoom = event.target.closest("[data-zoom]");
    if (zoom) this.#zoomBy(ZOOMS[zoom.dataset.zoom]);
    const square = event.target.closest("battle-map .square");
    if (square && this.#picksTarget(square, event)) event.stopPropagation();
  }

  #picksTarget(square, click) {
    if (click.detail && click.timeStamp - this.#targetedAt < DOUBLE_TAP_MS) return true;
    const pieces = [...square.querySelectorAll(".piece")].filter(targetButton);
    if (!pieces.length) return false;
    if (click.detail || pieces.length === 1) {
      this.#targetedAt = click.timeStamp;
      targetButton(nearest(pieces, click)).click();
    } else {
      targetButton(pieces[0]).focus(); // a key cannot say which of them is meant
    }
    return true;
  }

  // The frame is the tab stop, and hands the focus on to a square.
  #onFocus({ target, relatedTarget }) {
    if (target !== this || !this.matches(":focus-visible") || this.contains(relatedTarget)) return;
    const start = [".picked", ".acting", ".square"].map((each) => this.querySelector(each));
    this.#focus(start.find(Boolean).closest(".square"));
  }

  #focus(square) {
    square?.focus({ preventScroll: true });
    square?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  #onKeyDown(event) {
    const { key, shiftKey } = event;
    if (key === "Escape") this.#cancel();
    const square = event.target.closest("battle-map .square");
    if (!square || event.altKey || event.metaKey || event.ctrlKey) return;
    if (key === "Tab" && shiftKey) this.focus({ preventScroll: true });
    if (key in ZOOMS) this.#zoomBy(ZOOMS[key], middleOf(square));
    if (!(key in ARROWS)) return;
    event.preventDefault();
    const [column, row] = placeOf(square);
    const next = squareIn(column + ARROWS[key][0], row + ARROWS[key][1]);
    if (shiftKey && this.#isPainting) {
      this.#keyStroke ??= new Stroke(this);
      for (const each of [square, next]) this.#keyStroke.add(each);
    }
    this.#focus(next);
  }

  #finishKeyStroke() {
    const stroke = this.#keyStroke;
    this.#keyStroke = null;
    stroke?.finish();
  }
}

customElements.define("battle-map", BattleMap);
