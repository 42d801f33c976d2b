// The panel beside the paper: which step this tab is at, and what is shown of it.

import { button, field, fill, icon, iconButton, isShortcut, make, part } from "../dom.js";
import { textLines } from "../lines.js";
import { followNotes } from "../paper/corrector.js";
import { get, post, query } from "../server.js";
import { Answers } from "./answers.js";
import { Clock } from "./clock.js";
import { CodeView } from "./code.js";
import { ending, showPasses, stepTerms } from "./step.js";
import { Unsaved } from "./unsaved.js";
import { WalkView } from "./walk.js";

export class Panel {
  /**
   * @param {Api.About} about
   * @param {import("../paper/places.js").Places} places
   * @param {import("../paper/highlights.js").Highlights} highlights
   * @param {string[]} warnings what could not be read of the paper
   */
  constructor(about, places, highlights, warnings) {
    this.places = places;
    this.viewer = places.viewer;
    this.highlights = highlights;
    this.warnings = about.fetchable ? [] : warnings; // The paper's side offers a missing PDF.
    /** @type {Api.State | null} */
    this.state = null;
    this.asked = 0;
    this.lines = make("div");
    this.counter = make("span");
    this.answers = new Answers(
      about.home,
      (state) => {
        this.asked++;
        this.show(state);
      },
      () => this.move(1),
    );
    this.unsaved = new Unsaved(this.answers, (step) => this.go({ step }));
    this.clock = new Clock((version) => version !== this.state?.version && this.refresh());
    this.code = new CodeView(
      () => this.refresh(),
      () => {
        bringBack();
        this.closeAside();
      },
    );
    part("steps").before(iconButton("back", "Previous step (b)", () => this.move(-1)));
    part("steps").after(iconButton("next", "Next step (s)", () => this.move(1)));
    part("steps").addEventListener("change", () => this.go({ step: field("steps").value }));
    /** @type {Record<string, (() => unknown) | undefined>} what its keys do */
    this.keys = {
      a: () => {
        bringBack();
        this.answers.focus();
      },
      d: () => this.answers.goOn(),
      u: () => this.answers.untick(),
      s: () => this.move(1),
      b: () => this.move(-1),
      "]": () => this.showPlace(1),
      "[": () => this.showPlace(-1),
      p: () => this.clock.toggle(),
      c: () => this.code.check(),
      h: () => this.code.hint(),
    };
    // A key that is held down would tick every step that follows.
    addEventListener(
      "keydown",
      (event) => event.repeat && event.key === "d" && isShortcut(event) && event.preventDefault(),
      { capture: true },
    );
  }

  get step() {
    return this.state?.step ?? null;
  }

  /** @param {Api.Get["step"]["takes"]} where */
  async go(where, scrolls = true) {
    const asked = ++this.asked;
    const state = await get("step", where);
    if (asked === this.asked) this.show(state, scrolls);
  }

  /** To the step before or after, done or not. @param {number} by */
  move(by) {
    const steps = this.state?.steps ?? [];
    const at = this.step ? steps.findIndex(({ id }) => id === this.step?.id) : steps.length;
    const step = steps[at + by];
    return step && this.go({ step: step.id });
  }

  /** Takes in a change to the notes. The page stays at its step, unless that was deleted. */
  async refresh() {
    const [old, asked] = [this.step, this.asked];
    const state = await get("step", { step: old?.id });
    if (asked !== this.asked || old?.id !== this.step?.id || this.answers.isBusy) return;
    const isGone = state.step?.id !== old?.id;
    const stays = !old || (isGone && this.answers.isTyping);
    this.show(stays ? { ...state, step: old, clock: null } : state);
  }

  /** @param {string} term */
  mark(term) {
    return post("mark", { term, step: this.step?.id });
  }

