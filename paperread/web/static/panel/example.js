// An equation worked out on numbers that can be edited, with its question.

import { button, fill, make, maths } from "../dom.js";
import { post, wordsOf } from "../server.js";
import { grid, labelled, shade } from "./grids.js";
import { Plot, SLID } from "./plot.js";

const WIDEST_BOX = 10; // letters

/** @typedef {{ equation: number, part: number }} Statement */

export class Example {
  /** @param {Statement} statement @param {Api.ShownWalk} walk @param {() => unknown} reset */
  constructor(statement, walk, reset) {
    this.statement = statement;
    this.walk = walk;
    /** @type {Map<HTMLInputElement, Api.TypedEntry>} */
    this.edits = new Map();
    this.asked = 0;
    this.outcome = make("div");
    this.problem = make("p", { class: "bad", role: "alert" });
    this.reset = button("Reset", reset, "link");
    /** @type {import("./plot.js").Dial[]} */
    this.dials = [];
    this.inputs = walk.inputs.map((input) => this.editable(input));
    this.plot = new Plot(statement, this.dials, this.edits, walk.knob);
    /** Stands in for its step until it is answered. Made once, so that what is typed in it stays. */
    this.quiz = walk.question && this.asking(walk.question, walk.steps[walk.question.step]);
    this.feedback = make("p", { class: "feedback", tabindex: -1 });
    const isMadeUp = walk.inputs.some(({ origin }) => origin === "example");
    const about = `${isMadeUp ? "Made up for the example. " : ""}Edit any number.`;
    this.element = make(
      "section",
      "",
      walk.inputs.length > 0 && make("h3", "", "Inputs", make("small", "", about), this.reset),
      make("div", "arrays", ...this.inputs.map(({ element }) => element)),
      this.problem,
      this.outcome,
      this.dials.length > 0 && this.plot.element,
    );
    this.show(walk);
  }

  /** @param {Api.ShownWalk} walk */
  show(walk) {
    this.complain(walk.reason ?? "");
    for (const { latex, follow } of this.inputs) follow(walk.inputs.find((i) => i.latex === latex));
    const isEdited = walk.inputs.some(({ origin }) => origin === "given");
    const steps = walk.steps.map((step, at) => {
      const isAsked = !isEdited && this.walk.question?.step === at;
      if (isAsked && this.quiz) return this.quiz;
      return labelled(step, grid(step.grid), isAsked && this.feedback);
    });
    fill(
      this.outcome,
      make("h3", "", "Result"),
      make("div", "result", steps.pop()),
      isEdited && !!this.quiz && make("p", "quiet", "“Reset” brings the question back."),
      steps.length > 0 && make("h3", "", "From the inside out"),
      make("div", "arrays", ...steps),
      walk.course && (isEdited || !this.quiz) && course(walk.course),
    );
  }

  /** @param {string} words */
  complain(words) {
    this.reset.hidden = !this.edits.size;
    this.problem.textContent = words;
    this.outcome.hidden = !!words;
  }

  /** Its element, and how that follows the walk after an edit. @param {Api.ShownArray} input */
  editable(input) {
    const { latex } = input;
    const remark = make("small");
    /** @type {Map<number | null, HTMLInputElement>} */
    const boxes = new Map();
    const cells = grid(input.grid, ({ text, entry }) => {
      if (entry === null) return text;
      const name = input.shape ? `${input.label}, entry ${entry + 1}` : input.label;
      const box = numberBox(text, name);
      const edit = () => {
        this.edits.set(box, { latex, entry, typed: box.value });
        fill(remark);
        this.rework();
      };
      box.addEventListener(SLID, edit);
      box.addEventListener("input", edit);
      box.addEventListener("input", () => this.plot.load());
      this.dials.push({ latex, entry, name, box });
      boxes.set(entry, box);
      return box;
    });
    const follow = (/** @type {Api.ShownArray | undefined} */ now) => {
      const remarks = now?.origin === "paper" ? ["as in the paper"] : [];
      for (const { text, strength, entry } of now?.grid.flat(2) ?? []) {
        const box = boxes.get(entry);
        if (box?.parentElement) shade(box.parentElement, strength);
        if (box?.value.includes(",")) remarks.push(`${box.value.trim()} is read as ${text}`);
      }
      fill(remark, remarks.join("; "));
    };
    return { latex, follow, element: labelled(input, cells, remark) };
  }

  async rework() {
    const asked = ++this.asked;
    try {
      const reply = await post("walk/edit", { ...this.statement, edits: [...this.edits.values()] });
      if (asked !== this.asked) return;
      const unreadable = "unreadable" in reply ? reply.unreadable : [];
      for (const [at, box] of [...this.edits.keys()].entries()) {
        box.ariaInvalid = `${unreadable.includes(at)}`;
      }
      if ("unreadable" in reply) this.complain("One of the inputs is not a number.");
      else this.show(reply);
    } catch (error) {
      if (asked === this.asked) this.complain(wordsOf(error));
    }
  }

  /** @param {Api.ShownQuiz} question @param {Api.ShownArray} step @returns {HTMLElement | null} */
  asking({ around: [before, after], working }, step) {
    const box = make("input", { autocomplete: "off" });
    const verdict = make("p", { class: "bad", role: "status" });
    const reveal = (words = "") => {
      this.quiz = null;
      fill(this.feedback, `${words} ${working}`.trim());
      this.show(this.walk);
      this.feedback.focus();
    };
    const check = async () => {
      const { outcome, words } = await post("walk/try", { ...this.statement, answer: box.value });
      if (outcome === "right") return reveal(words);
      fill(verdict, words).scrollIntoView({ block: "nearest" });
      box.focus();
      if (outcome === "wrong") box.select();
    };
    box.addEventListener("keydown", ({ key }) => key === "Enter" && check());
    box.addEventListener("input", () => fill(verdict));
    const moves = [button("Check", check, "main"), button("Show me", reveal)];
    const label = make("label", "", before, maths(step.maths), after, box);
    return make("figure", "quiz", label, verdict, make("div", "row", ...moves));
  }
}

/** @param {Api.ShownCourse} course */
function course({ remark, steps }) {
  const figures = steps.map(([taken, cells]) =>
    make(
      "figure",
      "",
      make("figcaption", "quiet", taken ? `after ${taken}` : "at first"),
      grid(cells),
    ),
  );
  const heading = make("h3", "", "Step after step");
  return make("div", "", heading, make("p", "quiet", remark), make("div", "arrays", ...figures));
}

/** It is as wide as what it holds. @param {string} value @param {string} name */
function numberBox(value, name) {
  const box = make("input", { value, "aria-label": name, autocomplete: "off" });
  const widen = () =>
    box.style.setProperty("--letters", `${Math.min(box.value.length, WIDEST_BOX)}`);
  widen();
  box.addEventListener("input", widen);
  box.addEventListener(SLID, widen);
  box.addEventListener("focus", () => box.select());
  return box;
}
