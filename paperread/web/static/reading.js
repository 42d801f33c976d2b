// Joins the paper and the panel, and gives them their keys.

import { iconButton, isShortcut, make, part } from "./dom.js";
import { Panel } from "./panel/panel.js";
import { keepBookmark } from "./paper/bookmark.js";
import { Cards } from "./paper/cards.js";
import { Finder } from "./paper/finder.js";
import { Highlights } from "./paper/highlights.js";
import { Places } from "./paper/places.js";
import { popup } from "./paper/popup.js";
import { Selector } from "./paper/selector.js";
import { Spots } from "./paper/spots.js";
import { get, query } from "./server.js";
import { themeButton } from "./theme.js";

/** @typedef {import("./paper/viewer.js").Viewer} Viewer */

/** @param {Api.About} about @param {Viewer} viewer @param {Api.Bookmark | null} bookmark */
export async function startReading(about, viewer, bookmark) {
  /** @type {Panel | undefined} there once the paper has been analysed */
  let panel;
  /** @type {Spots | undefined} */
  let spots;
  const cards = new Cards(viewer, {
    walk: (equation) => panel?.openWalk(equation),
    mark: async (term) => panel?.mark(term),
  });
  const selector = new Selector(viewer);
  const highlights = new Highlights(viewer, selector, cards, about.home);
  const finder = new Finder(viewer, selector);
  const help = /** @type {HTMLDialogElement} */ (part("help"));

  /** @type {Record<string, HTMLButtonElement>} */
  const tools = {
    "/": iconButton("search", "Find in the paper (/)", () => finder.open()),
    l: iconButton("book", "Look up a term (l)", () => askForTerm(cards, tools.l)),
    m: iconButton("comment", "Comment on this page (m)", () => highlights.commentOnPage(tools.m)),
    q: iconButton("marker", "Your highlights (q)", () =>
      panel?.openAside("Your highlights", highlights.list),
    ),
    t: themeButton(),
    "?": iconButton("keys", "Keys (?)", () => help.showModal()),
  };
  part("tools").append(...Object.values(tools));
  part("close-help").addEventListener("click", () => help.close());
  addGrip();

  /** @type {Record<string, () => unknown>} */
  const keys = {
    ...Object.fromEntries(Object.entries(tools).map(([key, tool]) => [key, () => tool.click()])),
    g: () => spots?.focusFirst(),
    Backspace: () => viewer.trail.back(),
    "+": () => viewer.zoom(1),
    "=": () => viewer.zoom(1),
    "-": () => viewer.zoom(-1),
    0: () => viewer.fit(),
  };

  /** Escape closes one thing at a time, the topmost first. */
  function closeOne() {
    if (!popup.element.hidden && !popup.isUnsaved) popup.close();
    else if (finder.isOpen) finder.close();
    else if (!part("aside").hidden) panel?.closeAside();
    else viewer.scroller.focus({ preventScroll: true });
  }

  addEventListener("keydown", (event) => {
    if (help.open) return;
    // While a comment is being written, a letter is a part of it and no shortcut.
    const pressesButton = event.key === " " && popup.hasFocus;
    if (popup.box && isShortcut(event) && event.key.length === 1 && !pressesButton) {
      return popup.box.focus({ preventScroll: true });
    }
    const isFind = event.key === "f" && (event.ctrlKey || event.metaKey);
    const own = keys[event.key] ?? panel?.keys[event.key];
    let move = isShortcut(event) ? (highlights.moves()[event.key]?.[1] ?? own) : null;
    if (isFind) move = keys["/"];
    if (event.key === "Escape") move = closeOne;
    if (!move) return;
    event.preventDefault();
    move();
  });
  if (document.activeElement === document.body) viewer.scroller.focus({ preventScroll: true });

  viewer.adopt(await get("frames", {}));
  const { warnings } = await get("warnings", {});
  spots = new Spots(viewer, cards);
  panel = new Panel(about, new Places(viewer), highlights, warnings);
  const step = query.get("step") ?? bookmark?.step;
  const isPlaced = !!bookmark || query.has("page") || viewer.scroller.scrollTop > 0;
  await panel.go({ step, pass_name: query.get("pass") }, !isPlaced);
  if (!query.has("step") && panel.step?.done && !bookmark?.is_done) await panel.go({});
  if (!isPlaced) viewer.trail.forget();
  keepBookmark(about, viewer, () => panel?.step ?? null);
  if (query.has("find")) finder.open(query.get("find") ?? "");
  if (query.has("box")) viewer.trail.frame(linkedArea());
  highlights.resume();
}

/** The place that the address names, such as a table's cell. @returns {Api.Area} */
function linkedArea() {
  const [x0, top, x1, bottom] = (query.get("box") ?? "").split(",").map(Number);
  return { page: Number(query.get("page")), x0, top, x1, bottom };
}

/** @param {Cards} cards @param {HTMLElement} anchor */
function askForTerm(cards, anchor) {
  const box = make("input", { autocomplete: "off", placeholder: "softmax, d_k or [13]" });
  box.addEventListener("keydown", ({ key }) => {
    if (key === "Enter" && box.value.trim()) cards.lookUp(box.value, anchor);
  });
  popup.open(
    anchor,
    "Look up",
    "card",
    make("label", "", "Look up a term, a symbol or a citation", box),
  );
  popup.focus();
}

/** In a narrow window the panel lies under the paper, and can be made larger or put away. */
function addGrip() {
  const { dataset } = document.body;
  const resize = (/** @type {string} */ size) => () => {
    dataset.panel = dataset.panel ? "" : size;
  };
  part("grip").append(
    iconButton("up", "Give the step more room", resize("large")),
    iconButton("down", "Give the paper more room", resize("small")),
  );
}
