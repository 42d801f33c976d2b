// Finds words on every page, also on those that are not drawn.

import { button, field, iconButton, make, part } from "../dom.js";
import { get } from "../server.js";
import { Folded } from "./text.js";

/** @typedef {import("./sheet.js").Sheet} Sheet */

export class Finder {
  /** @param {import("./viewer.js").Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.box = field("find-words");
    /** @type {Promise<string[]> | null} each page's folded text */
    this.pages = null;
    /** @type {{ page: number, nth: number }[]} */
    this.matches = [];
    this.at = 0;
    this.isSought = false; // the current match has yet to be scrolled to
    viewer.decorators.push((sheet) => this.paint(sheet));
    part("find").append(
      iconButton("up", "Previous match (Shift+Enter)", () => this.step(-1)),
      iconButton("down", "Next match (Enter)", () => this.step(1)),
      button("Select sentence", () => this.selectSentence()),
      iconButton("close", "Close the search (Escape)", () => this.close()),
    );
    this.box.addEventListener("input", () => this.search());
    this.box.addEventListener("keydown", ({ key, shiftKey }) => {
      if (key === "Enter") this.step(shiftKey ? -1 : 1);
    });
  }

  get isOpen() {
    return !part("find").hidden;
  }

  open(words = this.box.value) {
    part("find").hidden = false;
    this.box.value = words;
    this.box.focus();
    this.box.select();
    this.search();
  }

  close() {
    part("find").hidden = true;
    this.viewer.scroller.focus({ preventScroll: true });
    this.repaint();
  }

  async search() {
    this.pages ??= get("texts", {}).then((texts) => texts.map((text) => new Folded(text).text));
    const pages = await this.pages;
    const wanted = new Folded(this.box.value).text.trim();
    this.matches = pages.flatMap((text, index) => {
      const length = wanted ? text.split(wanted).length - 1 : 0;
      return Array.from({ length }, (_, nth) => ({ page: index + 1, nth }));
    });
    const here = this.viewer.position(0.1).page;
    this.at = Math.max(
      this.matches.findIndex(({ page }) => page >= here),
      0,
    );
    const none = pages.some((text) => text.trim()) ? "Not found" : "The PDF holds no text";
    part("find-count").textContent = wanted ? none : "";
    this.step(0);
  }

  /** @param {number} by */
  step(by) {
    const count = this.matches.length;
    if (count) {
      this.at = (this.at + by + count) % count;
      this.isSought = true;
      part("find-count").textContent = `${this.at + 1} of ${count}`;
      const { page } = this.matches[this.at];
      if (!this.viewer.sheets[page - 1].isNear) this.viewer.scrollTo({ page, top: 0 }, 0);
    }
    this.repaint();
  }

  repaint() {
    for (const sheet of this.viewer.near) this.paint(sheet);
  }

  /** @param {Sheet} sheet */
  paint(sheet) {
    const { text, page } = sheet;
    if (!text || !this.isOpen) return sheet.mark("found", null);
    const current = this.matches[this.at];
    const marks = text.folded.find(this.box.value).flatMap((stretch, nth) => {
      const isCurrent = current?.page === page && current.nth === nth;
      const boxes = text.boxes(stretch);
      if (isCurrent && this.isSought && boxes.length) {
        this.isSought = false;
        this.viewer.show({ ...boxes[0], page });
      }
      return boxes.map((box) => sheet.over(box, make("div", isCurrent ? "current" : ""), 1));
    });
    sheet.mark("found", marks);
  }

  /** This is how text is selected with the keyboard alone. */
  selectSentence() {
    const match = this.matches[this.at];
    const sheet = match && this.viewer.sheets[match.page - 1];
    const stretch = sheet?.text?.folded.find(this.box.value)[match.nth];
    if (!sheet?.text || !stretch) return;
    this.close();
    sheet.select(sheet.text.sentenceAround(stretch));
  }
}
