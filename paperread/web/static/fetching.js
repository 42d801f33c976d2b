// Fetches a paper, and shows how that goes.

import { addressOf, bar, fill, make } from "./dom.js";
import { shownProblem } from "./problems.js";
import { follow, problemOf } from "./server.js";

const NO_RESULT = { error: "The fetch ended without a result. Try again.", advice: "", offers: [] };

export class Fetcher {
  /**
   * @param {(outcome: Api.FetchOutcome) => unknown} ended called after each fetch, also that of a candidate
   * @param {string} target where the link to a fetched paper opens
   * @param {boolean} isTyped whether the names are the reader's own, and not a paper's
   */
  constructor(ended, target = "_self", isTyped = false) {
    this.isTyped = isTyped;
    this.ended = ended;
    this.target = target;
    this.isBusy = false;
    this.report = make("div", { role: "status", class: "report", tabindex: -1 });
  }

  /** @param {Api.Follow["fetch"]["takes"]} wanted */
  async fetch({ name, to, pdf }) {
    if (this.isBusy) return;
    this.isBusy = true;
    const { report } = this;
    /** @type {Set<string>} */
    const warnings = new Set();
    /** @type {Api.FetchOutcome} */
    let outcome = { papers: [], problems: [NO_RESULT] };
    if (report.contains(document.activeElement)) report.focus(); // since its button is about to go
    fill(report, make("p", "working", "Asking for it…"));
    try {
      for await (const news of follow("fetch", { name, to, pdf, is_typed: this.isTyped })) {
        if ("warning" in news) warnings.add(news.warning);
        else if ("papers" in news) outcome = news;
        else fill(report, make("p", "working", news.status), !!news.share && bar(news.share, 1));
      }
    } catch (error) {
      outcome = { papers: [], problems: [problemOf(error)] };
    } finally {
      this.isBusy = false;
    }
    this.show(outcome, warnings);
    await this.ended(outcome);
  }

  /** @param {Api.FetchOutcome} outcome @param {Set<string>} warnings */
  show({ papers, problems }, warnings) {
    const link = (/** @type {Api.ArrivedPaper} */ { id, title }) =>
      make("a", { href: addressOf(id), target: this.target }, title);
    fill(
      this.report,
      ...papers.map((paper) => make("p", "good", "In your library: ", link(paper))),
      ...problems.map((problem) => shownProblem(problem, { fetch: (offer) => this.fetch(offer) })),
      ...[...warnings].map((warning) => make("p", "quiet", warning)),
    );
  }
}
