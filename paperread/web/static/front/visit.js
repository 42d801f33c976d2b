// Back and a reload find a page as it was left, although its content is made anew.

import { tabStore } from "../drafts.js";

const NAME = `visit ${document.title} ${location.search}`;

/**
 * @template State
 * @param {() => State} describe called as the page is left
 * @returns {State | null} what it gave then, if the reader has come back
 */
export function keepVisit(describe) {
  addEventListener("pagehide", () => tabStore()?.setItem(NAME, JSON.stringify(describe())));
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return visit?.type === "navigate" ? null : JSON.parse(tabStore()?.getItem(NAME) ?? "null");
}
