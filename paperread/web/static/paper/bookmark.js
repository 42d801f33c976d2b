// A reload returns to this tab's place, and a new tab or a restart to the last place of any tab.

import { post, query } from "../server.js";
import { keepOnLeaving, keptOnLeaving } from "../visit.js";

const SETTLE_MS = 400;
const LEADING_ELSEWHERE = ["page", "pass", "step", "find"]; // in the address

/** @param {Api.About} about @returns {Api.Bookmark | null} */
export function placeToReturnTo(about) {
  const own = keptOnLeaving(`${about.home} bookmark`);
  if (own) return own;
  return LEADING_ELSEWHERE.some((name) => query.has(name)) ? null : about.bookmark;
}

/**
 * @param {Api.About} about
 * @param {import("./viewer.js").Viewer} viewer
 * @param {() => Api.ShownStep | null} currentStep
 */
export function keepBookmark(about, viewer, currentStep) {
  let [timer, sent] = [0, ""];
  const now = () => {
    const step = currentStep();
    return { place: viewer.trail.place, step: step?.id ?? null, is_done: !!step?.done };
  };
  const send = () => {
    const bookmark = now();
    if (JSON.stringify(bookmark) !== sent) post("bookmark", { bookmark });
    sent = JSON.stringify(bookmark);
  };
  const sendSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(send, SETTLE_MS);
  };
  for (const name of ["scroll", "focusin", "keyup", "click", "wheel"]) {
    addEventListener(name, sendSoon, { capture: true, passive: true });
  }
  keepOnLeaving(`${about.home} bookmark`, now);
  sendSoon();
}
