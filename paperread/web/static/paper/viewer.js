// The column of pages: zoom, scrolling to a place, and the way back from a jump.

import { field, fill, iconButton, part } from "../dom.js";
import { Sheet } from "./sheet.js";

const ZOOM_STEP = 1.2;
const SMALLEST = 0.3; // CSS pixels to a point
const LARGEST = 8;
const WIDEST_FIT = 1.75;
const MARGIN = 20; // pixels beside a page that fits
const SETTLE_MS = 120;
const ACTUAL_SIZE = 96 / 72;

/** @typedef {{ page: number, top: number }} Position */

export class Viewer {
  /** @param {Api.About} about */
  constructor(about) {
    this.scroller = part("paper");
    this.sheets = about.sheets.map((size, index) => new Sheet(index + 1, size, about));
    this.scale = 1;
    this.fits = true;
    /** @type {((sheet: Sheet) => unknown)[]} called when a page's text is there */
    this.decorators = [];
    /** @type {Position[]} */
    this.trail = [];
    /** @type {Api.Area | null} */
    this.target = null;
    this.timer = 0;
    this.decorators.push((sheet) => this.markTarget(sheet));
    fill(part("sheets"), ...this.sheets.map((sheet) => sheet.element));
    this.fit();
    this.watch();
    this.addControls();
  }

  /** Resolves once the first page that is asked for has been drawn. */
  async drawFirst(page = 1) {
    const sheet = this.sheets[page - 1];
    if (!sheet) return;
    if (page > 1) this.scrollTo({ page, top: 0 }, 0);
    sheet.isNear = true;
    await sheet.draw(this.sharpness);
  }

  get sharpness() {
    return Math.round(this.scale * devicePixelRatio * 1000) / 1000;
  }

  get near() {
    return this.sheets.filter((sheet) => sheet.isNear);
  }

  /** What is at the top of the window, or a share of its height below. @returns {Position} */
  position(share = 0) {
    const y = this.scroller.scrollTop + share * this.scroller.clientHeight;
    const sheet = this.sheets.findLast(({ element }) => element.offsetTop <= y) ?? this.sheets[0];
    return { page: sheet?.page ?? 1, top: (y - (sheet?.element.offsetTop ?? 0)) / this.scale };
  }

  /** @param {Position} position @param {number} share of the window's height that is above it */
  scrollTo({ page, top }, share) {
    const sheet = this.sheets[page - 1];
    if (!sheet) return;
    const above = share * this.scroller.clientHeight;
    this.scroller.scrollTop = sheet.element.offsetTop + top * this.scale - above;
  }

  /** Brings an area into view, a little above the middle. @param {Api.Area} area */
  show(area) {
    const { clientHeight, clientWidth } = this.scroller;
    const room = 1 - ((area.bottom - area.top) * this.scale) / clientHeight;
    this.scrollTo(area, Math.max(room / 3, 0.06));
    const left = this.sheets[area.page - 1]?.element.offsetLeft ?? 0;
    this.scroller.scrollLeft = left + ((area.x0 + area.x1) / 2) * this.scale - clientWidth / 2;
  }

  /** Goes to an area or a page, and offers the way back. @param {Api.Area | number} place */
  jump(place) {
    this.trail.push(this.position());
    this.target = typeof place === "number" ? null : place;
    if (typeof place === "number") this.scrollTo({ page: place, top: 0 }, 0.01);
    else this.show(place);
    this.afterJump();
  }

  back() {
    const position = this.trail.pop();
    this.target = null;
    if (position) this.scrollTo(position, 0);
    this.afterJump();
  }

  forgetJumps() {
    this.trail = [];
    this.target = null;
    this.afterJump();
  }

  afterJump() {
    part("way-back").hidden = !this.trail.length;
    for (const sheet of this.near) this.markTarget(sheet);
  }

  /** @param {Sheet} sheet */
  markTarget(sheet) {
    const target = this.target;
    sheet.mark("target", target?.page === sheet.page ? [sheet.over(target, undefined, 3)] : null);
  }

