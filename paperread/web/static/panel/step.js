// What the panel says of a step, and of the three passes.

import { bar, button, capitalised, fill, make, part } from "../dom.js";
import { explained } from "../paper/cards.js";
import { folded } from "./walk.js";

export const PASSES = ["survey", "read", "reproduce"];

/** @param {Api.State} state @param {(pass: string) => unknown} choose */
export function showPasses({ steps, step }, choose) {
  const nav = part("passes");
  if (!nav.firstChild) fill(nav, ...PASSES.map((name) => button("", () => choose(name))));
  for (const [index, name] of PASSES.entries()) {
    const own = steps.filter(({ pass_name }) => pass_name === name);
    const done = own.filter(({ done }) => done).length;
    const tab = /** @type {HTMLButtonElement} */ (nav.children[index]);
    const count = make("small", "", ` ${done}/${own.length}`);
    fill(tab, make("span", "", capitalised(name), count), bar(done, own.length));
    tab.ariaCurrent = name === step?.pass_name ? "step" : null;
    tab.disabled = !own.length;
  }
  const own = steps.filter(({ pass_name }) => pass_name === step?.pass_name);
  const options = own.map(({ id, title, done }, index) => {
    const label = `${index + 1} of ${own.length}: ${title}${done ? " ✓" : ""}`;
    return new Option(label, id, false, id === step?.id);
  });
  fill(part("steps"), ...options);
  part("stepper").hidden = !step;
}

/** @param {Api.ShownStep} step */
export function stepTerms({ glossary }) {
  const entries = glossary.map((known) =>
    make("div", "term", make("strong", "", known.term), explained(known)),
  );
  return folded(`Terms in this step (${glossary.length})`, ...entries);
}

/** What stands in place of a step when there is none to go to. @param {Api.State} state */
export function ending({ steps, spent, notes }) {
  const isDone = steps.every(({ done }) => done);
  const times = PASSES.map((name) => `${name} ${spent[name]}`).join(", ");
  return [
    make("h2", { tabindex: -1 }, isDone ? "All three passes are done" : "That is it for now"),
    !isDone && make("p", "", "Choose a pass above to go on with the steps that are still open."),
    make("p", "", "What you wrote is in your notes:"),
    make("p", "path", make("code", "", notes)),
    make("p", "quiet", `Time spent: ${times}.`),
    make("div", "row", make("a", { href: ".", class: "button main" }, "Back to the library")),
  ];
}
