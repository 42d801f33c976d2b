// Leads from the front page to the papers on which this browser holds unsaved text.

import { addressOf, fill, make, part } from "../dom.js";
import { homesWithDrafts, unsavedAnswers } from "../drafts.js";
import { get } from "../server.js";

export async function showUnsaved() {
  const homes = homesWithDrafts();
  const papers = homes.length ? await get("homes", { homes }) : [];
  const lines = papers.map(({ home, id, title }) => {
    const step = unsavedAnswers().find((draft) => draft.home === home)?.step;
    const link = make("a", { href: addressOf(id, step ? { step } : {}) }, title);
    return make("p", "", "You have unsaved text in ", link);
  });
  fill(part("unsaved"), ...lines);
}
