// The spots on a page that open a card when they are pointed at, tapped or tabbed to.
//
// They lie under the text and take no pointer events, so a selection can start on one. What the
// pointer is over is therefore worked out here.

import { make } from "../dom.js";
import { get } from "../server.js";
import { popup } from "./popup.js";

const REST_MS = 25; // that the pointer must stay before a card opens
const LINGER_MS = 250; // for it to cross from a spot to the card
const DETOUR_MS = 180; // that it must stay on another spot, which may only lie on its way there
const FINGER = 10; // pixels by which a tap may miss

/** @typedef {import("./sheet.js").Sheet} Sheet */

export class Spots {
  /** @param {import("./viewer.js").Viewer} viewer @param {import("./cards.js").Cards} cards */
  constructor(viewer, cards) {
    this.viewer = viewer;
    this.cards = cards;
    /** @type {WeakMap<Element, Api.PageSpot>} */
    this.spotOf = new WeakMap();
    /** @type {WeakSet<object>} the words whose pages have their spots */
    this.done = new WeakSet();
    /** @type {HTMLElement | undefined} */
    this.pointed = undefined;
    this.timer = 0;
    this.asked = 0; // counts the requests, so that only the last one's card opens
    viewer.decorators.push((sheet) => this.lay(sheet));
    viewer.decorate();
    this.listen();
  }

  /** @param {Sheet} sheet */
  async lay(sheet) {
    const { boxes, page } = sheet;
    if (!boxes || this.done.has(boxes)) return;
    this.done.add(boxes);
    const spots = await get("spots", { page });
    if (sheet.boxes !== boxes) return;
    sheet.mark(
      "spots",
      spots.flatMap((spot, index) => this.marks(sheet, spot, `${page}.${index}`)),
    );
    this.viewer.trail.regainFocus();
  }

  /**
   * A button on its first line. Its other lines, and a term's later uses, can only be pointed at.
   * @param {Sheet} sheet
   * @param {Api.PageSpot} spot
   * @param {string} name by which a place knows it
   */
  marks(sheet, spot, name) {
    const isDisplay = spot.kind === "display";
    const label = isDisplay ? spot.label : `${spot.label}, ${spot.kind}`;
    const attributes = { type: "button", name, "aria-label": label, "aria-haspopup": "dialog" };
    return spot.areas.map((area, line) => {
      const mark = line || spot.is_repeat ? make("div") : make("button", attributes);
      mark.className = `spot ${spot.kind}`;
      this.spotOf.set(mark, spot);
      if (isDisplay) mark.append(make("span", "", "Walk through it"));
      return sheet.over(area, mark, isDisplay ? 3 : 0.5);
    });
  }

  /** The smallest under the pointer, or else the nearest in reach. @param {MouseEvent} event */
  under({ target, clientX: x, clientY: y }, reach = 1) {
    const sheet = /** @type {Element} */ (target).closest(".sheet");
    const hits = [...(sheet?.querySelectorAll(".spot, .spot > span") ?? [])].flatMap((shown) => {
      const { left, right, top, bottom, width } = shown.getBoundingClientRect();
      const distance = Math.max(left - x, x - right, top - y, y - bottom, 0);
      const mark = /** @type {HTMLElement} */ (shown.closest(".spot"));
      return width && distance <= reach
        ? [{ mark, distance, width: mark === shown ? width : 0 }]
        : [];
    });
    return hits.sort((a, b) => a.distance - b.distance || a.width - b.width).at(0)?.mark;
  }

  /** @param {HTMLElement} mark @param {"point" | "stay" | "enter"} how */
  async open(mark, how) {
    const spot = this.spotOf.get(mark);
    if (!spot) return;
    const asked = ++this.asked;
    const delay = popup.element.hidden ? REST_MS : DETOUR_MS;
    const rest = new Promise((wake) => setTimeout(wake, how === "point" ? delay : 0));
    const [card] = await Promise.all([this.cards.ask(spot), rest]);
    const isPassed = how === "point" && (mark !== this.pointed || popup.isPinned);
    if (asked !== this.asked || isPassed) return;
    if (spot.kind === "display" && card.equation !== null) {
      popup.close();
      this.cards.moves.walk(card.equation);
      return;
    }
    if (popup.isUnsaved) return;
    this.cards.open(card, mark);
    popup.isPinned = how !== "point";
    if (how === "enter") popup.focus();
  }

  /** @param {HTMLElement | undefined} mark */
  point(mark) {
    if (mark === this.pointed) return;
    this.pointed?.classList.remove("pointed");
    this.pointed = mark;
    mark?.classList.add("pointed");
    this.viewer.scroller.classList.toggle("pointing", !!mark);
    if (popup.isPinned) return;
    this.asked++;
    clearTimeout(this.timer);
    if (mark && !mark.matches(".display")) this.open(mark, "point");
    else this.closeSoon();
  }

  closeSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (!popup.isPinned && !popup.element.matches(":hover")) popup.close();
    }, LINGER_MS);
  }

  /** Puts the focus on the first spot in view, or else on the paper. */
  focusFirst() {
    const { scroller } = this.viewer;
    const { top, bottom } = scroller.getBoundingClientRect();
    const first = [...scroller.querySelectorAll("button")].find((mark) => {
      const box = mark.getBoundingClientRect();
      return top <= box.top && box.bottom <= bottom;
    });
    (first ?? scroller).focus();
  }

  listen() {
    const { scroller } = this.viewer;
    scroller.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch") this.point(event.buttons ? undefined : this.under(event));
    });
    scroller.addEventListener("pointerleave", () => this.point(undefined));
    popup.element.addEventListener("pointerleave", () => this.closeSoon());
    scroller.addEventListener("click", (event) => {
      const target = /** @type {HTMLElement} */ (event.target);
      const isTouch = /** @type {PointerEvent} */ (event).pointerType === "touch";
      if (this.spotOf.has(target)) {
        this.open(target, "enter");
      } else if (getSelection()?.isCollapsed) {
        const mark = this.under(event, isTouch ? FINGER : 1);
        if (!mark) return;
        event.preventDefault(); // which tells a highlight under it that the click is taken
        this.open(mark, "stay");
      }
    });
    scroller.addEventListener("focusin", (event) => {
      const mark = /** @type {HTMLElement} */ (event.target);
      if (mark === popup.anchor || this.viewer.trail.isRegainingFocus) return;
      popup.close();
      if (mark.matches(".spot:not(.display)")) this.open(mark, "stay");
    });
    scroller.addEventListener("focusout", ({ target, relatedTarget: next }) => {
      const hasLeft = next instanceof Node && !popup.element.contains(next);
      if (hasLeft) this.asked++;
      if (hasLeft && target === popup.anchor) popup.close();
    });
  }
}
