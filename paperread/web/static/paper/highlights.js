// Selected text can be kept, commented on or looked up. What is kept is marked on its page.

import { button, fill, make, part } from "../dom.js";
import { Draft, forget, namesFrom, recall } from "../drafts.js";
import { get, notify, post } from "../server.js";
import { popup } from "./popup.js";

const SETTLE_MS = 150;
const LONGEST_TERM = 100;

/** @typedef {import("./popup.js").Anchor} Anchor */
/** @typedef {Api.Highlight | { first: number, last: number }} Marked */

export class Highlights {
  /**
   * @param {import("./viewer.js").Viewer} viewer
   * @param {import("./selector.js").Selector} selector
   * @param {import("./cards.js").Cards} cards
   * @param {string} home begins the names of this paper's drafts
   */
  constructor(viewer, selector, cards, home) {
    this.viewer = viewer;
    this.selector = selector;
    this.cards = cards;
    this.drafts = `${home} comment `;
    /** @type {Api.PlacedHighlight[]} */
    this.all = [];
    this.shown = ""; // the notes' highlights, as they were when `all` was asked for
    /** @type {WeakMap<Element, Api.PlacedHighlight>} */
    this.keptOf = new WeakMap();
    this.list = make("div", "kept-list");
    viewer.decorators.push((sheet) => this.paint(sheet));
    this.listen();
  }

  /** Follows a change to the notes. @param {Api.Highlight[]} held */
  show(held) {
    if (JSON.stringify(held) === this.shown) return;
    this.shown = JSON.stringify(held);
    this.load();
  }

  async load() {
    const all = await get("highlights", {});
    if (this.list.firstChild && JSON.stringify(all) === JSON.stringify(this.all)) return;
    this.all = all;
    for (const sheet of this.viewer.near) this.paint(sheet);
    const none = "Select some words in the paper to keep them. They go into your notes.";
    const onPage = button("Comment on this page", () => this.commentOnPage(onPage));
    fill(
      this.list,
      ...all.map((kept) => make("article", "", ...this.described(kept, true))),
      !all.length && make("p", "quiet", none),
      onPage,
    );
  }

  /** @param {import("./sheet.js").Sheet} sheet */
  paint(sheet) {
    const marks = this.all.flatMap((kept) => {
      const { comment, is_struck } = kept.highlight;
      const look = `${comment ? "commented" : ""} ${is_struck ? "struck" : ""}`;
      const own = kept.areas.filter(({ page }) => page === sheet.page);
      const marks = own.map((area) => sheet.over(area, make("div", look), 0.5));
      for (const mark of marks) this.keptOf.set(mark, kept);
      return marks;
    });
    sheet.mark("kept", marks);
  }

  /** @param {Api.PlacedHighlight} kept @param {boolean} isListed */
  described({ highlight, areas, version }, isListed) {
    const { page, quote, is_struck } = highlight;
    const anchor = popup.anchor;
    const comment = button("Comment", () =>
      this.comment({ ...highlight, comment: "" }, (!isListed && anchor) || comment),
    );
    const remove = async () => {
      if (highlight.comment && !confirm("Remove it from your notes, with your comment?")) return;
      popup.close();
      await post("unkeep", { highlight });
      await this.load();
    };
    return [
      quote && make("blockquote", "", is_struck ? make("s", "", quote) : quote),
      highlight.comment && make("p", "own", highlight.comment),
      make(
        "div",
        "row",
        version && make("span", "", `p. ${page} of ${version}`),
        isListed &&
          !version &&
          button(`p. ${page}`, () => this.viewer.trail.jump(firstLines(areas) ?? page)),
        quote && comment,
        button("Remove", remove),
      ),
    ];
  }

  /** What each key does with the selection. Empty if there is none. */
  moves() {
    const selected = this.selector.selected();
    /** @type {Record<string, [string, () => unknown]>} */
    const moves = {};
    if (!selected || popup.isUnsaved) return moves;
    const { first, last, range } = selected;
    const quoted = () => highlightOf({ first, last });
    moves.k = ["Keep", async () => this.keep(await quoted())];
    moves.m = ["Comment", () => this.comment({ first, last }, range)];
    if (range.toString().length <= LONGEST_TERM) {
      moves.l = ["Look up", async () => this.cards.lookUp((await quoted()).quote, range)];
    }
    return moves;
  }

