// Finds words on every page, also on those that are not drawn.

import { button, field, iconButton, make, part } from "../dom.js";
import { get } from "../server.js";

export class Finder {
  /** @param {import("./viewer.js").Viewer} viewer @param {import("./selector.js").Selector} selector */
  constructor(viewer, selector) {
    this.viewer = viewer;
    this.selector = selector;
    this.box = field("find-words");
    /** @type {Api.Matches} */
    this.matches = { found: [], has_more: false, has_text: true };
    this.at = 0;
    /** @type {Api.WindowPlace | null} where the search began, once it has led elsewhere */
    this.origin = null;
    /** @type {Promise<unknown>} */
    this.searching = Promise.resolve();
    viewer.decorators.push((sheet) => this.paint(sheet));
    part("find").append(
      iconButton("up", "Previous match (Shift+Enter)", () => this.step(-1)),
      iconButton("down", "Next match (Enter)", () => this.step(1)),
      button("Select sentence", () => this.selectSentence()),
      iconButton("close", "Close the search (Escape)", () => this.close()),
    );
    this.box.addEventListener("input", () => {
      this.searching = this.search();
    });
    this.box.addEventListener("keydown", ({ key, shiftKey }) => {
      if (key === "Enter") this.step(shiftKey ? -1 : 1);
    });
  }

  get isOpen() {
    return !part("find").hidden;
  }

  /** Whether the way back still leads to where this search began. */
  get isAway() {
    return !!this.origin && this.viewer.trail.last === this.origin;
  }

  /** Words that were looked for before are marked, and gone to only when they are asked for. @param {string} [words] */
  open(words) {
    if (!this.isOpen) this.origin = null;
    part("find").hidden = false;
    this.box.value = words ?? this.box.value;
    this.box.focus();
    this.box.select();
    this.searching = this.search(words !== undefined);
  }

  close() {
    part("find").hidden = true;
    this.viewer.scroller.focus({ preventScroll: true });
    this.repaint();
  }

  async search(goes = true) {
    const typed = this.box.value;
    const matches = await get("matches", { typed });
    if (typed !== this.box.value) return;
    const { page, y } = this.isAway && this.origin ? this.origin : this.viewer.trail.place;
    const isAhead = (/** @type {Api.WordRange} */ { areas: [area] }) =>
      area.page > page || (area.page === page && area.top >= y);
    this.matches = matches;
    this.at = Math.max(matches.found.findIndex(isAhead), 0);
    if (!matches.found.length && this.isAway) this.viewer.trail.back(false);
    this.show(goes && this.isOpen);
  }

  /** @param {number} by */
  async step(by) {
    await this.searching;
    const count = this.matches.found.length;
    if (count) this.at = (this.at + by + count) % count;
    this.show(true);
  }

  /** @param {boolean} goes */
  show(goes) {
    const { found, has_more, has_text } = this.matches;
    const none = has_text ? "Not found" : "The PDF holds no text";
    const count = `${this.at + 1} of ${found.length}${has_more ? " or more" : ""}`;
    part("find-count").textContent = this.box.value.trim() && (found.length ? count : none);
    const area = found[this.at]?.areas[0];
    if (area && goes && !this.isInPlainView(area)) {
      if (this.isAway) this.viewer.show(area);
      else if (this.viewer.trail.follow(area, true)) this.origin = this.viewer.trail.last ?? null;
    }
    this.repaint();
  }

  /** In the window, and not under the search's own box. @param {Api.Area} area */
  isInPlainView({ page, x0, top, x1, bottom }) {
    const { offsetTop, offsetHeight } = part("find");
    const [, down] = this.viewer.pixelsOf({ page, x: x0, y: top });
    const corners = [
      { page, x: x0, y: top },
      { page, x: x1, y: bottom },
    ];
    return (
      down > offsetTop + offsetHeight && corners.every((corner) => this.viewer.isInView(corner))
    );
  }

  repaint() {
    for (const sheet of this.viewer.near) this.paint(sheet);
  }

  /** @param {import("./sheet.js").Sheet} sheet */
  paint(sheet) {
    if (!this.isOpen) return sheet.mark("found", null);
    const marks = this.matches.found.flatMap(({ areas }, index) =>
      areas
        .filter(({ page }) => page === sheet.page)
        .map((area) => sheet.over(area, make("div", index === this.at ? "current" : ""), 1)),
    );
    sheet.mark("found", marks);
  }

  /** This is how text is selected with the keyboard alone. */
  async selectSentence() {
    await this.searching;
    const match = this.matches.found[this.at];
    if (!match) return;
    await this.selector.selectSentence(match);
    this.close();
  }
}
