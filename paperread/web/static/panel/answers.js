// The step's questions, the boxes to answer them in, and the buttons that go on.

import { button, fill, make, part } from "../dom.js";
import { Draft } from "../drafts.js";
import { post } from "../server.js";

const DECISIONS = { read: "Read on", later: "Keep for later", dropped: "Drop" };
const NOTE = { id: "", text: "Your note", answer: [] };

export class Answers {
  /**
   * @param {string} home begins the names of this paper's drafts
   * @param {(state: Api.State) => void} show
   * @param {() => unknown} skip
   */
  constructor(home, show, skip) {
    this.home = home;
    this.showState = show;
    this.skip = skip;
    /** @type {Api.Step | null} */
    this.step = null;
    /** @type {Map<string, { draft: Draft, saved: HTMLElement, element: HTMLElement }>} */
    this.asked = new Map();
    this.isBusy = false;
    this.save = button("Save", () => this.send(false));
  }

  get isTyping() {
    return [...this.asked.values()].some(({ draft }) => draft.box.value.trim());
  }

  focus() {
    const boxes = [...this.asked.values()];
    const open = boxes.find(({ saved }) => !saved.firstChild) ?? boxes.at(-1);
    (open?.draft.box ?? part("moves").querySelector("button"))?.focus();
  }

  /** A box is never made anew while its step is shown, so typing is not disturbed. @param {Api.Step | null} step */
  show(step) {
    const isNew = step?.id !== this.step?.id;
    this.step = step;
    part("answers").hidden = !step;
    if (isNew) {
      this.asked.clear();
      fill(part("questions"));
    }
    if (!step) return;
    for (const question of step.questions.length ? step.questions : [NOTE]) {
      const { draft, saved } = this.asked.get(question.id) ?? this.add(step, question);
      fill(saved, ...question.answer.filter(Boolean).map((line) => make("p", "own", line)));
      if (question.answer.length) draft.box.placeholder = "Add to your answer";
    }
    if (isNew) fill(part("moves"), ...this.moves(step));
    this.save.hidden = !this.isTyping;
  }

  /** @param {Api.Step} step @param {Api.ShownQuestion} question */
  add(step, question) {
    const name = `${this.home} answer ${step.id} ${question.id}`;
    const draft = new Draft(
      name,
      question === NOTE ? "If you have one" : "In a sentence or two",
      () => {
        const boxes = [...part("questions").querySelectorAll("textarea")];
        const next = boxes[boxes.indexOf(draft.box) + 1];
        this.send(!next).then(() => next?.focus());
      },
    );
    draft.box.id = `answer-${this.asked.size}`;
    draft.box.addEventListener("input", () => {
      this.save.hidden = !this.isTyping;
    });
    const saved = make("div");
    const label = make("label", { for: draft.box.id }, question.text);
    const isDecision = step.decides && question.id === "survey.decision";
    const element = make(
      "div",
      "question",
      isDecision ? make("p", "", question.text) : label,
      saved,
    );
    if (!isDecision) element.append(draft.box);
    element.classList.toggle("optional", question === NOTE);
    part("questions").append(element);
    const entry = { draft, saved, element };
    this.asked.set(question.id, entry);
    return entry;
  }

  /** @param {Api.Step} step */
  moves(step) {
    if (step.decides) {
      return Object.entries(DECISIONS).map(([decision, label]) =>
        button(label, () => this.send(true, decision), decision === "read" ? "main" : ""),
      );
    }
    const done = button("Done, go on", () => this.send(true), "main", "↵");
    return [done, this.save, button("Skip", this.skip, "plain")];
  }

  /** Saves what is typed, and then perhaps ticks the step. @param {boolean} goesOn @param {string} [decision] */
  async send(goesOn, decision) {
    const step = this.step?.id;
    if (!step || this.isBusy) return;
    this.isBusy = true;
    try {
      /** @type {Api.State | undefined} */
      let state;
      for (const [question, { draft }] of [...this.asked]) {
        if (!draft.box.value.trim()) continue;
        await draft.save(async (text) => {
          state = await post("answer", { step, question, text });
        });
      }
      if (goesOn) state = await post("finish", { step, decision });
      if (state) this.showState(state);
    } finally {
      this.isBusy = false;
    }
  }
}