  /** @param {Api.State} state */
  show(state, scrolls = true) {
    const { step } = state;
    const isNew = !this.state || step?.id !== this.step?.id;
    const hadFocus = [part("answers"), part("step")].some((e) =>
      e.contains(document.activeElement),
    );
    const wasTyping = document.activeElement?.matches("#answers textarea");
    const isChanged = isNew || JSON.stringify(step?.lines) !== JSON.stringify(this.step?.lines);
    this.state = state;
    showPasses(state, (pass_name) => this.go({ pass_name }));
    this.clock.show(step, state.clock);
    this.answers.show(step);
    this.unsaved.show(state);
    this.places.mark(step);
    this.highlights.show(state.highlights);
    followNotes({ corrections: state.corrections, typed: state.typed });
    if (step && isChanged)
      fill(
        this.lines,
        textLines(step.lines, (page) => this.viewer.trail.jump(page)),
      );
    const hasLostFocus = hadFocus && document.activeElement === document.body;
    if (!isNew && hasLostFocus) part("body").focus({ preventScroll: true });
    if (!isNew) return;
    this.closeAside();
    fill(part("step"), ...(step ? this.described(step) : ending(state)));
    part("body").scrollTop = 0;
    part("said").textContent = step?.title ?? "";
    const address = new URLSearchParams({
      paper: query.get("paper") ?? "",
      ...(step && { step: step.id }),
    });
    history.replaceState(history.state, "", `?${address}`);
    if (wasTyping && step) this.answers.focus();
    else if (hadFocus) part("step").querySelector("h2")?.focus();
    if (!step || !scrolls) return;
    if (this.places.areas.length) this.showPlace(0);
    else if (step.page && !step.decides) this.viewer.trail.follow(step.page);
  }

  /** @param {Api.ShownStep} step @returns {Child[]} */
  described(step) {
    const walk =
      step.equation === null
        ? null
        : new WalkView(step.equation, this.highlights.cards, this.lines);
    walk?.load();
    if (step.has_code) this.code.load(step.task);
    const isFirst = step.id === this.state?.steps[0].id;
    return [
      make("h2", { tabindex: -1 }, step.title.replace(/, p\. \d+$/, "")),
      this.placeButtons(),
      ...(isFirst ? this.warnings.map((warning) => make("p", "warning", warning)) : []),
      walk?.element ?? this.lines,
      step.has_code && this.code.element,
      stepTerms(step),
    ];
  }

  placeButtons() {
    const { areas } = this.places;
    if (!areas.length) return null;
    this.countPlaces();
    return make(
      "div",
      "places",
      button(this.counter, () => this.showPlace(0), "link"),
      areas.length > 1 && iconButton("up", "Previous place ([)", () => this.showPlace(-1)),
      areas.length > 1 && iconButton("down", "Next place (])", () => this.showPlace(1)),
    );
  }

  /** @param {number} by */
  showPlace(by) {
    this.places.show(by);
    this.countPlaces();
  }

  countPlaces() {
    const { areas, at } = this.places;
    const count = areas.length > 1 ? `, place ${at + 1} of ${areas.length}` : "";
    this.counter.textContent = `On page ${areas[at]?.page}${count}`;
  }

  /** Shows something else in place of the step, until Escape. @param {string} title @param {Node} content */
  openAside(title, content) {
    if (part("aside").hidden) this.opener = document.activeElement;
    const heading = make("h2", { tabindex: -1 }, title);
    const back = button(icon("back"), () => this.closeAside(), "link");
    back.append("Back to the step");
    fill(part("aside"), back, heading, content).hidden = false;
    part("step").hidden = true;
    part("body").scrollTop = 0;
    bringBack();
    heading.focus({ preventScroll: true });
    return heading;
  }

  closeAside() {
    const hadFocus = part("aside").contains(document.activeElement);
    fill(part("aside")).hidden = true;
    part("step").hidden = false;
    if (hadFocus && this.opener instanceof HTMLElement) this.opener.focus({ preventScroll: true });
  }

  /** @param {number} equation */
  async openWalk(equation) {
    const walk = new WalkView(equation, this.highlights.cards);
    const heading = this.openAside("Equation", walk.element);
    heading.textContent = (await walk.load()).title;
  }
}

/** In a narrow window the panel may have been put away. */
function bringBack() {
  if (document.body.dataset.panel === "small") document.body.dataset.panel = "";
}
