// One page: its picture, the invisible text that can be selected, and the marks between the two.

import { fill, make } from "../dom.js";
import { address, get } from "../server.js";

const FONT_PIXELS = 20; // of the invisible text, before each word is scaled to its box
const WIDEST_SPACE = 2; // in heights of a line
const ruler = /** @type {CanvasRenderingContext2D} */ (make("canvas").getContext("2d"));
ruler.font = `${FONT_PIXELS}px sans-serif`;

/** @typedef {"veil" | "step" | "kept" | "found" | "target" | "spots"} Layer */

/**
 * A word, or the part of it that one line holds.
 * @typedef {Api.Area & { word: Api.PageWord, part: number, span: HTMLElement }} WordBox
 */

export class Sheet {
  /** @param {number} page @param {Api.Sheet} size @param {Api.About} about */
  constructor(page, size, about) {
    this.page = page;
    this.size = size;
    this.about = about;
    /** @type {number | null} */
    this.turn = null;
    /** @type {number[][]} the left and the right edge of each */
    this.columns = [];
    /** @type {WordBox[] | null} set while the page is near the screen */
    this.boxes = null;
    this.isNear = false;
    this.drawnAt = 0;
    /** @type {Map<Layer, HTMLElement>} */
    this.layers = new Map();
    this.words = make("div", "words");
    this.element = make("div", { class: "sheet", role: "group", "aria-label": `Page ${page}` });
    this.resize(size);
  }

  /** @param {Api.Sheet} size */
  resize(size) {
    this.size = size;
    this.element.style.setProperty("--width", `${size.width}`);
    this.element.style.setProperty("--height", `${size.height}`);
  }

  /**
   * The old picture stays, stretched, until the new one is there.
   * @param {number} scale pixels to a point
   */
  async draw(scale) {
    if (scale === this.drawnAt) return;
    this.drawnAt = scale;
    const [width, height] = [this.size.width, this.size.height].map((n) => Math.round(n * scale));
    const side = this.about.tile;
    const picture = make("div", "picture");
    const arrivals = [];
    for (let y = 0; y < height; y += side) {
      for (let x = 0; x < width; x += side) {
        const size = { width: Math.min(side, width - x), height: Math.min(side, height - y) };
        const tile = make("img", { alt: "", loading: width > side ? "lazy" : "eager" });
        tile.src = this.tileAddress({ scale, x, y, ...size });
        const box = { x0: x, top: y, x1: x + size.width, bottom: y + size.height };
        picture.append(placed(tile, box, { width, height }));
        arrivals.push(
          new Promise((settle) => {
            tile.onload = () => settle(true);
            tile.onerror = () => settle(false);
          }),
        );
      }
    }
    const old = [...this.element.querySelectorAll(".picture")];
    this.element.insertBefore(picture, old.at(-1)?.nextSibling ?? this.element.firstChild);
    Promise.all(arrivals).then(() => {
      for (const stale of old) stale.remove();
    });
    if (await Promise.race(arrivals)) return;
    fill(picture, make("p", "", `Page ${this.page} could not be drawn.`));
    this.drawnAt = 0;
  }

  /** @param {Omit<Api.Get["tile"]["takes"], "page" | "turn">} tile */
  tileAddress(tile) {
    const own = address("tile", { page: this.page, turn: this.turn, ...tile });
    return `${own}&v=${this.about.version}`;
  }

  async read() {
    const words = await get("words", { page: this.page });
    if (!this.isNear || this.boxes) return;
    const boxes = words.flatMap(boxesOf).filter(({ page }) => page === this.page);
    const spans = document.createDocumentFragment();
    for (const [index, box] of boxes.entries()) spans.append(stretched(box, boxes[index + 1]));
    this.boxes = boxes;
    this.element.append(fill(this.words, spans));
  }

  /** Gives up everything but its size. */
  clear() {
    this.boxes = null;
    this.drawnAt = 0;
    this.layers.clear();
    this.words.replaceChildren();
    this.element.replaceChildren();
  }

  /** @param {Layer} name @param {HTMLElement[] | null} marks null takes the layer away */
  mark(name, marks) {
    this.layers.get(name)?.remove();
    if (!marks || !this.isNear) return;
    const layer = make("div", `layer ${name}`, ...marks);
    this.layers.set(name, layer);
    this.element.append(layer);
  }

  /** @param {Box} box @param {HTMLElement} element @param {number} margin in points */
  over(box, element = make("div"), margin = 0) {
    const { x0, top, x1, bottom } = box;
    const grown = { x0: x0 - margin, top: top - margin, x1: x1 + margin, bottom: bottom + margin };
    return placed(element, grown, this.size);
  }

  /** A point of the window, in the page's points. @param {{ clientX: number, clientY: number }} at */
  pointAt({ clientX, clientY }) {
    const { left, top, width } = this.element.getBoundingClientRect();
    const scale = width / this.size.width;
    return { page: this.page, x: (clientX - left) / scale, y: (clientY - top) / scale };
  }
}

/** @param {HTMLElement} element @param {Box} box @param {Api.Sheet} size */
function placed(element, { x0, top, x1, bottom }, { width, height }) {
  element.style.left = `${(100 * x0) / width}%`;
  element.style.top = `${(100 * top) / height}%`;
  element.style.width = `${(100 * (x1 - x0)) / width}%`;
  element.style.height = `${(100 * (bottom - top)) / height}%`;
  return element;
}

/** A broken word's letters are shared out by the widths of its parts. @param {Api.PageWord} word @returns {WordBox[]} */
function boxesOf(word) {
  const letters = [...word.text];
  const width = (/** @type {Api.Area[]} */ areas) => areas.reduce((sum, a) => sum + a.x1 - a.x0, 0);
  const before = (/** @type {number} */ part) =>
    Math.round((letters.length * width(word.areas.slice(0, part))) / (width(word.areas) || 1));
  return word.areas.map((area, part) => {
    const text = letters.slice(
      before(part),
      part + 1 < word.areas.length ? before(part + 1) : undefined,
    );
    const span = make("span", word.stream ? "apart" : "", text.join(""));
    return { ...area, word, part, span };
  });
}

/** Its span reaches to the next word, so that a selection has no gaps. @param {WordBox} box @param {WordBox} [next] */
function stretched({ x0, top, x1, bottom, span }, next) {
  const [height, text] = [bottom - top, span.textContent ?? ""];
  const isLevel = next && next.top < bottom - height / 2 && top + height / 2 < next.bottom;
  const isJoined = isLevel && x1 < next.x0 && next.x0 < x1 + WIDEST_SPACE * height;
  const natural = ruler.measureText(isJoined ? text : text.trimEnd()).width || 1;
  const scale = `${((isJoined ? next.x0 : x1) - x0) / natural}, ${height / FONT_PIXELS}`;
  span.style.transform = `translate(${x0}px, ${top}px) scale(${scale})`;
  return span;
}
