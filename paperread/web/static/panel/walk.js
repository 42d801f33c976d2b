// An equation's walk: typeset, read aloud, and worked out on numbers that can be edited.

import { button, colour, fill, make, maths, scrolling } from "../dom.js";
import { CORRECTED, openCorrector } from "../paper/corrector.js";
import { popup } from "../paper/popup.js";
import { post, wordsOf } from "../server.js";
import { figure, grid, numberIn, reshade, shapeWords } from "./grids.js";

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
    this.part = 1;
    /** @type {Record<string, Numbers>} every input, once one has been edited */
    this.lets = {};
    /** @type {Api.ShownWalk["inputs"]} */
    this.firstInputs = [];
    /** @type {Map<string, HTMLElement>} each symbol's button, which outlasts a load to keep the focus */
    this.names = new Map();
    this.asked = 0;
    this.feedback = ""; // on the walk's question, once it has been tried
    this.element = make("div", "walk", make("p", "working", "Working it out…"));
    this.given = make("div", "arrays");
    this.outcome = make("div");
    this.problem = make("p", { class: "bad", role: "alert" });
    this.reset = button("Reset", () => this.load(), "link");
    this.element.addEventListener("pointerover", ({ target }) => this.emphasise(target));
    this.element.addEventListener("pointerleave", () => this.emphasise(null));
    this.element.addEventListener(CORRECTED, () => this.load());
  }

  /** @returns {Promise<Api.ShownWalk>} */
  ask(answer = "") {
    return post("walk", { equation: this.equation, lets: this.lets, part: this.part, answer });
  }

  async load(part = this.part) {
    const hadFocus = this.element.contains(document.activeElement);
    Object.assign(this, { part, lets: {}, feedback: "" });
    this.asked++;
    const walk = await this.ask();
    const focused = document.activeElement;
    const names = walk.symbols.map((symbol) => this.correctable(symbol));
    const printed = walk.place && this.cards.picture(walk.place, walk.title);
    const display = scrolling("display", walk.maths ? maths(walk.maths) : printed);
    fill(
      this.element,
      display,
      walk.latex && walk.reading && make("p", "reading", walk.reading),
      ...legend(walk.symbols, names),
      this.notes,
      walk.runs ? this.example(walk) : make("p", "quiet", walk.reason),
      walk.parts > 1 && !!walk.latex && this.partButtons(walk.parts),
      !walk.latex &&
        walk.reading &&
        folded("In words, guessed from the PDF's characters", make("p", "reading", walk.reading)),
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
    name.ariaLabel = name.title = `Correct ${label}`;
    return fill(name, maths(tree));
  }

  /** @param {number} parts */
  partButtons(parts) {
    const buttons = Array.from({ length: parts }, (_, at) => {
      const choice = button(`${at + 1}`, () => this.load(at + 1));
      choice.ariaPressed = `${at + 1 === this.part}`;
      return choice;
    });
    return make("div", "row", make("span", "quiet", "Work out statement"), ...buttons);
  }

  /** @param {Api.ShownWalk} walk */
  example(walk) {
    const isMadeUp = walk.inputs.some(({ origin }) => origin === "example");
    const about = `${isMadeUp ? "Made up for the example. " : ""}Edit any number.`;
    this.firstInputs = walk.inputs;
    fill(this.given, ...walk.inputs.map((input) => this.editable(input)));
    this.show(walk);
    return make(
      "section",
      "",
      walk.inputs.length > 0 && make("h3", "", "Inputs", make("small", "", about), this.reset),
      this.given,
      this.problem,
      this.outcome,
    );
  }

  /** @param {Api.ShownWalk} walk */
  show(walk) {
    const isEdited = Object.keys(this.lets).length > 0;
    this.reset.hidden = !isEdited;
    this.complain(walk.runs ? "" : (walk.reason ?? ""));
    if (!walk.runs) return;
    const question = isEdited ? null : walk.question;
    const steps = walk.steps.map((step, at) => {
      const isAsked = question?.step === at;
      if (isAsked && !this.feedback) return this.quiz(step, question.text);
      const feedback = isAsked && make("p", { class: "feedback", tabindex: -1 }, this.feedback);
      return labelled(step, grid(step.value), feedback);
    });
    const result = steps.pop() ?? make("figure", "", grid(walk.value));
    fill(
      this.outcome,
      make("h3", "", "Result"),
      make("div", "result", result),
      steps.length > 0 && make("h3", "", "From the inside out"),
      make("div", "arrays", ...steps),
    );
  }

  /** @param {string} words */
  complain(words) {
    this.problem.textContent = words;
    this.outcome.hidden = !!words;
  }

  /** @param {Api.ShownWalk["inputs"][0]} input */
  editable(input) {
    const whole = [structuredClone(input.value)];
    const cells = grid(input.value, (number, path) => {
      const name = `${input.latex} ${path.map((at) => at + 1).join(", ")}`;
      const box = make("input", { value: `${number}`, "aria-label": name, autocomplete: "off" });
      const widen = () => box.style.setProperty("--letters", `${Math.min(box.value.length, 10)}`);
      widen();
      box.addEventListener("focus", () => box.select());
      box.addEventListener("input", () => {
        const typed = numberIn(box.value);
        box.ariaInvalid = `${typed === null}`;
        widen();
        const indices = [0, ...path];
        const last = /** @type {number} */ (indices.pop());
        const row = indices.reduce((list, at) => /** @type {Numbers[]} */ (list[at]), whole);
        if (typed !== null) row[last] = typed;
        // The others are given too, or they would be made up anew around this one.
        for (const { latex, value } of this.firstInputs) this.lets[latex] ??= value;
        this.lets[input.latex] = whole[0];
        reshade(cells);
        this.rework();
      });
      return box;
    });
    return labelled(input, cells, input.origin === "paper" && make("small", "", "as in the paper"));
  }

  async rework() {
    const asked = ++this.asked;
    if (this.given.querySelector("[aria-invalid=true]")) {
      this.reset.hidden = false;
      return this.complain("One of the inputs is not a number.");
    }
    try {
      const walk = await this.ask();
      if (asked === this.asked) this.show(walk);
    } catch (error) {
      if (asked === this.asked) this.complain(wordsOf(error));
    }
  }

  /** Stands in for a step until its question has been tried. @param {Api.ShownStep | Api.ShownInput} step @param {string} text */
  quiz(step, text) {
    const box = make("input", { autocomplete: "off" });
    const mark = async (answer = box.value) => {
      const walk = await this.ask(answer);
      const verdict = walk.right ? "Right. " : "Not quite. ";
      this.feedback = (answer.trim() ? verdict : "") + (walk.question?.working ?? "");
      this.show(walk);
      /** @type {?HTMLElement} */ (this.outcome.querySelector(".feedback"))?.focus();
    };
    box.addEventListener("keydown", ({ key }) => key === "Enter" && mark());
    return make(
      "figure",
      "quiz",
      make("figcaption", "", maths(step.maths)),
      make("label", "", text, box),
      make(
        "div",
        "row",
        button("Check", () => mark(), "main"),
        button("Show me", () => mark("")),
      ),
    );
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
function symbolRow(symbol, name, index) {
  const words = symbol.meaning ?? (symbol.usual && `usually ${symbol.usual}`);
  const facts = [
    symbol.meaning_origin === "reader" && "your words",
    !symbol.meaning && symbol.usual && "our guess",
    symbol.your_kind && `${symbol.your_kind}, as you say`,
    symbol.paper_shape && `${symbol.paper_shape} in the paper`,
    symbol.paper_value !== null && `${figure(symbol.paper_value)} in the paper`,
    symbol.length !== null && `${figure(symbol.length)} here`,
  ].filter(Boolean);
  if (!words && !facts.length) return null;
  const meaning = words && make("span", "meaning", words);
  const about = make("dd", "", meaning, " ", make("span", "quiet", facts.join(", ")));
  return colour(make("div", "", make("dt", "", name), about), index);
}

/** @param {Api.ShownWalk["notation"][0]} sign */
function signLine({ sign, name, means }) {
  return make("p", "", make("strong", "", `${sign} `), `${name}: ${means}`);
}

/** A grid takes its symbol's colour. @param {Api.ShownStep | Api.ShownInput} array @param {Child[]} content */
function labelled({ maths: tree, shape }, ...content) {
  const caption = make("figcaption", "", maths(tree), make("small", "", shapeWords(shape)));
  const element = make("figure", "", caption, ...content);
  return tree.symbol === null ? element : colour(element, tree.symbol);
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
