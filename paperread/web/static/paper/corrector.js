// Lets the reader say what a symbol is and what it means. That is kept in their notes.

import { button, make, maths } from "../dom.js";
import { get, notify, post, wordsOf } from "../server.js";
import { popup } from "./popup.js";

export const CORRECTED = "corrected"; // an event on every walk, which is then worked out anew

/** @type {string | undefined} */
/** @type {Record<string, string>} */
const followed = {};

/** Tells the walks on the page if what the notes say has changed. @param {Partial<Pick<Api.State, "corrections" | "typed">>} said */
export function followNotes(said) {
  let isChanged = false;
  for (const [name, value] of Object.entries(said)) {
    const now = JSON.stringify(value);
    isChanged ||= name in followed && followed[name] !== now;
    followed[name] = now;
  }
  if (!isChanged) return;
  for (const walk of document.querySelectorAll(".walk")) walk.dispatchEvent(new Event(CORRECTED));
}

/**
 * @param {string} latex
 * @param {?number} equation in which it stands
 * @param {import("./popup.js").Anchor} anchor
 */
export async function openCorrector(latex, equation, anchor) {
  const choices = await get("symbol", { latex, equation });
  const [{ label, said }] = choices;
  const problem = make("p", { class: "bad", role: "alert" });

  /** @param {Promise<Api.Correction[]>} request @param {string} done */
  async function send(request, done) {
    try {
      const corrections = await request;
      popup.close();
      notify(done);
      followNotes({ corrections });
    } catch (error) {
      problem.textContent = wordsOf(error);
    }
  }

  const box = make("input", { autocomplete: "off", value: said?.means ?? "" });
  const kept = `What you said of ${label} is kept in your notes.`;
  const keepMeaning = () => send(post("correct", { latex, means: box.value }), kept);
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // or it would press the button that gets the focus back
    keepMeaning();
  });

  /** @param {Api.ShownChoice} choice */
  function kindButtons(choice) {
    const buttons = choice.kinds.map((kind) => {
      // A meaning that was typed first must not be lost.
      const means = () => (choice.latex === latex && box.value.trim() ? box.value : null);
      const one = button(kind, () =>
        send(post("correct", { latex: choice.latex, kind, means: means() }), kept),
      );
      one.ariaPressed = `${kind === choice.said?.kind}`;
      return one;
    });
    const gone = `What you said of ${choice.label} is out of your notes.`;
    const undo = () => send(post("uncorrect", { latex: (choice.said ?? choice).latex }), gone);
    const group = { class: "row choices", role: "group", "aria-label": `What ${choice.label} is` };
    const name = make("span", "", maths(choice.maths), " is a");
    return make("div", group, name, ...buttons, choice.said && button("Undo", undo, "link"));
  }

  popup.open(
    anchor,
    `Correct ${label}`,
    "card",
    ...choices.map(kindButtons),
    make("label", "", "It means", box),
    problem,
    make("div", "row", button("Keep the meaning", keepMeaning, "main")),
  );
  popup.focus();
}
