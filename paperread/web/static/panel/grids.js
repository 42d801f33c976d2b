// Numbers as shaded grids: the larger a number, the deeper its colour.

import { make, scrolling } from "../dom.js";

const MOST_SHOWN = 12; // rows or columns
const MOST_BLOCKS = 4;

/** A number as it would be written by hand. @param {Numbers} number */
export function figure(number) {
  if (typeof number !== "number") return "–";
  const digits = Math.abs(number) < 100 ? 3 : 5;
  const rounded = Number.isInteger(number) ? number : Number(number.toPrecision(digits));
  const isExtreme = rounded && (Math.abs(rounded) < 1e-3 || Math.abs(rounded) >= 1e9);
  return (isExtreme ? rounded.toExponential(1) : `${rounded}`).replace("-", "−");
}

/** @param {number[]} shape */
export function shapeWords(shape) {
  return shape.length === 1 ? `a vector of ${shape[0]}` : shape.join(" × ");
}

/** @param {HTMLElement} cell @param {number} strength from -1 to 1 */
export function shade(cell, strength) {
  cell.style.setProperty("--strength", `${Math.min(Math.abs(strength), 1)}`);
  cell.classList.toggle("negative", strength < 0);
  return cell;
}

/**
 * @param {Numbers} value
 * @param {(number: Numbers, path: number[]) => Child} [content] of a cell; by default its number
 */
export function grid(value, content = figure) {
  const largest = Math.max(...flat(value).map(Math.abs)) || 1;
  const isOne = !Array.isArray(value);

  /** @param {Numbers} number @param {number[]} path */
  const cell = (number, path) =>
    shade(make("td", "", content(number, path)), isOne ? 0.25 : Number(number) / largest);

  /** @param {Numbers} numbers @param {number[]} path */
  const row = (numbers, path) => {
    if (!Array.isArray(numbers)) return make("tr", "", cell(numbers, path));
    const cells = numbers.slice(0, MOST_SHOWN).map((number, at) => cell(number, [...path, at]));
    return make("tr", "", ...cells, numbers.length > MOST_SHOWN && make("td", "", "…"));
  };

  /** @param {Numbers} part @param {number[]} path @returns {Child[]} */
  const tables = (part, path) => {
    if (!Array.isArray(part) || axes(part) === 1) return [make("table", "grid", row(part, path))];
    if (axes(part) > 2) {
      const blocks = part
        .slice(0, MOST_BLOCKS)
        .flatMap((block, at) => tables(block, [...path, at]));
      return [...blocks, part.length > MOST_BLOCKS && "…"];
    }
    const rows = part.slice(0, MOST_SHOWN).map((numbers, at) => row(numbers, [...path, at]));
    return [
      make(
        "table",
        "grid",
        ...rows,
        part.length > MOST_SHOWN && make("tr", "", make("td", "", "⋮")),
      ),
    ];
  };

  const element = make("div", "grids", ...tables(value, []));
  const isWide = flat(value).length > 4 && content === figure;
  return isWide ? scrolling("", element) : make("div", "scrolling", element);
}

/** Shades a grid again whose cells are being edited. @param {Element} element */
export function reshade(element) {
  const boxes = [...element.querySelectorAll("input")];
  const numbers = boxes.map((box) => numberIn(box.value) ?? 0);
  const largest = Math.max(...numbers.map(Math.abs)) || 1;
  if (boxes.length < 2) return;
  for (const [at, box] of boxes.entries()) {
    shade(/** @type {HTMLElement} */ (box.parentElement), numbers[at] / largest);
  }
}

/** @param {string} text */
export function numberIn(text) {
  const number = Number(text.replace("−", "-").replace(",", "."));
  return text.trim() && Number.isFinite(number) ? number : null;
}

/** @param {Numbers} value @returns {number[]} */
function flat(value) {
  return Array.isArray(value) ? value.flatMap(flat) : [Number(value)];
}

/** @param {Numbers} value @returns {number} */
function axes(value) {
  return Array.isArray(value) ? 1 + axes(value[0]) : 0;
}
