// Makes elements. Text only ever becomes a text node, so nothing that is shown can act as markup.

const SVG = "http://www.w3.org/2000/svg";
const MATHML = "http://www.w3.org/1998/Math/MathML";
const COLOURS = 8;
const ICONS = {
  back: "M10 3 5 8l5 5",
  next: "m6 3 5 5-5 5",
  up: "m3 10 5-5 5 5",
  down: "m3 6 5 5 5-5",
  undo: "M5.5 3 2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H6",
  close: "m4 4 8 8M12 4l-8 8",
  minus: "M3 8h10",
  plus: "M3 8h10M8 3v10",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  play: "M5 3v10l8-5z",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM10.5 10.5 14 14",
  marker: "M4 2h8v12L8 11l-4 3z",
  comment: "M2.5 3h11v8H7l-3 3v-3H2.5z",
  book: "M8 4C6.5 2.8 4.5 2.5 2 2.5v10c2.5 0 4.5.3 6 1.5 1.5-1.2 3.5-1.5 6-1.5v-10c-2.5 0-4.5.3-6 1.5v10",
  theme: "M13.5 9.5A6 6 0 0 1 6.5 2.5a6 6 0 1 0 7 7z",
  keys: "M1.5 4h13v8h-13zM4.5 6.7h.01M8 6.7h.01M11.5 6.7h.01M5 9.5h6",
};

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, string | number>} attributes a string is its class
 * @param {Child[]} children
 */
export function make(tag, attributes = "", ...children) {
  const element = document.createElement(tag);
  if (typeof attributes === "string") {
    if (attributes) element.className = attributes;
  } else {
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  }
  return fill(element, ...children);
}

/**
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {Child[]} children those that are empty are left out
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  return parent;
}

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function field(id) {
  return /** @type {HTMLInputElement} */ (part(id));
}

/** @param {Child} label @param {() => unknown} press @param {string} [key] its shortcut */
export function button(label, press, look = "", key = "") {
  const hint = key && make("kbd", { "aria-hidden": "true" }, key);
  const element = make("button", { type: "button", class: look }, label, hint);
  element.addEventListener("click", () => press());
  return element;
}

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const picture = shape("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" });
  return fill(picture, shape("path", { d: ICONS[name] }));
}

/** @param {keyof SVGElementTagNameMap} tag @param {Record<string, string | number>} attributes @returns {SVGElement} */
export function shape(tag, attributes) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

/** @param {keyof typeof ICONS} name @param {string} label @param {() => unknown} press */
export function iconButton(name, label, press) {
  const element = button(icon(name), press, "icon");
  element.title = label;
  element.ariaLabel = label;
  return element;
}

/** A box that may scroll, and so must be reached by the keyboard. @param {Child[]} children */
export function scrolling(look = "", ...children) {
  return make("div", { class: `scrolling ${look}`, tabindex: 0 }, ...children);
}

/** @param {Api.MathNode} node @returns {MathMLElement} */
export function maths(node) {
  const element = document.createElementNS(MATHML, node.tag);
  for (const [name, value] of Object.entries(node.attributes)) {
    if (name === "style") element.style.cssText = value;
    else element.setAttribute(name, value);
  }
  if (node.symbol !== null) colour(element, node.symbol);
  return fill(element, node.text, ...node.children.map(maths));
}

/** @param {string | Api.MathNode} piece of a line */
export function textOrMaths(piece) {
  return typeof piece === "string" ? piece : maths(piece);
}

/**
 * @template {HTMLElement | MathMLElement} Coloured
 * @param {Coloured} element
 * @param {number} symbol
 */
export function colour(element, symbol) {
  element.dataset.symbol = `${symbol}`;
  element.style.setProperty("--hue", `var(--symbol-${symbol % COLOURS})`);
  return element;
}

/** @param {number} done @param {number} total */
export function bar(done, total) {
  const element = make("span", "bar");
  element.style.setProperty("--share", `${total ? Math.min(done / total, 1) : 0}`);
  return element;
}

/** @param {string} word */
export function capitalised(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** @param {string} paper @param {Record<string, string | number>} [more] */
export function addressOf(paper, more = {}) {
  const pairs = Object.entries({ paper, ...more }).map(([name, value]) => [name, `${value}`]);
  return `read?${new URLSearchParams(pairs)}`;
}

/** Whether a key press is a shortcut, and not typing. @param {KeyboardEvent} event */
export function isShortcut(event) {
  const target = /** @type {Element} */ (event.target);
  const isTyping = target.matches("input:not([type=checkbox]), textarea, select");
  return !(isTyping || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented);
}
