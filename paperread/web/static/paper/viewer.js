// The column of pages: which are drawn, the zoom, and scrolling to a point.

import { field, fill, iconButton, part } from "../dom.js";
import { Sheet } from "./sheet.js";
import { Trail } from "./trail.js";

const ZOOM_STEP = 1.2;
const SMALLEST = 0.3; // CSS pixels to a point
const LARGEST = 8;
const WIDEST_FIT = 1.75;
const MARGIN = 20; // pixels beside a page that fits
const SETTLE_MS = 120;
const ACTUAL_SIZE = 96 / 72;
const READING_HEIGHT = 0.4; // of the window, at which the page is the one that is being read
const LEAST_ABOVE = 0.06; // of the window's height, over an area that is shown

export class Viewer {
  /** @param {Api.About} about */
  constructor(about) {
    this.scroller = part("paper");
    this.sheets = about.sheets.map((size, index) => new Sheet(index + 1, size, about));
    this.scale = 1;
    this.fits = true;
    this.hasFrames = false; // so that pages are turned as their words are
    /** @type {((sheet: Sheet) => unknown)[]} called when a page's words are there */
    this.decorators = [];
    /** @type {Point | null} what the reader last clicked, tabbed to or was shown */
    this.interest = null;
    /** @type {MouseEvent | null} while it is over the paper */
    this.pointer = null;
    this.timer = 0;
    fill(part("sheets"), ...this.sheets.map((sheet) => sheet.element));
    this.fit();
    this.watch();
    this.addControls();
    this.trail = new Trail(this);
  }

  /** Resolves once the page that is in view has been drawn. */
  async drawFirst() {
    const sheet = this.sheets[this.page - 1];
    if (!sheet) return;
    sheet.isNear = true;
    await sheet.draw(this.sharpness);
  }

  get sharpness() {
    return Math.round(this.scale * devicePixelRatio * 1000) / 1000;
  }

  get near() {
    return this.sheets.filter((sheet) => sheet.isNear);
  }

  /** The one that is being read. */
  get page() {
    return this.pointAt(0, READING_HEIGHT * this.scroller.clientHeight).page;
  }

  /** What lies so many pixels from the window's top left. @param {number} across @param {number} down @returns {Point} */
  pointAt(across, down) {
    const [x, y] = [this.scroller.scrollLeft + across, this.scroller.scrollTop + down];
    const sheet = this.sheets.findLast(({ element }) => element.offsetTop <= y) ?? this.sheets[0];
    const { offsetLeft = 0, offsetTop = 0 } = sheet?.element ?? {};
    const page = sheet?.page ?? 1;
    return { page, x: (x - offsetLeft) / this.scale, y: (y - offsetTop) / this.scale };
  }

  /** The reverse of `pointAt`. @param {Point} point */
  pixelsOf({ page, x, y }) {
    const { offsetLeft = 0, offsetTop = 0 } = this.sheets[page - 1]?.element ?? {};
    const { scrollLeft, scrollTop } = this.scroller;
    return [offsetLeft + x * this.scale - scrollLeft, offsetTop + y * this.scale - scrollTop];
  }

  /** @param {Point} point */
  isInView(point) {
    const [across, down] = this.pixelsOf(point);
    const { clientWidth, clientHeight } = this.scroller;
    return 0 <= across && across <= clientWidth && 0 <= down && down <= clientHeight;
  }

  /** Scrolls until a point lies at these pixels. @param {Point} point @param {number} across @param {number} down */
  put(point, across, down) {
    if (!this.sheets[point.page - 1]) return;
    const [x, y] = this.pixelsOf(point);
    this.scroller.scrollBy(x - across, y - down);
  }

  /** Centres the column that holds a stretch of a line, if it fits. @param {number} page @param {number} x0 @param {number} x1 */
  centreColumn(page, x0, x1) {
    const { clientWidth } = this.scroller;
    const middle = (x0 + x1) / 2;
    const distance = (/** @type {number[]} */ [left, right]) =>
      Math.max(left - middle, middle - right);
    const [column] =
      this.sheets[page - 1]?.columns.toSorted((a, b) => distance(a) - distance(b)) ?? [];
    const [left, right] = [Math.min(x0, column?.[0] ?? x0), Math.max(x1, column?.[1] ?? x1)];
    if ((right - left) * this.scale <= clientWidth) {
      const [across] = this.pixelsOf({ page, x: (left + right) / 2, y: 0 });
      this.scroller.scrollLeft += across - clientWidth / 2;
    }
  }

  /** Brings a page's top or an area into view, a little above the middle. @param {Api.Area | number} goal */
  show(goal) {
    const isPage = typeof goal === "number";
    const left = isPage ? (this.sheets[goal - 1]?.columns[0]?.[0] ?? 0) : 0;
    const { page, x0, top, x1, bottom } = isPage
      ? { page: goal, x0: left, top: 0, x1: left, bottom: 0 }
      : goal;
    const { clientHeight, clientWidth } = this.scroller;
    const above = Math.max(
      (clientHeight - (bottom - top) * this.scale) / 3,
      LEAST_ABOVE * clientHeight,
    );
    const beside = Math.max(isPage ? 0 : (clientWidth - (x1 - x0) * this.scale) / 2, MARGIN);
    this.interest = { page, x: x0, y: top };
    this.put(this.interest, beside, isPage ? 0 : above);
    this.centreColumn(page, x0, x1);
  }

