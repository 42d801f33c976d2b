// Marks the part of the paper that the step is about. In the survey, the rest fades.

import { make } from "../dom.js";

const MARGIN = 4; // points
const LARGEST_GAP = 30; // points between two paragraphs that are marked as one
const FULLEST = 0.92; // of the window's height

export class Places {
  /** @param {import("./viewer.js").Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    /** @type {Api.Area[]} */
    this.areas = [];
    this.fades = false;
    this.at = 0;
    viewer.decorators.push((sheet) => this.paint(sheet));
  }

  /** @param {Api.ShownStep | null} step */
  mark(step) {
    const areas = step?.places.flat() ?? [];
    const before = JSON.stringify([this.areas, this.fades]);
    this.areas = joined(areas);
    this.fades = step?.pass_name === "survey" && areas.length > 0;
    if (JSON.stringify([this.areas, this.fades]) === before) return;
    this.at = 0;
    for (const sheet of this.viewer.near) this.paint(sheet);
  }

  /** Goes to the current one of the step's places, or to one further on. */
  show(by = 0) {
    if (!this.areas.length) return;
    this.at = (this.at + by + this.areas.length) % this.areas.length;
    const area = this.areas[this.at];
    // With those below it on its page, if they fit the window together.
    const bottoms = this.areas.filter(({ page }) => page === area.page).map(({ bottom }) => bottom);
    const bottom = Math.max(...bottoms);
    const fits =
      (bottom - area.top) * this.viewer.scale < FULLEST * this.viewer.scroller.clientHeight;
    this.viewer.trail.follow(fits && !by ? { ...area, bottom } : area);
  }

  /** @param {import("./sheet.js").Sheet} sheet */
  paint(sheet) {
    const own = this.areas.filter(({ page }) => page === sheet.page);
    const marks = () => own.map((area) => sheet.over(area, make("div"), MARGIN));
    sheet.mark("veil", this.fades ? marks() : null);
    sheet.mark("step", marks());
  }
}

/** Areas that follow each other down a column become one. @param {Api.Area[]} areas */
function joined(areas) {
  /** @type {Api.Area[]} */
  const blocks = [];
  for (const area of areas) {
    const block = blocks.find(
      (block) =>
        block.page === area.page &&
        Math.max(area.top - block.bottom, block.top - area.bottom) < LARGEST_GAP &&
        Math.max(area.x0, block.x0) < Math.min(area.x1, block.x1) &&
        (block === blocks.at(-1) || area.top < block.bottom),
    );
    if (block) {
      block.x0 = Math.min(block.x0, area.x0);
      block.top = Math.min(block.top, area.top);
      block.x1 = Math.max(block.x1, area.x1);
      block.bottom = Math.max(block.bottom, area.bottom);
    } else {
      blocks.push({ ...area });
    }
  }
  return blocks;
}
