// The buttons that sort a paper into read, later and dropped, as `mark` does.

import { button, make } from "../dom.js";
import { notify, post } from "../server.js";

const CHOICES = /** @type {const} */ ([
  ["clear", "To read"],
  ["later", "Later"],
  ["dropped", "Dropped"],
]);
const IN_THE_NOTES = "That is the decision in its notes. Open the paper to change it.";

/** For each set of buttons, how it shows a change. @type {WeakMap<Element, (progress: Api.PassCount) => void>} */
const showers = new WeakMap();

/**
 * @param {string} id
 * @param {string} title
 * @param {Api.PassCount} progress
 * @param {(progress: Api.PassCount) => void} [shown] called now, and whenever the paper is sorted
 */
export function sorter(id, title, progress, shown) {
  const buttons = CHOICES.map(([said, label]) => button(label, () => sort(id, said)));
  const group = make(
    "span",
    { class: "sorter", role: "group", "aria-label": `Sort ${title}`, "data-paper": id },
    ...buttons,
  );
  const show = (/** @type {Api.PassCount} */ now) => {
    for (const [at, [said]] of CHOICES.entries()) {
      buttons[at].ariaPressed = `${said === choiceOf(now.state)}`;
    }
    shown?.(now);
  };
  showers.set(group, show);
  show(progress);
  return group;
}

/** @param {string} state */
function choiceOf(state) {
  return ["later", "dropped", "done"].includes(state) ? state : "clear";
}

/** @param {string} paper @param {Api.Post["sort"]["takes"]["said"]} said */
async function sort(paper, said) {
  const progress = await post("sort", { paper, said });
  for (const group of document.querySelectorAll(`.sorter[data-paper="${CSS.escape(paper)}"]`)) {
    showers.get(group)?.(progress);
  }
  if (choiceOf(progress.state) !== said) notify(IN_THE_NOTES);
}