  offer() {
    const offers = Object.entries(this.moves()).map(([key, [label, move]]) =>
      button(label, move, "", key),
    );
    const end = this.selector.selected()?.end;
    if (end && offers.length) popup.open(end, "The selected text", "offers", ...offers);
    else if (popup.element.matches(".offers")) popup.close();
  }

  /** @param {Api.Highlight} highlight */
  async keep(highlight) {
    await post("keep", { highlight });
    getSelection()?.removeAllRanges();
    await this.load();
    notify("Kept in your notes.");
  }

  /** @param {Marked} marked @param {Anchor} anchor */
  async comment(marked, anchor) {
    if (popup.isUnsaved) return popup.focus();
    const name = this.drafts + JSON.stringify(marked);
    const save = async () => {
      await draft.save(async (comment) => this.keep({ ...(await highlightOf(marked)), comment }));
      popup.close();
    };
    /** @type {Draft} */
    const draft = new Draft(name, "Your comment", save);
    const discard = () => {
      forget(name, draft.box.value);
      draft.box.value = "";
      popup.close();
    };
    const [title, quoted] = [make("h2", "", "Comment"), make("blockquote", "brief")];
    const buttons = make(
      "div",
      "row",
      button("Save", save, "main", "↵"),
      button("Discard", discard),
    );
    draft.box.ariaLabel = "Your comment";
    popup.open(anchor, "Comment", "card", title, quoted, draft.box, buttons);
    popup.focus();
    const { page, quote } = await highlightOf(marked);
    title.append(` on p. ${page}`);
    fill(quoted, quote).hidden = !quote;
  }

  /** For a scan, which has no words to select. @param {Anchor} anchor */
  commentOnPage(anchor) {
    const { page } = this.viewer;
    this.comment({ page, quote: "", comment: "", start: null, is_struck: false }, anchor);
  }

  /** Opens again a comment that was being written when the page was left. */
  resume() {
    const name = namesFrom(this.drafts).find((name) => recall(name)?.trim());
    if (name) this.comment(JSON.parse(name.slice(this.drafts.length)), part("page"));
  }

  listen() {
    let timer = 0;
    const offerSoon = () => {
      clearTimeout(timer);
      const isFree = () =>
        popup.element.hidden || !popup.isPinned || popup.element.matches(".offers");
      timer = setTimeout(() => !this.selector.drag && isFree() && this.offer(), SETTLE_MS);
    };
    document.addEventListener("selectionchange", offerSoon);
    addEventListener("mouseup", offerSoon);
    // On the window, so that a spot has the click first.
    addEventListener("click", ({ target, clientX: x, clientY: y, defaultPrevented }) => {
      const sheet = /** @type {Element} */ (target).closest(".sheet");
      if (!sheet || defaultPrevented || !getSelection()?.isCollapsed) return;
      for (const mark of sheet.querySelectorAll(".kept > *")) {
        const { left, right, top, bottom } = mark.getBoundingClientRect();
        const kept = this.keptOf.get(mark);
        if (!kept || x < left || right < x || y < top || bottom < y) continue;
        popup.anchor = mark;
        popup.open(mark, "Your highlight", "card", ...this.described(kept, false));
      }
    });
  }
}

/** @param {Marked} marked */
async function highlightOf(marked) {
  return "first" in marked ? get("quotation", marked) : marked;
}

/** Those that stand in the first of its columns, as one area. @param {Api.Area[]} areas */
function firstLines([first, ...rest]) {
  if (!first) return null;
  const own = [first, ...rest.filter(({ page, top }) => page === first.page && top >= first.top)];
  const near = own.filter(({ x0 }) => x0 < first.x1);
  const [x0, x1] = [Math.min(...near.map((a) => a.x0)), Math.max(...near.map((a) => a.x1))];
  return { ...first, x0, x1, bottom: Math.max(...near.map((area) => area.bottom)) };
}
