// Selects whole words, from the one nearest to where a drag begins to the one nearest to its end.
//
// The browser's own dragging needs the pointer to be on a letter, so it is replaced. What is
// selected is still the browser's selection, which a finger can make too.

import { get } from "../server.js";

const LEAST_DRAG = 4; // pixels
const GRAZED = 2; // points of a word that a drag may cover without taking it
const NEAR_WORDS = 40; // before and after the nearest, hold the lines around it
const OFF_LINE = 50; // points to the side count as much as one above or below a line
const EDGE = 16; // pixels from the window's edge, within which a drag scrolls
const SCROLL_SHARE = 0.3; // of how far the pointer is past that, for each frame

/** @typedef {import("./sheet.js").WordBox} WordBox */
/** @typedef {{ word: Api.PageWord, before: number, after: number }} Caret points of a word on each side */

export class Selector {
  /** @param {import("./viewer.js").Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    /** @type {Caret | null} where the last drag began */
    this.anchor = null;
    /** @type {{ from: MouseEvent, to: MouseEvent | null } | null} */
    this.drag = null;
    this.listen();
  }

  get boxes() {
    return this.viewer.sheets.flatMap((sheet) => sheet.boxes ?? []);
  }

  /** The word at which it began, the word at which it ends, and where that is. */
  selected() {
    const selection = getSelection();
    if (!selection || selection.isCollapsed) return null;
    const range = selection.getRangeAt(0).cloneRange();
    const own = this.boxes.filter(({ span }) => isTouched(span, range));
    const [start, end] = [own.at(0), own.at(-1)];
    if (!start || !end || !this.viewer.scroller.contains(range.commonAncestorContainer))
      return null;
    const [from, to] = selection.direction === "backward" ? [end, start] : [start, end];
    return { first: from.word.number, last: to.word.number, range, end: to.span };
  }

  /** @param {number} first @param {number} last */
  select(first, last, isBackwards = false) {
    const own = this.boxes.filter(({ word }) => first <= word.number && word.number <= last);
    const [start, end] = [own.at(0)?.span, own.at(-1)?.span];
    if (!start || !end) return getSelection()?.removeAllRanges();
    const [from, to] = /** @type {const} */ ([
      [start, 0],
      [end, end.childNodes.length],
    ]);
    if (isBackwards) getSelection()?.setBaseAndExtent(...to, ...from);
    else getSelection()?.setBaseAndExtent(...from, ...to);
  }

  /** @param {{ first: number, last: number }} words */
  async selectSentence({ first, last }) {
    const sentence = await get("sentence", { first, last });
    const sheets = new Set(sentence.areas.map(({ page }) => this.viewer.sheets[page - 1]));
    await Promise.all([...sheets].map((sheet) => this.viewer.read(sheet)));
    this.select(sentence.first, sentence.last);
  }

  /** @param {MouseEvent} event @param {number} [stream] to keep to @returns {Caret | null} */
  caretAt(event, stream) {
    const isPressed = (/** @type {import("./sheet.js").Sheet} */ { element }) =>
      element.contains(/** @type {Node} */ (event.target));
    const pressed = stream === undefined ? this.viewer.near.filter(isPressed) : [];
    const reached = (pressed.length ? pressed : this.viewer.near).flatMap((sheet) => {
      const { x, y } = sheet.pointAt(event);
      const own = (sheet.boxes ?? []).filter(({ word }) => (stream ?? word.stream) === word.stream);
      return own.map((box) => ({
        box,
        x,
        y,
        aside: outside(x, box.x0, box.x1),
        off: outside(y, box.top, box.bottom),
      }));
    });
    const nearest = least(reached, ({ aside, off }) => Math.hypot(aside, off))?.box.word;
    // Beside a short line, the long one above it is nearer, but the short one is meant.
    const around = reached.filter(
      ({ box: { word } }) =>
        word.stream === nearest?.stream && Math.abs(word.number - nearest.number) < NEAR_WORDS,
    );
    const found = least(around, ({ aside, off }) => aside + OFF_LINE * off);
    if (!found) return null;
    const { box, x } = found;
    const widths = box.word.areas.map(({ x0, x1 }) => x1 - x0);
    const sum = (/** @type {number[]} */ some) => some.reduce((all, width) => all + width, 0);
    const before = sum(widths.slice(0, box.part)) + Math.min(Math.max(x, box.x0), box.x1) - box.x0;
    return { word: box.word, before, after: sum(widths) - before };
  }

  /** @param {MouseEvent} event */
  extendTo(event) {
    const [from, to] = [this.anchor, this.caretAt(event, this.anchor?.word.stream)];
    if (!from || !to) return;
    const isBackwards = (to.word.number - from.word.number || to.before - from.before) < 0;
    const [start, end] = isBackwards ? [to, from] : [from, to];
    const isGrazed = (/** @type {number} */ part, /** @type {number} */ rest) =>
      part < Math.min(GRAZED, rest / 2);
    const first = start.word.number + (isGrazed(start.after, start.before) ? 1 : 0);
    const last = end.word.number - (isGrazed(end.before, end.after) ? 1 : 0);
    this.select(first, last, isBackwards);
  }

  /** @param {MouseEvent} event */
  press(event) {
    if (event.button || !(/** @type {Element} */ (event.target).closest("#sheets"))) return;
    event.preventDefault();
    this.viewer.scroller.focus({ preventScroll: true });
    const isExtended = event.shiftKey && !!this.anchor;
    if (!isExtended) this.anchor = this.caretAt(event);
    const number = this.anchor?.word.number;
    getSelection()?.removeAllRanges();
    if (number === undefined) return;
    this.drag = { from: event, to: null };
    if (isExtended) this.extendTo(event);
    else if (event.detail === 2) this.select(number, number);
    else if (event.detail > 2) this.selectSentence({ first: number, last: number });
    this.scrollAlong(this.drag);
  }

  /** While the pointer is held at an edge. @param {NonNullable<Selector["drag"]>} drag */
  scrollAlong(drag) {
    if (drag !== this.drag) return;
    const { scroller } = this.viewer;
    const { left, top, right, bottom } = scroller.getBoundingClientRect();
    const past = (
      /** @type {number} */ at,
      /** @type {number} */ low,
      /** @type {number} */ high,
    ) => SCROLL_SHARE * (Math.max(at - high + EDGE, 0) - Math.max(low + EDGE - at, 0));
    const { to } = drag;
    if (to) scroller.scrollBy(past(to.clientX, left, right), past(to.clientY, top, bottom));
    requestAnimationFrame(() => this.scrollAlong(drag));
  }

  listen() {
    const { scroller } = this.viewer;
    const follow = () => this.drag?.to && this.extendTo(this.drag.to);
    scroller.addEventListener("mousedown", (event) => this.press(event));
    scroller.addEventListener("scroll", follow);
    this.viewer.decorators.push(follow);
    addEventListener("mousemove", (event) => {
      const { drag } = this;
      if (!drag) return;
      const distance = Math.hypot(
        event.clientX - drag.from.clientX,
        event.clientY - drag.from.clientY,
      );
      if (drag.to || distance >= LEAST_DRAG) drag.to = event;
      follow();
    });
    addEventListener("mouseup", () => {
      this.drag = null;
    });
    document.addEventListener("copy", (event) => {
      const { first, last } = this.selected() ?? {};
      if (first === undefined || last === undefined) return;
      event.preventDefault();
      const type = "text/plain";
      const text = get("quotation", { first, last }).then(
        ({ quote }) => new Blob([quote], { type }),
      );
      navigator.clipboard.write([new ClipboardItem({ [type]: text })]);
    });
    document.addEventListener("selectionchange", () => {
      const start = getSelection()?.anchorNode;
      const span = start instanceof Element ? start : start?.parentElement;
      const isRunning = !getSelection()?.isCollapsed && !!span?.matches(".words span:not(.apart)");
      scroller.classList.toggle("running", isRunning);
    });
  }
}

/** Whether any of its letters is inside. @param {HTMLElement} span @param {Range} range */
function isTouched(span, range) {
  if (!range.intersectsNode(span)) return false;
  const inside = new Range();
  inside.selectNodeContents(span);
  if (span.contains(range.startContainer)) inside.setStart(range.startContainer, range.startOffset);
  if (span.contains(range.endContainer)) inside.setEnd(range.endContainer, range.endOffset);
  return !!inside.toString().trim();
}

/** How far a value lies outside a range. @param {number} value @param {number} low @param {number} high */
function outside(value, low, high) {
  return Math.max(low - value, value - high, 0);
}

/** @template Item @param {Item[]} items @param {(item: Item) => number} cost */
function least(items, cost) {
  return items.reduce(
    (best, item) => (!best || cost(item) < cost(best) ? item : best),
    items.at(0),
  );
}
