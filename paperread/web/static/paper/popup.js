// The one box that opens over the paper, beside whatever it is about.

import { fill, part } from "../dom.js";

const GAP = 8; // pixels

/** @typedef {{ getBoundingClientRect(): DOMRect }} Anchor */

class Popup {
  constructor() {
    this.element = part("popup");
    /** @type {Anchor | null} */
    this.anchor = null;
    this.isPinned = false; // it stays when the pointer leaves
    /** @type {Element | null} */
    this.opener = null;
    new ResizeObserver(() => this.place()).observe(this.element);
    part("paper").addEventListener("scroll", () => (this.isPinned ? this.place() : this.close()));
    addEventListener("resize", () => this.place());
    this.element.addEventListener("pointerdown", () => {
      this.isPinned = true;
    });
    addEventListener("pointerdown", ({ target }) => {
      if (!this.element.contains(/** @type {Node} */ (target))) this.close();
    });
  }

  /** Where a comment is being written. */
  get box() {
    return this.element.hidden ? null : this.element.querySelector("textarea");
  }

  /** Text that was typed into it and not saved. Until it is, nothing closes or replaces the box. */
  get isUnsaved() {
    return !!this.box?.value.trim();
  }

  /** @param {Anchor} anchor @param {string} label @param {string} look @param {Child[]} content */
  open(anchor, label, look, ...content) {
    if (this.isUnsaved) return;
    if (!this.hasFocus) this.opener = document.activeElement;
    this.anchor = anchor;
    this.isPinned = true;
    this.element.className = look;
    this.element.ariaLabel = label;
    fill(this.element, ...content).hidden = false;
    this.element.scrollTop = 0;
    this.place();
  }

  get hasFocus() {
    return this.element.contains(document.activeElement);
  }

  focus() {
    const first = this.element.querySelector("textarea, input, button:not(.lines *), a");
    (first instanceof HTMLElement ? first : this.element).focus({ preventScroll: true });
  }

  close() {
    if (this.isUnsaved) return;
    // While the anchor is still set, so that a spot which gets the focus back stays shut.
    if (this.hasFocus && this.opener instanceof HTMLElement) {
      this.opener.focus({ preventScroll: true });
    }
    this.anchor = null;
    this.isPinned = false;
    this.element.hidden = true;
  }

  /** Below its anchor if there is room, and never over it or outside the window. */
  place() {
    if (!this.anchor) return;
    const { style } = this.element;
    const box = this.anchor.getBoundingClientRect();
    if (!box.width && !box.height && style.top) return; // Its anchor's page is far away by now.
    const top = Math.min(Math.max(box.top, 0), innerHeight);
    const bottom = Math.min(Math.max(box.bottom, 0), innerHeight);
    const [above, below] = [top - 2 * GAP, innerHeight - bottom - 2 * GAP];
    const isBelow = this.element.scrollHeight <= below || below >= above;
    style.maxHeight = `${Math.max(isBelow ? below : above, innerHeight / 4)}px`;
    const { offsetWidth: width, offsetHeight: height } = this.element;
    const y = isBelow ? bottom + GAP : top - GAP - height;
    const x = box.left + box.width / 2 - width / 2;
    const paper = part("paper").getBoundingClientRect();
    const right = box.right > paper.right ? innerWidth : paper.right;
    style.left = `${Math.max(Math.min(x, right - width - GAP), GAP)}px`;
    style.top = `${Math.max(Math.min(y, innerHeight - height - GAP), GAP)}px`;
  }
}

export const popup = new Popup();
