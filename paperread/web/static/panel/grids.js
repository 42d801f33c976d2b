// Numbers as shaded grids: the larger a number, the deeper its colour.

import { colour, make, maths, scrolling } from "../dom.js";

const MOST_WITHOUT_SCROLLING = 4; // numbers

/** @param {HTMLElement} cell @param {number} strength from -1 to 1 */
export function shade(cell, strength) {
  cell.style.setProperty("--strength", `${Math.abs(strength)}`);
  cell.classList.toggle("negative", strength < 0);
  return cell;
}

/** @param {Api.GridCell} cell @param {Child} content */
export function cellOf({ text, strength }, content = text) {
  return shade(make("td", "", content), strength);
}

/** @param {Api.GridCell[][][]} tables @param {(cell: Api.GridCell) => Child} [content] by default its text */
export function grid(tables, content) {
  const row = (/** @type {Api.GridCell[]} */ cells) =>
    make("tr", "", ...cells.map((cell) => cellOf(cell, content?.(cell))));
  const element = make("div", "grids", ...tables.map((t) => make("table", "grid", ...t.map(row))));
  // The keyboard reaches the boxes of an input, and scrolls to them that way.
  const needsFocus = tables.flat(2).length > MOST_WITHOUT_SCROLLING && !content;
  return needsFocus ? scrolling("", element) : make("div", "scrolling", element);
}

/** A grid takes its symbol's colour. @param {Api.ShownArray} array @param {Child[]} content */
export function labelled({ maths: tree, shape }, ...content) {
  const caption = make("figcaption", "", maths(tree), make("small", "", shape));
  const element = make("figure", "", caption, ...content);
  return tree.symbol === null ? element : colour(element, tree.symbol);
}
