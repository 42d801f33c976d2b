// Fetches a paper, and shows how that goes.

import { addressOf, bar, fill, make } from "./dom.js";
import { follow, wordsOf } from "./server.js";

/**
 * @param {string} name a link, an id or a title
 * @param {HTMLElement} report where the progress and the outcome are shown
 * @returns {Promise<boolean>} whether all went well
 */
export async function fetchPaper(name, report, opensInNewTab = false) {
  const warnings = [];
  /** @type {Api.FetchOutcome} */
  let last = { papers: [], errors: ["The fetch ended without a result. Try again."] };
  fill(report, make("p", "working", "Asking for it…"));
  try {
    for await (const news of follow("fetch", { name })) {
      if ("warning" in news) warnings.push(news.warning);
      else if ("papers" in news) last = news;
      else fill(report, make("p", "working", news.status), !!news.share && bar(news.share, 1));
    }
  } catch (error) {
    last = { papers: [], errors: [wordsOf(error)] };
  }
  const { papers, errors } = last;
  const target = opensInNewTab ? "_blank" : "_self";
  fill(
    report,
    ...papers.map(({ id, title }) =>
      make("p", "good", "In your library: ", make("a", { href: addressOf(id), target }, title)),
    ),
    ...errors.map((error) => make("p", "bad", error)),
    ...[...new Set(warnings)].map((warning) => make("p", "quiet", warning)),
  );
  return !errors.length;
}
