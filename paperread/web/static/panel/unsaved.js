// Leads to answers that were typed and never saved, and lets go of those that were saved after all.

import { button, fill, make, part } from "../dom.js";
import { answerName, forget, unsavedAnswers } from "../drafts.js";
import { post } from "../server.js";

export class Unsaved {
  /** @param {import("./answers.js").Answers} answers @param {(step: string) => Promise<unknown>} go */
  constructor(answers, go) {
    this.answers = answers;
    this.go = go;
    /** @type {Api.State | null} */
    this.state = null;
    this.element = make("div", { id: "unsaved", role: "status" });
    part("body").before(this.element);
  }

  get all() {
    return unsavedAnswers().filter(({ home }) => home === this.answers.home);
  }

  /** @param {Api.State} state */
  async show(state) {
    const haveNotesChanged = state.version !== this.state?.version;
    this.state = state;
    this.list();
    if (haveNotesChanged) await this.dropSaved();
  }

  list() {
    const { step: here, steps = [] } = this.state ?? {};
    const offers = new Map();
    for (const draft of this.all.filter((draft) => !this.boxOf(draft))) {
      const step = steps.find(({ id }) => id === draft.step && id !== here?.id);
      if (step) offers.set(step, this.leadTo(step));
      else if (here) offers.set(draft, this.offerHere(draft));
    }
    fill(this.element, ...offers.values());
  }

  /** @param {Api.ListedStep} step */
  leadTo({ id, title }) {
    const go = () => this.go(id).then(() => this.answers.focus());
    return make("p", "", "You have an unsaved answer at ", button(title, go, "link"));
  }

  /** For one whose step or question is no longer in the notes. @param {Api.UnsavedAnswer} draft */
  offerHere(draft) {
    const bring = () => {
      this.answers.nextDraft?.append(draft.text);
      this.forget(draft);
      this.list();
      this.answers.focus();
    };
    const words = "An unsaved answer has lost its question. ";
    return make("p", "", words, button("Bring it here", bring, "link"));
  }

  async dropSaved() {
    const isInDoubt = (/** @type {Api.UnsavedAnswer} */ draft) =>
      this.boxOf(draft)?.mayBeSaved ?? true;
    const drafts = this.all.filter(isInDoubt);
    if (!drafts.length) return;
    for (const draft of (await post("saved", { drafts })).filter(isInDoubt)) {
      const shown = this.boxOf(draft);
      if (shown?.box.value === draft.text) shown.box.value = "";
      this.forget(draft);
    }
    this.answers.offerSave();
    this.list();
  }

  /** @param {Api.UnsavedAnswer} draft */
  forget({ step, question, text }) {
    forget(answerName(this.answers.home, step, question), text);
  }

  /** @param {Api.UnsavedAnswer} draft */
  boxOf({ step, question }) {
    return step === this.answers.step?.id ? this.answers.asked.get(question)?.draft : null;
  }
}
