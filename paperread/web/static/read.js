// The reading page. The paper comes first, and the rest is loaded while it is being analysed.

import { button, fill, make, part } from "./dom.js";
import { Fetcher } from "./fetching.js";
import { placeToReturnTo } from "./paper/bookmark.js";
import { Viewer } from "./paper/viewer.js";
import { shownProblem } from "./problems.js";
import { get, paperId, post, problemOf, query } from "./server.js";
import "./theme.js";

const LONGEST_HEAD_START_MS = 1500; // that the first page gets before the analysis begins

/** @param {Api.About} about */
function showProblem({ problem, fetchable }) {
  const fetcher = new Fetcher(
    ({ papers }) => papers.some((one) => one.has_pdf) && location.reload(),
  );
  const offer =
    fetchable && button("Fetch the PDF", () => fetcher.fetch({ name: paperId }), "main");
  const comfort = make("p", "quiet", "The steps and your notes work all the same.");
  part("sheets").before(
    make("div", "missing", make("p", "", problem), comfort, offer, fetcher.report),
  );
}

try {
  const about = await get("paper", {});
  document.title = `${about.title} · paperread`;
  const byline = [about.byline, about.year].filter(Boolean).join(", ");
  fill(part("title"), about.title, make("small", "", byline));
  document.body.classList.toggle("pageless", !about.sheets.length);
  if (about.problem) showProblem(about);
  const viewer = new Viewer(about);
  const patience = new Promise((wake) => setTimeout(wake, LONGEST_HEAD_START_MS));
  const bookmark = placeToReturnTo(about);
  if (bookmark) viewer.trail.returnTo(bookmark.place);
  else if (query.has("page")) viewer.show(Number(query.get("page")));
  await Promise.race([viewer.drawFirst(), patience]);
  const { startReading } = await import("./reading.js");
  await startReading(about, viewer, bookmark);
} catch (error) {
  const plan = () => post("plan", {}).then(() => location.reload());
  fill(part("step"), make("div", { role: "alert" }, shownProblem(problemOf(error), { plan })));
}
