// Selected text can be kept, commented on or looked up. What is kept is marked on its page.

import { button, fill, make, part } from "../dom.js";
import { Draft, forget, namesFrom, recall } from "../drafts.js";
import { notify, post } from "../server.js";
import { popup } from "./popup.js";

const SETTLE_MS = 150;
const LONGEST_TERM = 100;

/** @typedef {import("./popup.js").Anchor} Anchor */

export class Highlights {
  /**
   * @param {import("./viewer.js").Viewer} viewer
   * @param {import("./cards.js").Cards} cards
   * @param {string} home begins the names of this paper's drafts
   */
  constructor(viewer, cards, home) {
    this.viewer = viewer;
    this.cards = cards;
    this.drafts = `${home} comment `;
    /** @type {Api.Highlight[]} */
    this.all = [];
    /** @type {WeakMap<Element, Api.Highlight>} */
    this.keptOf = new WeakMap();
    this.list = make("div", "kept-list");
    viewer.decorators.push((sheet) => this.paint(sheet));
    this.listen();
  }

  /** @param {Api.Highlight[]} all */
  show(all) {
    if (this.list.firstChild && JSON.stringify(all) === JSON.stringify(this.all)) return;
    this.all = all;
    for (const sheet of this.viewer.near) this.paint(sheet);
    const items = all.toSorted((a, b) => a.page - b.page || (a.start ?? 0) - (b.start ?? 0));
    const none = "Select some words in the paper to keep them. They go into your notes.";
    const onPage = button("Comment on this page", () => this.commentOnPage(onPage));
    fill(
      this.list,
      ...items.map((kept) => make("article", "", ...this.described(kept, true))),
      !all.length && make("p", "quiet", none),
      onPage,
    );
  }

  /** @param {import("./sheet.js").Sheet} sheet */
  paint(sheet) {
    const { text } = sheet;
    const marks = this.all.flatMap((kept) => {
      const stretch = kept.page === sheet.page && text?.locate(kept);
      return (stretch && text ? text.boxes(stretch) : []).map((box) => {
        const mark = sheet.over(box, make("div", kept.comment ? "commented" : ""), 0.5);
        this.keptOf.set(mark, kept);
        return mark;
      });
    });
    sheet.mark("kept", marks);
  }

  /** @param {Api.Highlight} kept @param {boolean} isListed */
  described(kept, isListed) {
    const anchor = popup.anchor;
    const comment = button("Comment", () => this.comment([kept], (!isListed && anchor) || comment));
    const remove = async () => {
      if (kept.comment && !confirm("Remove it from your notes, with your comment?")) return;
      popup.close();
      this.show(await post("unkeep", kept));
    };
    const go = () => {
      const text = this.viewer.sheets[kept.page - 1]?.text;
      const stretch = text?.locate(kept);
      const box = stretch && text?.boxes(stretch)[0];
      this.viewer.jump(box ? { ...box, page: kept.page } : kept.page);
    };
    return [
      kept.quote && make("blockquote", "", kept.quote),
      kept.comment && make("p", "own", kept.comment),
      make(
        "div",
        "row",
        isListed && button(`p. ${kept.page}`, go),
        kept.quote && comment,
        button("Remove", remove),
      ),
    ];
  }

  /** What is selected, as one highlight for each page that it touches. @returns {Api.Highlight[]} */
  selected() {
    const selection = getSelection();
    if (!selection || selection.isCollapsed) return [];
    const range = selection.getRangeAt(0);
    if (!this.viewer.scroller.contains(range.commonAncestorContainer)) return [];
    return this.viewer.sheets.flatMap((sheet) => {
      if (!sheet.text || !range.intersectsNode(sheet.words)) return [];
      const stretch = sheet.stretchOf(range);
      const quote = sheet.text.quote(stretch);
      return quote ? [{ page: sheet.page, quote, comment: "", start: stretch.start }] : [];
    });
  }

  /** What each key does with the selection. Empty if there is none. */
  moves() {
    const parts = this.selected();
    const range = parts.length ? getSelection()?.getRangeAt(0).cloneRange() : null;
    /** @type {Record<string, [string, () => unknown]>} */
    const moves = {};
    if (!range) return moves;
    moves.k = ["Keep", () => this.keep(parts)];
    moves.m = ["Comment", () => this.comment(parts, range)];
    if (parts[0].quote.length <= LONGEST_TERM) {
      moves.l = ["Look up", () => this.cards.lookUp(parts[0].quote, range)];
    }
    return moves;
  }

  offer() {
    const offers = Object.entries(this.moves()).map(([key, [label, move]]) =>
      button(label, move, "", key),
    );
    const range = offers.length ? getSelection()?.getRangeAt(0).cloneRange() : null;
    if (range) popup.open(range, "The selected text", "offers", ...offers);
    else if (popup.element.matches(".offers")) popup.close();
  }

  /** @param {Api.Highlight[]} parts the comment goes with the last */
  async keep(parts, comment = "") {
    for (const kept of parts) {
      this.show(await post("keep", { ...kept, comment: kept === parts.at(-1) ? comment : "" }));
    }
    getSelection()?.removeAllRanges();
    popup.close();
    notify("Kept in your notes.");
  }

  /** @param {Api.Highlight[]} parts @param {Anchor} anchor */
  comment(parts, anchor) {
    const name = this.drafts + JSON.stringify(parts.map((kept) => ({ ...kept, comment: "" })));
    const save = () => draft.save((text) => this.keep(parts, text));
    /** @type {Draft} */
    const draft = new Draft(name, "Your comment", save);
    const discard = () => {
      forget(name, draft.box.value);
      popup.close();
    };
    const [quote, title] = [
      parts.map((kept) => kept.quote).join(" "),
      `Comment on p. ${parts[0].page}`,
    ];
    draft.box.ariaLabel = title;
    popup.open(
      anchor,
      title,
      "card",
      make("h2", "", title),
      quote && make("blockquote", "brief", quote),
      draft.box,
      make("div", "row", button("Save", save, "main", "↵"), button("Discard", discard)),
    );
    popup.focus();
  }

  /** For a scan, which has no words to select. @param {Anchor} anchor */
  commentOnPage(anchor) {
    const page = this.viewer.position(0.4).page;
    this.comment([{ page, quote: "", comment: "", start: null }], anchor);
  }

  /** Opens again a comment that was being written when the page was left. */
  resume() {
    const name = namesFrom(this.drafts).find((name) => recall(name)?.trim());
    if (name) this.comment(JSON.parse(name.slice(this.drafts.length)), part("page"));
  }

  listen() {
    const { scroller } = this.viewer;
    let [timer, isDragging] = [0, false];
    const offerSoon = () => {
      clearTimeout(timer);
      const isFree = () =>
        popup.element.hidden || !popup.isPinned || popup.element.matches(".offers");
      timer = setTimeout(() => !isDragging && isFree() && this.offer(), SETTLE_MS);
    };
    document.addEventListener("selectionchange", offerSoon);
    scroller.addEventListener("mousedown", () => {
      isDragging = true;
    });
    addEventListener("mouseup", () => {
      if (isDragging) offerSoon();
      isDragging = false;
    });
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
