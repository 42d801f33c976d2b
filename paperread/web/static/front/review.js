// The day's review, on the front page.

import {
  addressOf,
  button,
  capitalised,
  fill,
  isShortcut,
  make,
  part,
  scrolling,
  textOrMaths,
} from "../dom.js";
import { recall, remember } from "../drafts.js";
import { grid, labelled } from "../panel/grids.js";
import { get, post } from "../server.js";

const stage = part("cards");

/** A card on which something was typed is asked at once. */
export async function showReview() {
  const due = await get("review", {});
  const count = due.cards.length;
  part("review").hidden = !due.total;
  const begun = due.cards.find((card) => recall(draftName(card)));
  if (begun) return ask([begun, ...due.cards.filter((card) => card !== begun)], due.ratings);
  let words = `Nothing more is due. The next card is on ${due.next_day}.`;
  if (due.waiting) words = `That is today's share. ${due.waiting} more can wait until tomorrow.`;
  if (count) words = `${count === 1 ? "One card is" : `${count} cards are`} due today.`;
  const start = count > 0 && button("Start", () => askOrEnd(due.cards, due.ratings), "main");
  fill(stage, make("div", "due", make("p", { tabindex: -1 }, words), start));
}

/** @param {Api.DueCard[]} pile @param {string[]} ratings */
async function askOrEnd(pile, ratings) {
  if (pile.length) ask(pile, ratings);
  else await showReview();
  /** @type {?HTMLElement} */ (stage.querySelector("input, .back button, .due p"))?.focus();
}

/** @param {Api.DueCard[]} pile @param {string[]} ratings */
function ask([card, ...rest], ratings) {
  const below = make("div", "back");
  /** @param {string} rating */
  const rate = async (rating) => {
    if (below.inert) return;
    below.inert = true;
    const comesAgain = await post("review/rate", { card: card.id, rating }).finally(() => {
      below.inert = false;
    });
    remember(draftName(card), "");
    await askOrEnd(comesAgain ? [...rest, card] : rest, ratings);
  };
  const inputs = card.inputs.map((input) => labelled(input, grid(input.grid)));
  const title = make("a", { href: addressOf(card.paper) }, card.title);
  fill(
    stage,
    make("p", "quiet", title, ` · ${rest.length + 1} to go`),
    ...card.front.map(frontLine),
    card.inputs.length > 0 && make("div", "arrays", ...inputs),
    card.question.length > 0 && frontLine(card.question),
    fill(below, ...answering(card, (...said) => turn(card, below, said, ratings, rate))),
  );
}

/** @param {(string | Api.MathNode)[]} pieces */
function frontLine(pieces) {
  const line = make("div", "front", ...pieces.map(textOrMaths));
  return line.querySelector("math") ? scrolling("", line) : line;
}

/** The card turns once the answer is right, or is asked for. @param {Api.DueCard} card @param {(...said: Child[]) => void} turnCard */
function answering(card, turnCard) {
  if (!card.question.length)
    return [make("div", "row", button("Show the answer", turnCard, "main"))];
  const name = "Your answer";
  const box = make("input", { autocomplete: "off", "aria-label": name, placeholder: name });
  const verdict = make("p", { class: "bad", role: "status" });
  /** @param {boolean} turnsAnyway */
  const mark = async (turnsAnyway) => {
    const answer = box.value;
    const marking = await post("review/try", { card: card.id, answer });
    const typed = answer.trim() && make("p", "", `You typed: ${answer}`);
    if (marking?.outcome === "right") return turnCard(typed, make("p", "good", marking.words));
    if (!marking || turnsAnyway) return turnCard(typed);
    fill(verdict, marking.words);
    box.focus();
  };
  box.value = recall(draftName(card)) ?? "";
  box.addEventListener("input", () => {
    remember(draftName(card), box.value);
    fill(verdict);
  });
  box.addEventListener("keydown", ({ key }) => key === "Enter" && mark(false));
  const check = button("Check", () => mark(false), "main");
  const show = button("Show the answer", () => mark(true));
  return [make("div", "row", box, check, show), verdict];
}

/**
 * @param {Api.DueCard} card
 * @param {HTMLElement} below
 * @param {Child[]} said of the typed answer
 * @param {string[]} ratings
 * @param {(rating: string) => unknown} rate
 */
function turn(card, below, said, ratings, rate) {
  const lines = make("div", { class: "own", tabindex: -1 }, card.back.join("\n"));
  const buttons = ratings.map((name, at) =>
    button(capitalised(name), () => rate(name), "", `${at + 1}`),
  );
  const question = make("span", "quiet", "How well did you know it?");
  fill(below, ...said, lines, make("div", "row", question, ...buttons));
  below.onkeydown = (event) => {
    if (isShortcut(event) && !event.repeat) buttons[Number(event.key) - 1]?.click();
  };
  lines.focus();
}

/** @param {Api.DueCard} card */
function draftName({ id }) {
  return `review ${id}`;
}
