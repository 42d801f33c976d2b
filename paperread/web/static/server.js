// Asks the server, and says so when that fails.

import { fill, iconButton, make, part } from "./dom.js";

const NOTICE_MS = 8000;
const STOPPED = "paperread has stopped, so nothing can be saved.";
const WHAT_NEXT =
  " What you typed is kept in this browser. Start it again with “paperread read --web”, and open the address that it prints.";
const FORBIDDEN = 403;

export const query = new URLSearchParams(location.search);
export const paperId = query.get("paper") ?? "";

/** Warnings that the page already shows in their own place. @type {Set<string>} */
export const alreadySaid = new Set();

export class Refusal extends Error {}
class Stopped extends Refusal {}

/**
 * @template {keyof Api.Get} Name
 * @param {Name} name
 * @param {Api.Get[Name]["takes"]} given
 */
export function address(name, given) {
  return addressWith(name, given);
}

/**
 * @template {keyof Api.Get} Name
 * @param {Name} name
 * @param {Api.Get[Name]["takes"]} given
 * @returns {Promise<Api.Get[Name]["gives"]>}
 */
export async function get(name, given) {
  return unpack(await request(addressWith(name, given)));
}

/**
 * @template {keyof Api.Post} Name
 * @param {Name} name
 * @param {Api.Post[Name]["takes"]} body
 * @returns {Promise<Api.Post[Name]["gives"]>}
 */
export async function post(name, body) {
  return unpack(await request(addressWith(name), body));
}

/**
 * Gives each line of a reply as it comes.
 * @template {keyof Api.Follow} Name
 * @param {Name} name
 * @param {Api.Follow[Name]["takes"]} body
 * @returns {AsyncGenerator<Api.Follow[Name]["gives"]>}
 */
export async function* follow(name, body) {
  const response = await request(addressWith(name), body);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  while (reader) {
    const { value, done } = await reader.read().catch(stopped);
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}

/** @param {string} text */
export function notify(text, isProblem = false) {
  const notices = part("notices");
  if ([...notices.children].some((notice) => notice.textContent === text)) return;
  const notice = make("div", isProblem ? "notice problem" : "notice", make("span", "", text));
  notice.append(iconButton("close", "Dismiss", () => notice.remove()));
  notices.append(notice);
  setTimeout(() => notice.remove(), isProblem ? 2 * NOTICE_MS : NOTICE_MS);
}

/** The words of an expected failure. A bug is thrown on. @param {unknown} error */
export function wordsOf(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}

/** @param {string} name @param {object} given */
function addressWith(name, given = {}) {
  const pairs = Object.entries({ paper: paperId || null, ...given });
  const known = pairs.flatMap(([key, value]) => [value ?? []].flat().map((one) => [key, `${one}`]));
  return `api/${name}?${new URLSearchParams(known)}`;
}

/** @param {string} url @param {object} [body] */
async function request(url, body) {
  const headers = { "Content-Type": "application/json" };
  const options = body && { method: "POST", headers, body: JSON.stringify(body) };
  const response = await fetch(url, options).catch(stopped);
  if (response.status === FORBIDDEN) stopped(); // another run has the port, with another secret
  part("stopped").replaceChildren();
  if (!response.ok) throw new Refusal((await response.json()).error);
  return response;
}

/** @param {Response} response */
async function unpack(response) {
  const { value, notices } = await response.json().catch(stopped);
  for (const warning of value?.warnings ?? []) alreadySaid.add(warning);
  for (const notice of notices) if (!alreadySaid.has(notice)) notify(notice);
  return value;
}

/** @returns {never} */
function stopped() {
  const banner = part("stopped");
  if (!banner.firstChild) fill(banner, make("p", "", make("strong", "", STOPPED), WHAT_NEXT));
  throw new Stopped(STOPPED);
}

// A refusal that no caller shows in its own place is shown as a notice.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  if (!(event.reason instanceof Stopped)) notify(event.reason.message, true);
});
