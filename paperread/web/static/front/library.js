// The front page: the library with each paper's progress, a search of it, and ways to add to it.

import {
  addressOf,
  bar,
  button,
  capitalised,
  field,
  fill,
  isShortcut,
  make,
  part,
} from "../dom.js";
import { recall, remember } from "../drafts.js";
import { Fetcher } from "../fetching.js";
import { get } from "../server.js";
import { themeButton } from "../theme.js";
import { keepVisit } from "../visit.js";
import { takeFiles } from "./arrivals.js";
import { showReview } from "./review.js";
import { sorter } from "./sorter.js";
import { showUnsaved } from "./unsaved.js";

const AT_ONCE = 30;
const TYPING_MS = 200;
/** @type {Record<string, string>} */
const STATES = { unread: "Not started", done: "Done", later: "Kept for later", dropped: "Dropped" };

const [search, link, list] = [field("search"), field("link"), part("papers")];
const visit = keepVisit(() => ({
  words: search.value,
  chosen: /** @type {string[]} */ ([...chosen]),
  count: list.children.length,
  top: scrollY,
}));
/** @type {Set<string>} the ids of the papers to compare */
const chosen = new Set(visit?.chosen);
let [asked, timer] = [0, 0];

async function load(skip = 0) {
  const [own, words] = [++asked, search.value.trim()];
  const { papers, more } = await get("library", { words, skip, count: AT_ONCE });
  if (own !== asked) return;
  if (!skip) fill(list);
  list.append(...papers.map(row));
  part("more").hidden = !more;
  const empty =
    "Your library is empty. Drop a PDF here, or paste a link such as arxiv.org/abs/1706.03762.";
  const none = words ? `Nothing in your library holds “${words}”.` : empty;
  part("none").textContent = list.firstChild ? "" : none;
}

/** @param {Api.PaperRow} paper */
function row({ id, title, byline, year, tags, progress, hits }) {
  const href = hits.length ? addressOfHit(id, hits[0]) : addressOf(id);
  const bars = progress.passes.map(({ name, done, total }) =>
    make(
      "span",
      "",
      bar(done, total),
      make("small", "", capitalised(name), total > 0 && ` ${done}/${total}`),
    ),
  );
  const standing = make("p");
  const item = make(
    "li",
    "",
    tickBox(id, title),
    make(
      "div",
      "",
      make("h3", "", make("a", { href }, title)),
      make(
        "p",
        "quiet",
        [byline, year].filter(Boolean).join(" · "),
        ...tags.map((tag) => make("span", "chip", tag)),
      ),
      ...hits.map((hit) => snippetOf(id, hit)),
    ),
  );
  const buttons = sorter(id, title, progress, ({ state, next }) => {
    item.className = state;
    standing.textContent = STATES[state] ?? `Next: ${next}`;
  });
  item.append(make("div", "progress", make("div", "", ...bars), standing, buttons));
  return item;
}

/** @param {string} id @param {Api.ShownHit} hit */
function snippetOf(id, hit) {
  const pieces = hit.snippet.map(([text, matches]) => (matches ? make("mark", "", text) : text));
  const where = make("a", { href: addressOfHit(id, hit) }, hit.place);
  return make("p", "snippet", ...pieces, make("span", "quiet", " (", where, ")"));
}

/** @param {string} id @param {Api.ShownHit} hit */
function addressOfHit(id, { step, page, sought }) {
  if (step) return addressOf(id, { step });
  return addressOf(id, { ...(page && { page }), ...(sought && { find: sought }) });
}

/** @param {string} id @param {string} title */
function tickBox(id, title) {
  const box = make("input", {
    type: "checkbox",
    "aria-label": `Compare ${title}`,
    title: "Choose it, to compare",
  });
  box.checked = chosen.has(id);
  box.addEventListener("change", () => {
    if (box.checked) chosen.add(id);
    else chosen.delete(id);
    showChoice();
  });
  return box;
}

function showChoice() {
  const href = `compare?${new URLSearchParams([...chosen].map((one) => ["with", one]))}`;
  const words =
    chosen.size > 1 ? `${chosen.size} papers chosen` : "Choose another to compare it with.";
  const go = chosen.size > 1 && make("a", { href, class: "button main" }, "Compare");
  fill(part("choice"), words, go, button("Clear", clearChoice, "plain")).hidden = !chosen.size;
}

function clearChoice() {
  chosen.clear();
  for (const box of list.querySelectorAll("input")) box.checked = false;
  showChoice();
}

/** Lists as many papers as there were, with their progress as it is now. @param {number} count */
async function reload(count) {
  await load();
  while (list.children.length < count && !part("more").hidden) await load(list.children.length);
}

part("tools").append(themeButton());
part("more").addEventListener("click", () => load(list.children.length));
search.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(load, TYPING_MS);
});
link.value = recall("link") ?? "";
link.addEventListener("input", () => remember("link", link.value));
const fetcher = new Fetcher(
  ({ problems }) => {
    if (!problems.length) link.value = "";
    remember("link", link.value);
    link.readOnly = false;
    return load();
  },
  "_self",
  true,
);
takeFiles(load);
fetcher.report.id = "report";
part("fetch").append(fetcher.report);
part("fetch").addEventListener("submit", (event) => {
  event.preventDefault();
  link.readOnly = true;
  fetcher.fetch({ name: link.value });
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || !isShortcut(event)) return;
  event.preventDefault();
  search.focus();
});
// Also on coming back to the page, when a paper's progress has changed.
addEventListener("pageshow", async ({ persisted }) => {
  const last = persisted
    ? { words: search.value, count: list.children.length, top: scrollY }
    : visit;
  search.value = last?.words ?? search.value;
  showChoice();
  await reload(last?.count ?? 0);
  await Promise.all([showUnsaved(), showReview()]);
  if (last) scrollTo(0, last.top);
});
