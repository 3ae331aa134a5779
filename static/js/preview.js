// Shows a preview of the first screen until Python can draw it: the copy that the last visit
// stored, or on a first visit the welcome. It is inlined in the page, to run before any download.
(() => {
  "use strict";

  const PREFIX = `tankards:${new URL(".", location).pathname}:`;
  const KEY = `${PREFIX}preview`;
  const NOT_A_SAVE = /^(preview$|trial$|undo\/|discarded\/|link\/)/;
  const REGIONS = ["top-bar", "main", "log", "bar", "tabs"];
  const CONTROLS = "a[href], [data-meaning], [data-tap]";
  // By the kind of preview. Under the welcome, the download's progress is told as usual.
  const STATUSES = { stored: "Waking up…", live: "Reconnecting. This may be out of date." };
  const ELEMENTS = new Set(
    `a article aside b blockquote br button caption code dd div dl dt em fieldset figcaption figure
    form g h1 h2 h3 h4 h5 h6 header hr i input label legend li mark nav ol option p path pre progress
    rect s section select small span stored-picture strong svg table tbody td text textarea th
    thead tr ul use`.split(/\s+/),
  );
  const ATTRIBUTES = new RegExp(
    `^(aria-[a-z]+|data-(?!tap$)[a-z-]+|[cr]?[xy][12]?|${`class colspan d height lengthAdjust max
    placeholder points r role rows rowspan scope selected start tabindex textLength
    title transform type value viewBox width`.replace(/\s+/g, "|")})$`,
  );

  const byId = (id) => document.getElementById(id);
  const today = () => new Date().toDateString();
  const loading = byId("loading");
  const status = loading.querySelector('[role="status"]');
  const { build, welcomes } = JSON.parse(byId("downloads").textContent);
  const listening = new AbortController();
  let shown = null; // the preview that is on the page
  let replaced = []; // each element that it changed, with what the frame had there
  let held = null; // the control that was tapped meanwhile

  // FNV-1a over every save of this site. It is 0 if there is none.
  function savesChecksum() {
    let sum = 0;
    for (const key of Object.keys(localStorage)) {
      if (!key.startsWith(PREFIX) || NOT_A_SAVE.test(key.slice(PREFIX.length))) continue;
      const text = key + localStorage.getItem(key);
      let hash = text.length;
      for (let at = 0; at < text.length; at++) {
        hash = Math.imul(hash ^ text.charCodeAt(at), 16777619);
      }
      sum += hash >>> 0;
    }
    return sum;
  }

  // Whether a preview is of the screen that Python is about to draw.
  const fits = (preview) =>
    (/^#?\/?$/.test(location.hash) ? preview.atBareAddress : preview.route === location.hash) &&
    matchMedia(preview.wideQuery).matches === preview.wide &&
    (preview.saves ?? 0) === savesChecksum();

  function isHarmless(element, name) {
    if (name !== "href" && name !== "id") return ATTRIBUTES.test(name);
    const value = element.getAttribute(name);
    if (name === "href") return value.startsWith("#");
    // An id must hide neither an element of the page nor a variable of its scripts.
    return /^(?!tankards)[\w-]+$/.test(value) && !(value in window);
  }

  // Any site of this origin can write the stored copy, so only plain markup is let through.
  function parsed(html) {
    const template = document.createElement("template");
    template.innerHTML = html;
    for (const element of template.content.querySelectorAll("*")) {
      if (!ELEMENTS.has(element.localName)) throw new Error(`A preview has ${element.localName}.`);
      for (const name of element.getAttributeNames()) {
        if (!isHarmless(element, name)) element.removeAttribute(name);
      }
    }
    // What was typed here would be lost.
    for (const field of template.content.querySelectorAll("input, select, textarea")) {
      field.setAttribute("inert", "");
    }
    return template.content;
  }

  function show(preview) {
    const contents = REGIONS.map((id) => [byId(id), parsed(preview.regions[id])]);
    const changing = [...REGIONS.map(byId), status];
    replaced = changing.map((element) => [element, [...element.childNodes]]);
    for (const [region, content] of contents) region.replaceChildren(content);
    byId("toast").append(loading);
    shown = preview;
    document.title = preview.title;
    document.body.className = preview.bodyClass;
    document.documentElement.dataset.preview = preview.kind;
    if (preview.kind in STATUSES) status.textContent = STATUSES[preview.kind];
    history.scrollRestoration = "manual";
    // On another day the screen starts at its top, where any news will be.
    if (preview.scrolled && preview.day === today()) scrollTo(0, preview.scrolled);
  }

  function end() {
    shown = held = null;
    listening.abort();
    delete document.documentElement.dataset.preview;
  }

  function dropIfOutdated() {
    if (!shown || fits(shown)) return;
    // Unless the guard has put up its message in the meantime.
    if (loading.isConnected) {
      for (const [element, children] of replaced) element.replaceChildren(...children);
    }
    end();
  }

  function hold(event) {
    if (event.target.closest("#cannot-start")) return;
    event.preventDefault();
    const control = event.target.closest(CONTROLS);
    if (!control) return;
    held?.classList.remove("held");
    (held = control).classList.add("held");
  }

  const nameOf = (control) => control.getAttribute("aria-label") ?? control.textContent;
  const placeOf = (control) => JSON.stringify(control.getBoundingClientRect());
  const describe = (control) => ({
    name: nameOf(control),
    meaning: control.getAttribute("href") ?? control.dataset.meaning,
  });

  // Has Python `draw` over the preview. `meaningOf` gives the meaning of one of its tap ids.
  // The result is a function that answers the held tap.
  function handOver(draw, meaningOf) {
    if (held) dropIfOutdated();
    const [preview, wanted] = [shown, held && describe(held)];
    const controls = preview ? [...byId("app").querySelectorAll(CONTROLS)] : [];
    const before = new Map(controls.map((it) => [it, { ...describe(it), place: placeOf(it) }]));
    end();
    draw(preview ? String(preview.folds) : null);
    if (!preview) return () => {};

    const isSame = (control, { name, meaning }) =>
      nameOf(control) === name &&
      (control.getAttribute("href") ?? meaningOf(control.dataset.tap ?? "")) === meaning;
    // A tap made while Python kept the page busy arrives only now, but was aimed at the preview.
    const drawnAt = performance.now();
    let answered = Boolean(wanted);
    function checkLateTap(event) {
      if (!event.isTrusted) return;
      if (event.timeStamp > drawnAt) return removeEventListener("click", checkLateTap, true);
      const control = event.target.closest(CONTROLS);
      const was = before.get(control);
      if (answered || !was || was.place !== placeOf(control) || !isSame(control, was)) {
        event.preventDefault();
        event.stopPropagation();
      } else answered = true;
    }
    addEventListener("click", checkLateTap, true);

    return () => {
      if (!wanted) return;
      const match = [...byId("app").querySelectorAll(CONTROLS)].find((it) => isSame(it, wanted));
      match?.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
    };
  }

  // Stores what Python drew, or with no text only deletes the last copy.
  function keep(text) {
    try {
      if (!text) return localStorage.removeItem(KEY);
      const facts = { build, saves: savesChecksum(), scrolled: Math.round(scrollY), day: today() };
      const copy = JSON.stringify({ ...JSON.parse(text), ...facts });
      if (copy === localStorage.getItem(KEY)) return;
      localStorage.removeItem(KEY); // so that the old one does not outlive a refusal
      localStorage.setItem(KEY, copy);
    } catch {
      // The storage is full or blocked, and the next start does without.
    }
  }

  globalThis.tankardsPreview = { handOver, keep };

  try {
    const stored = JSON.parse(localStorage.getItem(KEY));
    const preview = [...(stored?.build === build ? [stored] : []), ...welcomes].find(fits);
    if (!preview || loading.hidden) return;
    show(preview);
  } catch {
    return keep("");
  }
  const options = { capture: true, signal: listening.signal };
  addEventListener("click", hold, options);
  addEventListener("pointerdown", (event) => event.stopPropagation(), options); // no dragging
  addEventListener("hashchange", dropIfOutdated, options);
  addEventListener("storage", dropIfOutdated, options);
})();
