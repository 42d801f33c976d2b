// The day's review, on the front page.

import {
  addressOf,
  button,
  capitalised,
  fill,
  isShortcut,
  make,
  maths,
  part,
  scrolling,
} from "../dom.js";
import { get, post } from "../server.js";

const stage = part("cards");

export async function showReview() {
  const due = await get("review", {});
  const count = due.cards.length;
  part("review").hidden = !due.total;
  let words = `Nothing more is due. The next card is on ${due.next_day}.`;
  if (due.waiting) words = `That is today's share. ${due.waiting} more can wait until tomorrow.`;
  if (count) words = `${count === 1 ? "One card is" : `${count} cards are`} due today.`;
  const start = count > 0 && button("Start", () => ask(due.cards, due.ratings, new Set()), "main");
  fill(stage, make("div", "due", make("p", { tabindex: -1 }, words), start));
}

/**
 * A card that was forgotten comes once more, at the end.
 * @param {Api.DueCard[]} pile
 * @param {string[]} ratings
 * @param {Set<string>} repeated
 */
async function ask([card, ...rest], ratings, repeated) {
  if (!card) {
    await showReview();
    return stage.querySelector("p")?.focus();
  }
  const box = make("input", {
    autocomplete: "off",
    "aria-label": "Your answer",
    placeholder: "Your answer",
  });
  const below = make("div", "back");
  /** @param {string} rating */
  const rate = async (rating) => {
    if (below.inert) return;
    below.inert = true;
    await post("review/rate", { card: card.id, rating }).finally(() => {
      below.inert = false;
    });
    const comesAgain = rating === "again" && !repeated.has(card.id);
    if (comesAgain) repeated.add(card.id);
    await ask(comesAgain ? [...rest, card] : rest, ratings, repeated);
  };
  const turn = async () => {
    const answer = box.value.trim();
    const isRight = answer ? await post("review/try", { card: card.id, answer }) : null;
    const lines = make("div", { class: "own", tabindex: -1 }, card.back.join("\n"));
    const buttons = ratings.map((name, at) =>
      button(capitalised(name), () => rate(name), "", `${at + 1}`),
    );
    fill(
      below,
      isRight !== null && make("p", isRight ? "good" : "bad", isRight ? "Right." : "Not quite."),
      lines,
      make("div", "row", make("span", "quiet", "How well did you know it?"), ...buttons),
    );
    below.addEventListener(
      "keydown",
      (event) => isShortcut(event) && buttons[Number(event.key) - 1]?.click(),
    );
    lines.focus();
  };
  const show = button("Show the answer", turn, "main");
  box.addEventListener("keydown", ({ key }) => key === "Enter" && turn());
  fill(
    stage,
    make(
      "p",
      "quiet",
      make("a", { href: addressOf(card.paper) }, card.title),
      ` · ${rest.length + 1} to go`,
    ),
    ...card.front.map((line) =>
      make("div", "front", line.text, line.maths && scrolling("", maths(line.maths))),
    ),
    fill(below, make("div", "row", card.marked && box, show)),
  );
  (card.marked ? box : show).focus();
}
