// An equation's walk: typeset, read aloud, and worked out on numbers that can be edited.

import { button, colour, fill, make, maths, scrolling } from "../dom.js";
import { copyButton } from "../paper/cards.js";
import { CORRECTED, openCorrector } from "../paper/corrector.js";
import { popup } from "../paper/popup.js";
import { post } from "../server.js";
import { Example } from "./example.js";

const SMALLEST_FIT = 0.7; // of its size, to which a long equation shrinks before it scrolls

export class WalkView {
  /**
   * @param {number} equation
   * @param {import("../paper/cards.js").Cards} cards
   * @param {HTMLElement} [notes] what the notes say of it besides
   */
  constructor(equation, cards, notes) {
    this.notes = notes;
    this.equation = equation;
    this.cards = cards;
    /** @type {number | null} until one is chosen, the first that runs */
    this.part = null;
    /** @type {Map<string, HTMLElement>} each symbol's button, which outlasts a load to keep the focus */
    this.names = new Map();
    this.asked = 0;
    this.element = make("div", "walk", make("p", "working", "Working it out…"));
    this.element.addEventListener("pointerover", ({ target }) => this.emphasise(target));
    this.element.addEventListener("pointerleave", () => this.emphasise(null));
    this.element.addEventListener(CORRECTED, () => this.load());
  }

  async load(part = this.part) {
    const hadFocus = this.element.contains(document.activeElement);
    const asked = ++this.asked;
    const walk = await post("walk", { equation: this.equation, part });
    if (asked !== this.asked) return walk;
    this.part = part;
    const statement = { equation: this.equation, part: walk.part };
    const focused = document.activeElement;
    const names = walk.symbols.map((symbol) => this.correctable(symbol));
    const printed = walk.place && this.cards.picture(walk.place, walk.title);
    const display = scrolling("display", walk.maths ? maths(walk.maths) : printed);
    fill(
      this.element,
      display,
      walk.latex && make("div", "row", copyButton(walk.latex), make("span", "quiet", walk.remark)),
      walk.reading && make("p", "reading", walk.reading),
      ...legend(walk.symbols, names),
      this.notes,
      walk.steps.length
        ? new Example(statement, walk, () => this.load()).element
        : make("p", "quiet", walk.reason),
      walk.parts > 1 && this.partButtons(walk),
      walk.maths &&
        walk.remark &&
        folded("As printed", printed, make("p", "quiet", `Is it different? ${walk.how_to_type}`)),
      folded("Notation", ...walk.notation.map(signLine)),
      folded("What was assumed", ...walk.assumptions.map((line) => make("p", "", line))),
      folded("In NumPy", ...(walk.code ? [scrolling("", make("pre", "", walk.code))] : [])),
    );
    shrinkToFit(display);
    const held = names.find((name) => name === focused);
    if (held || (hadFocus && !popup.hasFocus)) (held ?? display).focus({ preventScroll: true });
    return walk;
  }

  /** A symbol as a button. @param {Api.ShownSymbol} symbol */
  correctable({ latex, label, maths: tree }) {
    /** @type {HTMLElement} */
    const name =
      this.names.get(latex) ??
      button("", () => openCorrector(latex, this.equation, name), "correctable");
    this.names.set(latex, name);
    name.title = `Correct ${label}`;
    return fill(name, make("span", { "aria-hidden": "true" }, maths(tree)));
  }

  /** @param {Api.ShownWalk} walk */
  partButtons({ parts, part }) {
    const buttons = Array.from({ length: parts }, (_, at) => {
      const choice = button(`${at + 1}`, () => this.load(at + 1));
      choice.ariaPressed = `${at + 1 === part}`;
      return choice;
    });
    return make("div", "row", make("span", "quiet", "Work out statement"), ...buttons);
  }

  /** Lights up every use of the symbol that is pointed at. @param {EventTarget | null} target */
  emphasise(target) {
    const symbol = /** @type {?Element} */ (target)
      ?.closest("[data-symbol]")
      ?.getAttribute("data-symbol");
    for (const use of this.element.querySelectorAll("[data-symbol]")) {
      use.classList.toggle("lit", use.getAttribute("data-symbol") === symbol);
    }
  }
}

/** The symbols of which nothing is known share one line. @param {Api.ShownSymbol[]} symbols @param {HTMLElement[]} names */
function legend(symbols, names) {
  const rows = symbols.map((symbol, at) => symbolRow(symbol, names[at], at));
  const known = rows.filter(Boolean);
  const others = names.filter((_, at) => !rows[at]).flatMap((name) => [", ", name]);
  return [
    known.length > 0 && make("dl", "symbols", ...known),
    others.length > 0 && make("p", "quiet", "No meaning was found for ", ...others.slice(1), "."),
    symbols.length > 0 && make("p", "quiet", "Click a symbol in this list to correct it."),
  ];
}

/** @param {Api.ShownSymbol} symbol @param {HTMLElement} name @param {number} index */
function symbolRow({ meaning: words, facts }, name, index) {
  if (!words && !facts.length) return null;
  const meaning = words && make("span", "meaning", words);
  const about = make("dd", "", meaning, " ", make("span", "quiet", facts.join(", ")));
  return colour(make("div", "", make("dt", "", name), about), index);
}

/** @param {Api.WalkSign} sign */
function signLine({ sign, name, means }) {
  return make("p", "", make("strong", "", `${sign} `), `${name}: ${means}`);
}

/** @param {string} title @param {Child[]} content */
export function folded(title, ...content) {
  return content.length > 0 && make("details", "", make("summary", "", title), ...content);
}

/** @param {HTMLElement} display */
function shrinkToFit(display) {
  const share = display.clientWidth / display.scrollWidth;
  if (share < 1) display.style.setProperty("--fit", `${Math.max(share - 0.04, SMALLEST_FIT)}`);
}
