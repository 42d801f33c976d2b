// The reader's place, and the places from which they have jumped.

import { iconButton, part } from "../dom.js";
import { popup } from "./popup.js";

const SAME_PLACE = 3; // points
const FRAME = 3; // points around what was jumped to

/** @typedef {Api.Area | number} Goal an area, or the top of a page */

export class Trail {
  /** @param {import("./viewer.js").Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    /** @type {Api.WindowPlace[]} */
    this.earlier = [];
    /** @type {Api.Area | null} */
    this.target = null;
    /** @type {string | null} a spot that is to have the keyboard, once its page is there */
    this.awaitedFocus = null;
    this.isRegainingFocus = false;
    this.undo = iconButton("undo", "Back to where you were (Backspace)", () => this.back());
    part("page").before(this.undo);
    part("way-back").addEventListener("click", () => this.back());
    viewer.decorators.push((sheet) => this.paint(sheet));
    this.show(false);
  }

  /** @returns {Api.WindowPlace} */
  get place() {
    const { viewer } = this;
    const focused = popup.hasFocus ? popup.opener : document.activeElement;
    const focus = focused?.matches(".spot") ? focused.getAttribute("name") : this.awaitedFocus;
    return { ...viewer.pointAt(0, 0), scale: viewer.fits ? null : viewer.scale, focus };
  }

  /** Where the last jump began. */
  get last() {
    return this.earlier.at(-1);
  }

  /** Goes where the reader asks, and offers the way back. @param {Goal} goal */
  jump(goal) {
    this.earlier.push(this.place);
    this.awaitedFocus = null;
    this.frame(goal);
    this.viewer.scroller.focus({ preventScroll: true });
  }

  /** Shows it with a frame around it. @param {Goal} goal */
  frame(goal) {
    this.target = typeof goal === "number" ? null : goal;
    this.viewer.show(goal);
    this.show(true);
  }

  /** Goes where a step or a search leads, and leaves the keyboard where it is. @param {Goal} goal */
  follow(goal, isOffered = false) {
    const before = this.place;
    this.target = null;
    this.viewer.show(goal);
    const { page, x, y } = this.place;
    const hasMoved = page !== before.page || Math.hypot(x - before.x, y - before.y) > SAME_PLACE;
    if (hasMoved) this.earlier.push(before);
    this.show(isOffered);
    return hasMoved;
  }

  back(takesFocus = true) {
    const place = this.earlier.pop();
    this.target = null;
    if (place && takesFocus) this.viewer.scroller.focus({ preventScroll: true });
    if (place) this.returnTo(place);
    this.show(false);
  }

  /** @param {Api.WindowPlace} place */
  returnTo(place) {
    this.viewer.setScale(place.scale);
    this.viewer.put(place, 0, 0);
    this.viewer.interest = null;
    this.awaitedFocus = place.focus;
    this.regainFocus();
  }

  /** Unless the keyboard has been put to other use meanwhile. */
  regainFocus() {
    const [spot] = this.awaitedFocus ? document.getElementsByName(this.awaitedFocus) : [];
    if (!spot) return;
    this.awaitedFocus = null;
    this.isRegainingFocus = true;
    if (document.activeElement === this.viewer.scroller) spot.focus({ preventScroll: true });
    this.isRegainingFocus = false;
  }

  forget() {
    this.earlier = [];
    this.show(false);
  }

  /** @param {boolean} isOffered whether the way back is shown over the paper too */
  show(isOffered) {
    this.undo.disabled = !this.last;
    part("way-back").hidden = !isOffered || !this.last;
    for (const sheet of this.viewer.near) this.paint(sheet);
  }

  /** @param {import("./sheet.js").Sheet} sheet */
  paint(sheet) {
    const { target } = this;
    const isHere = target?.page === sheet.page;
    sheet.mark("target", isHere ? [sheet.over(target, undefined, FRAME)] : null);
  }
}