  /** Turns the pages whose text runs sideways, as the analysis did. @param {Api.PageFrame[]} frames */
  turnUpright(frames) {
    for (const frame of frames) {
      const sheet = this.sheets[frame.page - 1];
      const isOtherWay =
        sheet && frame.width > frame.height !== sheet.size.width > sheet.size.height;
      if (!sheet || !(frame.turn || isOtherWay)) continue;
      sheet.turn = frame.turn;
      sheet.resize(frame);
      sheet.clear();
    }
    this.load();
  }

  fit() {
    const widths = this.sheets.map((sheet) => sheet.size.width).sort((a, b) => a - b);
    const usual = widths[widths.length >> 1] ?? 1;
    const margin = Math.min(MARGIN, this.scroller.clientWidth / 80);
    this.setScale(Math.min((this.scroller.clientWidth - 2 * margin) / usual, WIDEST_FIT), 0);
    this.fits = true;
  }

  /** @param {number} steps */
  zoom(steps) {
    this.setScale(this.scale * ZOOM_STEP ** steps, 0.5);
    this.fits = false;
  }

  /** @param {number} scale @param {number} share of the window's height, at which nothing moves */
  setScale(scale, share) {
    const { scroller } = this;
    const position = this.position(share);
    const wasAtTop = !scroller.scrollTop;
    const middle = (scroller.scrollLeft + scroller.clientWidth / 2) / scroller.scrollWidth;
    this.scale = Math.min(Math.max(scale, SMALLEST), LARGEST);
    scroller.style.setProperty("--scale", `${this.scale}`);
    if (!wasAtTop) this.scrollTo(position, share);
    scroller.scrollLeft = middle * scroller.scrollWidth - scroller.clientWidth / 2;
    part("zoom").textContent = `${Math.round((100 * this.scale) / ACTUAL_SIZE)}%`;
    this.loadSoon();
  }

  /** Pages that only fly past are never asked for. */
  loadSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.load(), SETTLE_MS);
  }

  load() {
    const here = this.position(0.5).page;
    const sheets = this.near.sort((a, b) => Math.abs(a.page - here) - Math.abs(b.page - here));
    for (const sheet of sheets) sheet.draw(this.sharpness);
    for (const sheet of sheets.filter(({ text }) => !text)) {
      sheet.read().then(() => this.decorate([sheet]));
    }
  }

  decorate(sheets = this.near) {
    for (const sheet of sheets) {
      if (sheet.text) for (const decorator of this.decorators) decorator(sheet);
    }
  }

  watch() {
    const sheets = new Map(
      this.sheets.map((sheet) => [/** @type {Element} */ (sheet.element), sheet]),
    );
    const nearness = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries) {
          const sheet = /** @type {Sheet} */ (sheets.get(target));
          sheet.isNear = isIntersecting;
          if (!isIntersecting && !getSelection()?.containsNode(sheet.words, true)) sheet.clear();
        }
        this.loadSoon();
      },
      { root: this.scroller, rootMargin: "100% 100%" },
    );
    for (const element of sheets.keys()) nearness.observe(element);
    new ResizeObserver(() => (this.fits ? this.fit() : this.loadSoon())).observe(this.scroller);
  }

  addControls() {
    const page = field("page");
    part("pages").textContent = `/ ${this.sheets.length}`;
    part("zoom").before(iconButton("minus", "Zoom out (−)", () => this.zoom(-1)));
    part("zoom").after(iconButton("plus", "Zoom in (+)", () => this.zoom(1)));
    part("zoom").addEventListener("click", () => this.fit());
    part("way-back").addEventListener("click", () => this.back());
    page.addEventListener("focus", () => page.select());
    page.addEventListener("change", () => {
      const wanted = Number.parseInt(page.value, 10) || this.position(0.5).page;
      this.jump(Math.min(Math.max(wanted, 1), this.sheets.length));
      this.scroller.focus();
    });
    this.scroller.addEventListener("scroll", () => {
      page.value = `${this.position(0.4).page}`;
    });
    this.scroller.addEventListener(
      "wheel",
      (event) => {
        if (!event.ctrlKey) return; // which a pinch sets too
        event.preventDefault();
        this.zoom(Math.max(Math.min(-event.deltaY / 40, 1), -1));
      },
      { passive: false },
    );
  }
}
