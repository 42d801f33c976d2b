// Back and a reload find a page as it was left, although its content is made anew.

import { tabStore } from "./drafts.js";

const PAGE = `visit ${document.title} ${location.search}`;

/** @param {string} name @param {() => unknown} describe called as the page is left */
export function keepOnLeaving(name, describe) {
  addEventListener("pagehide", () => tabStore()?.setItem(name, JSON.stringify(describe())));
}

/** What was kept on leaving, if the reader has come back, or else null. @param {string} name */
export function keptOnLeaving(name) {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return visit?.type === "navigate" ? null : JSON.parse(tabStore()?.getItem(name) ?? "null");
}

/**
 * For a page that is known by its title and its address.
 * @template State
 * @param {() => State} describe called as the page is left
 * @returns {State | null} what it gave then, if the reader has come back
 */
export function keepVisit(describe) {
  keepOnLeaving(PAGE, describe);
  return keptOnLeaving(PAGE);
}
