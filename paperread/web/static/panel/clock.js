// The step's clock. It runs while the tab is in view, and the server keeps the count.

import { bar, fill, icon, iconButton, make, part } from "../dom.js";
import { post } from "../server.js";

const TICK_MS = 1000;

export class Clock {
  /** @param {(version: string) => unknown} heard given the notes' version at each tick */
  constructor(heard) {
    this.heard = heard;
    /** @type {Api.Step | null} */
    this.step = null;
    this.isPaused = false;
    this.face = make("span", { role: "timer" });
    this.control = iconButton("pause", "Pause the clock (p)", () => this.toggle());
    this.control.ariaPressed = "false";
    fill(part("clock"), this.face, this.control);
    setTimeout(() => this.tick(), TICK_MS);
  }

  toggle() {
    this.isPaused = !this.isPaused;
    this.control.ariaPressed = `${this.isPaused}`;
    fill(this.control, icon(this.isPaused ? "play" : "pause"));
    part("clock").classList.toggle("paused", this.isPaused);
  }

  /** @param {Api.Step | null} step @param {Api.Spent | null} spent */
  show(step, spent) {
    this.step = step;
    part("clock").hidden = !step;
    const remark = part("overtime");
    if (!step || !spent) return void fill(remark);
    const allowed = step.seconds && make("span", "quiet", ` / ${minutes(step.seconds)}`);
    fill(this.face, minutes(spent.on_step), allowed || null, bar(spent.on_step, step.seconds ?? 0));
    part("clock").title = `This pass: ${minutes(spent.on_pass)} of ${step.budget.words}`;
    const isOver = !!step.seconds && spent.on_step > step.seconds;
    part("clock").classList.toggle("over", isOver);
    let words = isOver ? "Over time for this step. Mark what is unclear, and keep moving." : "";
    if (spent.on_pass > step.budget.seconds) {
      words = "This pass is over its budget. That is fine: skim the rest, or go on later.";
    }
    if (remark.textContent !== words) remark.textContent = words;
  }

  /** It asks also while paused, to hear of edits to the notes and of a server that has stopped. */
  async tick() {
    const step = this.step;
    try {
      if (document.hidden) return;
      const { version, time } = await post("tick", { step: this.isPaused ? null : step?.id });
      if (time && step === this.step) this.show(step, time);
      await this.heard(version);
    } finally {
      setTimeout(() => this.tick(), TICK_MS);
    }
  }
}

/** @param {number} seconds */
export function minutes(seconds) {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${`${whole % 60}`.padStart(2, "0")}`;
}
