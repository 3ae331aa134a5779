// What a television needs of the browser: fitting its type, playing each motion once, and
// showing its controls only while they are wanted.
const SMALLEST = 0.2; // of a part's usual type size
const AFTER_POINTER_MS = 4000;
const AFTER_KEY_MS = 15000;
// Those that take only the room they need come first, since the others get what is left.
const PARTS = ["heading", "party", "latest", "side", "centre"];
const BUTTONS = ".television-controls button, .television-trouble button";

const root = document.documentElement;
const television = () => document.querySelector(".television");
const began = new Map(); // by moment, when it was first drawn
let hiding = 0;

const overflows = (part) =>
  part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1;

function fit(part) {
  let [fits, tooLarge] = [SMALLEST, 1];
  part.style.setProperty("--fit", 1);
  if (!overflows(part)) return;
  while (tooLarge - fits > 0.02) {
    const size = (fits + tooLarge) / 2;
    part.style.setProperty("--fit", size);
    if (overflows(part)) tooLarge = size;
    else fits = size;
  }
  part.style.setProperty("--fit", fits);
}

// A redraw can restart an animation, so each is set back to the time at which its moment began.
function keepTime() {
  for (const each of document.querySelectorAll("[data-moment]")) {
    const { moment } = each.dataset;
    if (!began.has(moment)) began.set(moment, performance.now());
    for (const motion of each.getAnimations({ subtree: true })) motion.startTime = began.get(moment);
  }
}

function settle() {
  if (!television()) {
    if (document.fullscreenElement === root) document.exitFullscreen();
    return;
  }
  root.classList.add("measuring"); // what is in motion would count as overflow
  for (const name of PARTS) {
    const part = document.getElementById(`television-${name}`);
    if (part) fit(part);
  }
  root.classList.remove("measuring");
  keepTime();
  changes.takeRecords();
}

function showControls(milliseconds = AFTER_POINTER_MS) {
  if (!television()) return;
  root.classList.add("wants-controls");
  clearTimeout(hiding);
  hiding = setTimeout(hideControls, milliseconds);
}

function hideControls() {
  root.classList.remove("wants-controls");
}

// A remote control has only arrows, Enter and Back.
function onKey({ key }) {
  if (!television() || document.querySelector("dialog[open]")) return;
  const buttons = [...document.querySelectorAll(BUTTONS)].filter((it) => it.offsetParent);
  const at = buttons.indexOf(document.activeElement);
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[key];
  if (key === "Escape") return hideControls();
  showControls(AFTER_KEY_MS);
  if (step) buttons.at(at < 0 ? 0 : (at + step) % buttons.length).focus();
}

// A key that finds the controls out of sight only brings them up.
function onlyIfInSight(event) {
  if (root.classList.contains("wants-controls")) return;
  if (event.key === "Enter" || event.key === " ") {
    if (event.target.closest(".television-controls")) event.preventDefault();
  }
}

function onClick({ target }) {
  showControls();
  const wanted = target.closest("[data-television]")?.dataset.television;
  if (wanted === "close") window.close();
  if (wanted !== "full-screen") return;
  if (document.fullscreenElement) document.exitFullscreen();
  else root.requestFullscreen().catch(() => {});
}

const changes = new MutationObserver(settle);
const everything = { subtree: true, childList: true, characterData: true, attributes: true };
changes.observe(document.getElementById("main"), everything);
root.classList.toggle("no-full-screen", !document.fullscreenEnabled);
addEventListener("resize", settle);
document.fonts.addEventListener("loadingdone", settle);
addEventListener("keydown", onlyIfInSight);
addEventListener("keydown", onKey);
addEventListener("click", onClick);
addEventListener("pointermove", (event) => event.pointerType === "mouse" && showControls());
settle();
