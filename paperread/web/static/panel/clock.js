// The step's clock. It runs while the tab is in view, and the server keeps the count.

import { bar, fill, icon, iconButton, make, part } from "../dom.js";
import { post } from "../server.js";

const TICK_MS = 1000;

export class Clock {
  /** @param {(version: string) => unknown} heard given the notes' version at each tick */
  constructor(heard) {
    this.heard = heard;
    /** @type {Api.ShownStep | null} */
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

  /** @param {Api.ShownStep | null} step @param {Api.Clock | null} clock */
  show(step, clock) {
    this.step = step;
    part("clock").hidden = !step;
    const [remark, words] = [part("overtime"), clock?.remark ?? ""];
    if (remark.textContent !== words) remark.textContent = words;
    if (!clock) return;
    const allowed = clock.allowed && make("span", "quiet", ` / ${clock.allowed}`);
    fill(this.face, clock.spent, allowed, bar(clock.share, 1));
    part("clock").title = clock.of_pass;
    part("clock").classList.toggle("over", clock.is_over);
  }

  /** It asks also while paused, to hear of edits to the notes and of a server that has stopped. */
  async tick() {
    const step = this.step;
    try {
      if (document.hidden) return;
      const { version, clock } = await post("tick", { step: this.isPaused ? null : step?.id });
      if (clock && step === this.step) this.show(step, clock);
      await this.heard(version);
    } finally {
      setTimeout(() => this.tick(), TICK_MS);
    }
  }
}
