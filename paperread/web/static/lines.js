// Shows the lines of a step, or of a figure's card.

import { button, make, maths, scrolling } from "./dom.js";

const PAGE = /(\(p\. \d+\)|\bp\. \d+)/;

/** With each page number a link. @param {Api.ShownLine[]} lines @param {(page: number) => void} jump */
export function textLines(lines, jump) {
  /** @param {string | Api.MathNode} piece @returns {Child[]} */
  const linked = (piece) => {
    if (typeof piece !== "string") return [maths(piece)];
    const link = (/** @type {string} */ text) =>
      button(text, () => jump(Number(text.replace(/\D/g, ""))), "link");
    return piece.split(PAGE).map((text, at) => (at % 2 ? link(text) : text));
  };
  /** @type {HTMLElement[]} */
  const elements = [];
  for (const { kind, pieces, depth } of lines) {
    const content = pieces.flatMap(linked);
    if (kind === "item") {
      if (elements.at(-1)?.tagName !== "UL") elements.push(make("ul"));
      const item = make("li", "", ...content);
      item.style.setProperty("--depth", `${depth}`);
      elements.at(-1)?.append(item);
    } else if (kind === "maths") {
      elements.push(scrolling("display", ...content));
    } else {
      elements.push(make(kind === "quote" ? "blockquote" : "p", "", ...content));
    }
  }
  return make("div", "lines", ...elements);
}
