// Keeps what is being typed until it is saved: for this tab, and for a later one too.

import { make } from "./dom.js";

/** The tab's own comes first, so that two tabs on one question each keep theirs. */
function stores() {
  try {
    return [sessionStorage, localStorage];
  } catch {
    return []; // the browser allows no storage
  }
}

/** @param {string} name */
export function recall(name) {
  return stores().reduce(
    (found, store) => found ?? store.getItem(name),
    /** @type {?string} */ (null),
  );
}

/** @param {string} name @param {string} text */
export function remember(name, text) {
  for (const store of stores()) {
    if (text) store.setItem(name, text);
    else store.removeItem(name);
  }
}

/** Another tab's different text stays. @param {string} name @param {string} text */
export function forget(name, text) {
  for (const store of stores()) if (store.getItem(name) === text) store.removeItem(name);
}

/** The names of the unsaved texts that begin so. @param {string} start */
export function namesFrom(start) {
  const names = new Set(stores().flatMap((store) => Object.keys(store)));
  return [...names].filter((name) => name.startsWith(start));
}

/** A box whose text outlasts a reload. Enter sends it; Shift+Enter starts a line. */
export class Draft {
  /** @param {string} name @param {string} placeholder @param {() => unknown} send */
  constructor(name, placeholder, send) {
    this.name = name;
    this.box = make("textarea", { rows: 2, placeholder });
    this.box.value = recall(name) ?? "";
    this.box.addEventListener("input", () => remember(name, this.box.value));
    this.box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      if (!event.repeat) send();
    });
  }

  /** The text stays unless `store` succeeds. @param {(text: string) => Promise<unknown>} store */
  async save(store) {
    const text = this.box.value;
    if (this.box.readOnly) return;
    this.box.readOnly = true;
    try {
      await store(text);
      forget(this.name, text);
      this.box.value = "";
    } finally {
      this.box.readOnly = false;
    }
  }
}
