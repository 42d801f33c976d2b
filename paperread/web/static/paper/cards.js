// What a card says, and what can be done from it.

import { addressOf, button, fill, make, maths, scrolling, textOrMaths } from "../dom.js";
import { Fetcher } from "../fetching.js";
import { textLines } from "../lines.js";
import { get, notify } from "../server.js";
import { boxSteps } from "./box-steps.js";
import { openCorrector } from "./corrector.js";
import { popup } from "./popup.js";

const PICTURE_WIDTH = 520; // pixels, at most
const PICTURE_HEIGHT = 380;
const PICTURE_SCALE = 1.6; // pixels to a point, at most
const PICTURE_MARGIN = 2; // points
const MOST_EXPLANATIONS = 4;

/**
 * @typedef {object} Moves
 * @property {(equation: number) => void} walk
 * @property {(term: string) => Promise<unknown>} mark
 */

export class Cards {
  /** @param {import("./viewer.js").Viewer} viewer @param {Moves} moves */
  constructor(viewer, moves) {
    this.viewer = viewer;
    this.moves = moves;
  }

  /** @param {Api.PageSpot} spot @returns {Promise<Api.ShownCard>} */
  ask({ id, label }) {
    return id === null ? get("term", { term: label }) : get("card", { spot: id });
  }

  /** @param {string} term @param {import("./popup.js").Anchor} anchor */
  async lookUp(term, anchor) {
    this.open(await get("term", { term }), anchor);
    popup.element.focus({ preventScroll: true });
  }

  /** @param {Api.ShownCard} card @param {import("./popup.js").Anchor} anchor */
  open(card, anchor) {
    const isTypeset = card.kind === "equation" && card.maths;
    const picture = card.picture && !isTypeset && this.picture(card.picture, card.title);
    const name = card.kind === "symbol" && card.maths ? maths(card.maths) : card.title;
    const report = make("div", "report");
    popup.open(
      anchor,
      card.title,
      `card ${picture || isTypeset || card.steps?.rows.length ? "wide" : ""}`,
      card.choices.length > 0 &&
        make("div", "row choices", ...card.choices.map((one) => this.choice(one, anchor))),
      make(
        "h2",
        "",
        make("span", "name", name),
        " ",
        card.meaning && make("span", "", card.meaning),
      ),
      card.yours && make("p", "", card.yours, make("span", "quiet", " From your notes")),
      card.values.length > 0 && make("p", "values", ...card.values.map(statedValue)),
      isTypeset && scrolling("display", maths(isTypeset)),
      picture,
      card.guide && textLines(card.guide_lines, (page) => this.viewer.trail.jump(page)),
      card.text &&
        !card.guide &&
        make(
          "p",
          card.kind === "citation" ? "entry" : "prose",
          ...card.typeset_text.map(textOrMaths),
        ),
      card.steps && boxSteps(card.steps),
      card.quote && make("blockquote", "", ...card.typeset_quote.map(textOrMaths)),
      ...card.explanations
        .slice(0, MOST_EXPLANATIONS)
        .map((known, at) => explained(known, card.typeset_explanations[at])),
      card.remark && make("p", "quiet", card.remark),
      report,
      make("div", "row", ...this.offers(card, report, anchor)),
    );
  }

