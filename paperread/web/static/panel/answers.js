// The step's questions, the boxes to answer them in, and the buttons that go on.

import { button, fill, make, part, textOrMaths } from "../dom.js";
import { answerName, Draft } from "../drafts.js";
import { get, post } from "../server.js";

const SLOW_MS = 1000; // after which a save says that it is under way
const NOTHING_TYPED = "Nothing is typed. To go on without an answer, press Tab and then Enter.";
/** @type {Api.ShownQuestion} */
const NOTE = { id: "", pieces: ["Your note"], answer: [], choices: {} };

/** @typedef {{ draft: Draft | null, saved: HTMLElement, element: HTMLElement }} Asked */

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
    /** @type {Api.ShownStep | null} */
    this.step = null;
    /** @type {Map<string, Asked>} by the question's id */
    this.asked = new Map();
    this.isBusy = false;
    this.save = button("Save", () => this.send().then(() => this.focus()));
    this.remark = make("p", { class: "quiet", role: "status" });
    part("moves").before(this.remark);
    // The second half of a double click would land on the next step's button.
    part("moves").addEventListener(
      "click",
      (event) => {
        const isSkip = /** @type {Element} */ (event.target).matches(".skip");
        if (event.detail > 1 && !isSkip) event.stopPropagation();
      },
      { capture: true },
    );
  }

  /** Each box, with the id of its question. @returns {[string, Draft][]} */
  get drafts() {
    return [...this.asked].flatMap(([id, { draft }]) => (draft ? [[id, draft]] : []));
  }

  get isTyping() {
    return this.drafts.some(([, draft]) => !draft.isEmpty);
  }

  /** The box that is being typed in, or else the first open question's, or else the last. */
  get nextDraft() {
    const { drafts } = this;
    const typed = drafts.find(([, draft]) => !draft.isEmpty);
    const open = drafts.find(([id]) => !this.asked.get(id)?.saved.firstChild);
    return (typed ?? open ?? drafts.at(-1))?.[1];
  }

  focus() {
    this.nextDraft?.box.focus();
  }

  /** A box is never made anew while its step is shown, so typing is not disturbed. @param {Api.ShownStep | null} step */
  show(step) {
    const [isNew, wasDone] = [step?.id !== this.step?.id, this.step?.done];
    this.step = step;
    part("answers").hidden = !step;
    const takesText = step?.questions.some((question) => !isChoice(question));
    const questions = step ? [...step.questions, ...(takesText ? [] : [NOTE])] : [];
    for (const [id, { draft, element }] of this.asked) {
      const isKept = questions.some((question) => question.id === id) || draft?.isEmpty === false;
      if (isKept && !isNew) continue;
      element.remove();
      this.asked.delete(id);
    }
    if (!step) return;
    for (const question of questions) {
      const { draft, saved } = this.asked.get(question.id) ?? this.add(step, question);
      fill(saved, question.answer.length > 0 && make("p", "own", question.answer.join("\n")));
      if (draft && question.answer.length) draft.box.placeholder = "Add to your answer";
    }
    if (isNew || step.done !== wasDone) fill(part("moves"), ...this.moves(step));
    if (isNew) fill(this.remark);
    this.offerSave();
  }

  offerSave() {
    this.save.hidden = !this.isTyping;
  }

  /** @param {Api.ShownStep} step @param {Api.ShownQuestion} question */
  add(step, question) {
    const draft = isChoice(question) ? null : this.draftFor(step, question);
    const saved = make("div");
    const label = draft ? make("label", { for: draft.box.id }) : make("p");
    const element = make(
      "div",
      "question",
      fill(label, ...question.pieces.map(textOrMaths)),
      saved,
      draft?.box,
    );
    element.classList.toggle("optional", question === NOTE);
    part("questions").append(element);
    const entry = { draft, saved, element };
    this.asked.set(question.id, entry);
    return entry;
  }

  /** @param {Api.ShownStep} step @param {Api.ShownQuestion} question */
  draftFor(step, question) {
    const placeholder = question === NOTE ? "If you have one" : "In a sentence or two";
    const name = answerName(this.home, step.id, question.id);
    /** @type {Draft} */
    const draft = new Draft(name, placeholder, () => this.enter(draft));
    draft.box.id = `answer-${question.id}`;
    draft.box.addEventListener("input", () => {
      fill(this.remark);
      this.offerSave();
    });
    return draft;
  }

  /** Enter ticks a step only with an answer to it, so a second one cannot tick the next. @param {Draft} draft */
  async enter(draft) {
    if (this.isBusy) return;
    const drafts = this.drafts.map(([, one]) => one);
    const next = drafts[drafts.indexOf(draft) + 1];
    if (next || this.step?.decides) {
      await this.send();
      (next ?? this.nextDraft)?.box.focus();
    } else if (this.isTyping) await this.goOn();
    else fill(this.remark, NOTHING_TYPED);
  }

  /** @param {Api.ShownStep} step @returns {Child[]} */
  moves(step) {
    const choices = step.questions.flatMap((question) => Object.entries(question.choices));
    const decisions = choices.map(([decision, label], at) =>
      button(label, () => this.decide(decision), at ? "" : "main"),
    );
    const goOn = button(step.done ? "Go on" : "Done, go on", () => this.goOn(), "main", "d");
    return [
      ...(step.decides ? decisions : [goOn]),
      this.save,
      step.done && make("span", "good ticked", "Done"),
      step.done && button("Untick", () => this.untick(), "plain", "u"),
      !step.done && !step.decides && button("Skip", this.skip, "plain skip"),
    ];
  }

  /** A step that is shown as done is not ticked again, since a check may have just unticked it. */
  async goOn() {
    if (this.step?.done) await this.send((step) => get("step", { after: step }));
    else if (this.step?.decides) part("moves").querySelector("button")?.focus();
    else await this.send((step) => post("finish", { step }));
  }

  /** @param {string} decision */
  decide(decision) {
    return this.send((step) => post("finish", { step, decision }));
  }

  async untick() {
    if (this.step?.done) await this.send((step) => post("untick", { step }));
  }

  /** Saves what is typed, and then makes a move. @param {(step: string) => Promise<Api.State>} [move] */
  async send(move) {
    const step = this.step?.id;
    if (!step || this.isBusy) return;
    this.isBusy = true;
    const slow = setTimeout(() => fill(this.remark, make("span", "working", "Saving…")), SLOW_MS);
    try {
      /** @type {Api.State | undefined} */
      let state;
      for (const [question, draft] of this.drafts.filter(([, draft]) => !draft.isEmpty)) {
        await draft.save(async (text) => {
          state = await post("answer", { step, question, text, may_be_saved: draft.mayBeSaved });
        });
      }
      if (move) state = await move(step);
      if (state && step === this.step?.id) this.showState(state);
    } finally {
      clearTimeout(slow);
      fill(this.remark);
      this.isBusy = false;
    }
  }
}

/** @param {Api.ShownQuestion} question */
function isChoice({ choices }) {
  return Object.keys(choices).length > 0;
}
