// One page: its picture, the invisible text that can be selected, and the marks between the two.

import { fill, make } from "../dom.js";
import { address, get } from "../server.js";
import { follows, PageText } from "./text.js";

const FONT_PIXELS = 20; // of the invisible text, before each word is scaled to its box
const ruler = /** @type {CanvasRenderingContext2D} */ (make("canvas").getContext("2d"));
ruler.font = `${FONT_PIXELS}px sans-serif`;

/** @typedef {"veil" | "step" | "kept" | "found" | "target" | "spots"} Layer */

export class Sheet {
  /** @param {number} page @param {Api.Sheet} size @param {Api.About} about */
  constructor(page, size, about) {
    this.page = page;
    this.size = size;
    this.about = about;
    /** @type {number | null} */
    this.turn = null;
    /** @type {PageText | null} set while the page is near the screen */
    this.text = null;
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
    const turn = this.turn;
    const words = await get("words", { page: this.page, turn });
    if (!this.isNear || this.text || turn !== this.turn) return;
    this.text = new PageText(words);
    const spans = document.createDocumentFragment();
    for (const [index, word] of this.text.words.entries())
      spans.append(spanOf(word, words[index + 1]));
    this.element.append(fill(this.words, spans));
  }

  /** Gives up everything but its size. */
  clear() {
    this.text = null;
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

  /** The part of this page's text that a range covers. @param {Range} range */
  stretchOf(range) {
    const before = new Range();
    before.selectNodeContents(this.words);
    const offset = (/** @type {Node} */ node, /** @type {number} */ at) => {
      before.setEnd(node, at);
      return before.toString().length;
    };
    const { startContainer: first, endContainer: last } = range;
    return {
      start: this.words.contains(first) ? offset(first, range.startOffset) : 0,
      end: this.words.contains(last)
        ? offset(last, range.endOffset)
        : (this.text?.text.length ?? 0),
    };
  }

  /** @param {Stretch} stretch */
  select({ start, end }) {
    const starts = this.text?.starts ?? [];
    const point = (/** @type {number} */ at, /** @type {number} */ index) =>
      /** @type {const} */ ([this.words.children[index].childNodes[0], at - starts[index]]);
    const [first, last] = [start + 1, end].map((edge) => starts.findLastIndex((at) => at < edge));
    getSelection()?.setBaseAndExtent(...point(start, first), ...point(end, last));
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

/** It reaches to the next word, so that a selection has no gaps. @param {Api.PrintedWord} word @param {Api.PrintedWord} [next] */
function spanOf(word, next) {
  const isJoined = next && follows(word, next) && next.x0 > word.x1;
  const width = (isJoined ? next.x0 : word.x1) - word.x0;
  const natural = ruler.measureText(isJoined ? word.text : word.text.trimEnd()).width || 1;
  const scale = `${width / natural}, ${(word.bottom - word.top) / FONT_PIXELS}`;
  const span = make("span", "", word.text);
  span.style.transform = `translate(${word.x0}px, ${word.top}px) scale(${scale})`;
  return span;
}