  /** Takes in the pages' columns, and turns those whose text runs sideways. @param {Api.PageFrame[]} frames */
  adopt(frames) {
    const corner = this.pointAt(0, 0);
    for (const frame of frames) {
      const sheet = this.sheets[frame.page - 1];
      if (!sheet) continue;
      sheet.columns = frame.columns;
      const isOtherWay = frame.width > frame.height !== sheet.size.width > sheet.size.height;
      if (!frame.turn && !isOtherWay) continue;
      sheet.turn = frame.turn;
      sheet.resize(frame);
      sheet.clear();
    }
    this.hasFrames = true;
    this.put(corner, 0, 0);
    this.load();
  }

  fit() {
    const point = this.pointAt(0, 0);
    const wasAtTop = !this.scroller.scrollTop;
    this.setScale(null);
    if (!wasAtTop) this.put({ ...point, x: 0 }, 0, 0);
    this.scroller.scrollLeft = (this.scroller.scrollWidth - this.scroller.clientWidth) / 2;
  }

  /** What the reader is looking at stays where it is, and its column stays whole. @param {number} steps */
  zoom(steps, isPinched = false) {
    const point = this.lookedAt();
    const [across, down] = this.pixelsOf(point);
    this.setScale(this.scale * ZOOM_STEP ** steps);
    this.put(point, across, down);
    if (!isPinched) this.centreColumn(point.page, point.x, point.x);
  }

  /** Under the pointer, or what was last of interest, or else the first column in view. */
  lookedAt() {
    const { left, top } = this.scroller.getBoundingClientRect();
    if (this.pointer) return this.pointAt(this.pointer.clientX - left, this.pointer.clientY - top);
    if (this.interest && this.isInView(this.interest)) return this.interest;
    const { clientWidth, clientHeight } = this.scroller;
    const middle = this.pointAt(clientWidth / 2, READING_HEIGHT * clientHeight);
    const starts = this.sheets[middle.page - 1]?.columns.map(([x]) => ({ ...middle, x }));
    return (
      starts?.find((start) => this.pixelsOf(start)[0] < clientWidth / 2 && this.isInView(start)) ??
      middle
    );
  }

  /** @param {number | null} scale null fits the width */
  setScale(scale) {
    const { clientWidth } = this.scroller;
    const widths = this.sheets.map((sheet) => sheet.size.width).sort((a, b) => a - b);
    const room = clientWidth - 2 * Math.min(MARGIN, clientWidth / 80);
    const fitting = Math.min(room / (widths[widths.length >> 1] ?? 1), WIDEST_FIT);
    this.fits = scale === null;
    this.scale = Math.min(Math.max(scale ?? fitting, SMALLEST), LARGEST);
    this.scroller.style.setProperty("--scale", `${this.scale}`);
    part("zoom").textContent = `${Math.round((100 * this.scale) / ACTUAL_SIZE)}%`;
    this.loadSoon();
  }

  /** Pages that only fly past are never asked for. */
  loadSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.load(), SETTLE_MS);
  }

  load() {
    const here = this.page;
    const sheets = this.near.sort((a, b) => Math.abs(a.page - here) - Math.abs(b.page - here));
    for (const sheet of sheets) sheet.draw(this.sharpness);
    for (const sheet of this.hasFrames ? sheets : []) this.read(sheet);
  }

  /** @param {Sheet} sheet */
  async read(sheet) {
    if (sheet.boxes) return;
    await sheet.read();
    this.decorate([sheet]);
  }

  decorate(sheets = this.near) {
    for (const sheet of sheets) {
      if (sheet.boxes) for (const decorator of this.decorators) decorator(sheet);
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
          if (isIntersecting || getSelection()?.containsNode(sheet.words, true)) continue;
          if (sheet.element.contains(document.activeElement))
            this.scroller.focus({ preventScroll: true });
          sheet.clear();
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
    page.addEventListener("focus", () => page.select());
    page.addEventListener("change", () => {
      const wanted = Number.parseInt(page.value, 10) || this.page;
      this.trail.jump(Math.min(Math.max(wanted, 1), this.sheets.length));
    });
    this.scroller.addEventListener("scroll", () => {
      page.value = `${this.page}`;
    });
    this.scroller.addEventListener("pointermove", (event) => {
      this.pointer = event.pointerType === "touch" ? null : event;
    });
    this.scroller.addEventListener("pointerleave", () => {
      this.pointer = null;
    });
    const attend = (/** @type {number} */ x, /** @type {number} */ y) => {
      const { left, top } = this.scroller.getBoundingClientRect();
      this.interest = this.pointAt(x - left, y - top);
    };
    this.scroller.addEventListener("pointerdown", ({ clientX, clientY }) =>
      attend(clientX, clientY),
    );
    this.scroller.addEventListener("focusin", ({ target }) => {
      const { x, y } = /** @type {Element} */ (target).getBoundingClientRect();
      if (target !== this.scroller) attend(x, y);
    });
    this.scroller.addEventListener(
      "wheel",
      (event) => {
        if (!event.ctrlKey) return; // which a pinch sets too
        event.preventDefault();
        this.zoom(Math.max(Math.min(-event.deltaY / 40, 1), -1), true);
      },
      { passive: false },
    );
  }
}
