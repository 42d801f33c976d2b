// Asks the server, and says so when that fails.

import { fill, iconButton, make, part } from "./dom.js";

const NOTICE_MS = 8000;
const PATIENCE_MS = 3000; // for a reply, and then again for a sign of life
const FORBIDDEN = 403;
const STOPPED = "paperread has stopped, so nothing can be saved.";
const SILENT = "paperread does not answer.";
const KEPT = "What you typed is kept in this browser.";
// A browser keeps that text by port, so the port must be the same.
const COMMAND = `paperread read --web --port ${location.port}`;
const RESTART = `Start it again with “${COMMAND}”, and open the address that it prints.`;
const RESUME = `If it was suspended in its terminal, let it go on there. Or end it. ${RESTART}`;
const REOPEN = "It has been started again since. Open the address that it printed then.";

export const query = new URLSearchParams(location.search);
export const paperId = query.get("paper") ?? "";

/** Warnings that the page already shows in their own place. @type {Set<string>} */
export const alreadySaid = new Set();

let isProbing = false;

export class Refusal extends Error {
  /** @param {Api.Problem} problem */
  constructor(problem) {
    super(`${problem.error} ${problem.advice}`.trim());
    this.problem = problem;
  }
}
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

/** @param {File} file @returns {Promise<Api.Post["add"]["gives"]>} */
export async function upload(file) {
  return unpack(await request(addressWith("add", { name: file.name }), file));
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
    const { value, done } = await reader.read().catch(() => stopped(RESTART));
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

/** What the server said of an expected failure. A bug is thrown on. @param {unknown} error */
export function problemOf(error) {
  if (error instanceof Refusal) return error.problem;
  throw error;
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
  const isFile = body instanceof File;
  const headers = { "Content-Type": isFile ? "application/pdf" : "application/json" };
  const options = body && { method: "POST", headers, body: isFile ? body : JSON.stringify(body) };
  // It is never given up, since a change that arrives late is made all the same.
  const watch = setInterval(probe, PATIENCE_MS);
  const response = await fetch(url, options)
    .catch(() => stopped(RESTART))
    .finally(() => clearInterval(watch));
  if (response.status === FORBIDDEN) stopped(REOPEN); // another run has the port
  part("stopped").replaceChildren();
  if (!response.ok) throw new Refusal(await response.json());
  return response;
}

/** @param {Response} response */
async function unpack(response) {
  const { value, notices } = await response.json().catch(() => stopped(RESTART));
  for (const warning of value?.warnings ?? []) alreadySaid.add(warning);
  for (const notice of notices) if (!alreadySaid.has(notice)) notify(notice);
  return value;
}

/** Tells a server that is busy with a long request from one that does not answer. */
async function probe() {
  if (isProbing) return;
  isProbing = true;
  const silence = setTimeout(() => announce(SILENT, RESUME), PATIENCE_MS);
  await Promise.allSettled([get("alive", {})]);
  clearTimeout(silence);
  isProbing = false;
}

/** @param {string} advice @returns {never} */
function stopped(advice) {
  announce(STOPPED, advice);
  throw new Stopped({ error: STOPPED, advice: "", offers: [] });
}

/** @param {string} state @param {string} advice */
function announce(state, advice) {
  const words = make("p", "", make("strong", "", state), ` ${KEPT} ${advice}`);
  if (part("stopped").textContent !== words.textContent) fill(part("stopped"), words);
}

// A refusal that no caller shows in its own place is shown as a notice.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  if (!(event.reason instanceof Stopped)) notify(event.reason.message, true);
});
