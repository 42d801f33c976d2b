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

/** For what only this tab needs. */
export function tabStore() {
  return stores().at(0);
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

/** @param {string} home of the paper @param {string} step @param {string} question */
export function answerName(home, step, question) {
  return `${home} answer ${step} ${question}`;
}

/** On any paper. */
export function unsavedAnswers() {
  return namesFrom("").flatMap((name) => {
    const [home, kind, step, question] = name.split(" ");
    const text = recall(name) ?? "";
    return kind === "answer" && text.trim() ? [{ home, step, question, text }] : [];
  });
}

/** The homes of the papers on which there is an unsaved answer or comment. */
export function homesWithDrafts() {
  const names = namesFrom("").filter((name) => /^\w+ (answer|comment) /.test(name));
  const typed = names.filter((name) => recall(name)?.trim());
  return [...new Set(typed.map((name) => name.split(" ")[0]))];
}

/** A box whose text outlasts a reload. Enter sends it; Shift+Enter starts a line. */
export class Draft {
  /** @param {string} name @param {string} placeholder @param {() => unknown} send */
  constructor(name, placeholder, send) {
    this.name = name;
    this.box = make("textarea", { rows: 2, placeholder });
    this.box.value = recall(name) ?? "";
    this.isFresh = false; // typed here, and not sent since
    this.box.addEventListener("input", () => {
      this.isFresh = true;
      remember(name, this.box.value);
    });
    this.box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      if (!event.repeat) send();
    });
  }

  get isEmpty() {
    return !this.box.value.trim();
  }

  /** Whether it was recovered, or sent without a reply, or has been taken by another tab. */
  get mayBeSaved() {
    return !this.isFresh || stores().some((store) => store.getItem(this.name) !== this.box.value);
  }

  /** As if it were typed. @param {string} text */
  append(text) {
    this.box.value = this.isEmpty ? text : `${this.box.value}\n${text}`;
    this.box.dispatchEvent(new Event("input"));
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
      this.isFresh = false;
      this.box.readOnly = false;
    }
  }
}