  /**
   * @param {Api.ShownCard} card
   * @param {HTMLElement} report
   * @param {import("./popup.js").Anchor} anchor
   * @returns {Child[]}
   */
  offers(card, report, anchor) {
    const { equation, work, title, latex } = card;
    const page = card.quote?.page ?? card.explanations.find(({ page }) => page)?.page;
    const place = card.place ?? page;
    const where = card.place?.page ?? page;
    const leave = (/** @type {() => unknown} */ move) => () => {
      popup.close();
      move();
    };
    const verb = card.kind === "symbol" ? "Defined on" : work ? "References," : "Go to";
    const mark = () =>
      this.moves.mark(title).then(() => notify(`“${title}” comes back in pass 3.`));
    return [
      equation !== null &&
        button(
          "Walk through it",
          leave(() => this.moves.walk(equation)),
          "main",
        ),
      !!card.steps?.rows.length &&
        button(
          "Step through it",
          () => popup.element.querySelector(".box-steps")?.scrollIntoView(),
          "main",
        ),
      card.kind === "equation" && latex && copyButton(latex),
      work && workOffer(work, report),
      !!place &&
        button(
          `${verb} p. ${where}`,
          leave(() => this.viewer.trail.jump(place)),
        ),
      card.guide &&
        button("How to read it", () => popup.element.querySelector(".lines > p")?.scrollIntoView()),
      card.kind === "symbol" &&
        latex &&
        button("Correct it", () => openCorrector(latex, equation, anchor)),
      card.kind === "term" && button("Mark as unknown", leave(mark)),
    ];
  }

  /** @param {Api.ShownCard["choices"][0]} choice @param {import("./popup.js").Anchor} anchor */
  choice({ spot, label, is_shown }, anchor) {
    const element = button(label, async () => {
      this.open(await get("card", { spot }), anchor);
      /** @type {?HTMLElement} */ (popup.element.querySelector("[aria-pressed=true]"))?.focus();
    });
    element.ariaPressed = `${is_shown}`;
    return element;
  }

  /** A part of a page. @param {Api.Area} area @param {string} title */
  picture(area, title) {
    const sheet = this.viewer.sheets[area.page - 1];
    if (!sheet) return null;
    const [x0, top] = [area.x0, area.top].map((edge) => Math.max(edge - PICTURE_MARGIN, 0));
    const [wide, high] = [area.x1 + PICTURE_MARGIN - x0, area.bottom + PICTURE_MARGIN - top];
    const shown = Math.min(PICTURE_WIDTH / wide, PICTURE_HEIGHT / high, PICTURE_SCALE);
    const scale = shown * Math.min(devicePixelRatio, 3);
    const [x, y, width, height] = [x0, top, wide, high].map((n) => Math.ceil(n * scale));
    const src = sheet.tileAddress({ scale, x, y, width, height });
    const size = { width: Math.round(wide * shown), height: Math.round(high * shown) };
    return make("img", { src, alt: `${title}, as printed`, class: "crop", ...size });
  }
}

/** @param {string} latex of an equation */
export function copyButton(latex) {
  return button("Copy LaTeX", () =>
    navigator.clipboard.writeText(latex).then(() => notify("The LaTeX is copied.")),
  );
}

/** @param {Api.ShownCard["values"][0]} stated */
function statedValue({ value, quote }) {
  const page = make("span", "quiet", ` p. ${quote.page}`);
  return make("span", { class: "chip", title: quote.text }, `= ${value}`, page);
}

/** @param {Api.Explanation} known @param {(string | Api.MathNode)[]} pieces its meaning, typeset */
export function explained({ meaning, source, page, plain, example }, pieces = [meaning]) {
  return make(
    "div",
    "explained",
    make("p", "", ...pieces.map(textOrMaths)),
    example && make("p", "example", example),
    make("p", "quiet", `From ${source}${page ? `, p. ${page}` : ""}`),
    plain && make("p", "", plain, make("span", "quiet", " From the glossary")),
  );
}

/** @param {NonNullable<Api.ShownCard["work"]>} work @param {HTMLElement} report */
function workOffer({ held, name }, report) {
  if (held) {
    const link = { href: addressOf(held), target: "_blank", class: "button main" };
    return make("a", link, "In your library: read it");
  }
  report.append(make("p", "quiet", "Not in your library."));
  if (!name) return null;
  const fetcher = new Fetcher(({ problems }) => {
    fetch.disabled = false;
    fetch.hidden = !problems.length;
  }, "_blank");
  const fetch = button(
    "Fetch it",
    () => {
      popup.element.focus({ preventScroll: true });
      fetch.disabled = true;
      fill(report, fetcher.report);
      return fetcher.fetch({ name });
    },
    "main",
  );
  return fetch;
}
