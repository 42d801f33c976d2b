// A page's text: where words are in it, and where they stand on the page.

const SOFT_HYPHENS = "\u00ad\u0002\ufffe";
const LETTER = /[\p{L}\p{N}]/u;
// A word's neighbours in "we recall" and ". Recall that", with a bar in its place.
const AS_A_VERB = /\b(?:we|us) \||[.,] \| that\b/i;
const SENTENCE_END = /[.?!][”")]?\s+(?=[\p{Lu}“"(])/gu;

/** Text without case, accents or ligatures, with each character's place in the original. */
export class Folded {
  /** @param {string} text @param {boolean} lettersOnly */
  constructor(text, lettersOnly = false) {
    this.lettersOnly = lettersOnly;
    /** @type {number[]} */
    this.starts = [];
    /** @type {number[]} */
    this.ends = [];
    const kept = [];
    let at = 0;
    for (const character of text) {
      const start = at;
      at += character.length;
      if (SOFT_HYPHENS.includes(character)) continue;
      const plain =
        character > "~" ? character.normalize("NFKD").replace(/\p{M}/gu, "") : character;
      for (const part of plain.toLowerCase()) {
        const folded = /[\s\p{Pd}]/u.test(part) ? " " : part;
        if (lettersOnly ? !LETTER.test(part) : folded === " " && kept.at(-1) === " ") continue;
        for (const unit of folded.split("")) {
          kept.push(unit);
          this.starts.push(start);
          this.ends.push(at);
        }
      }
    }
    this.text = kept.join("");
  }

  /** @param {string} words @returns {Stretch[]} */
  find(words) {
    const wanted = new Folded(words, this.lettersOnly).text.trim();
    const found = [];
    let at = wanted ? this.text.indexOf(wanted) : -1;
    for (; at >= 0; at = this.text.indexOf(wanted, at + wanted.length)) {
      found.push({ start: this.starts[at], end: this.ends[at + wanted.length - 1] });
    }
    return found;
  }
}

export class PageText {
  /** @param {Api.PrintedWord[]} words */
  constructor(words) {
    this.words = words;
    this.text = "";
    this.starts = words.map((word) => {
      this.text += word.text;
      return this.text.length - word.text.length;
    });
    this.folded = new Folded(this.text);
  }

  /** Each use of a term as a whole word, or as its plural. @param {string} term */
  uses(term) {
    const isLetter = (/** @type {number} */ at) => /[\p{L}\p{N}\u00ad-]/u.test(this.text[at] ?? "");
    return this.folded
      .find(term)
      .map(({ start, end }) => ({ start, end: this.text[end] === "s" ? end + 1 : end }))
      .filter(({ start, end }) => !isLetter(start - 1) && !isLetter(end))
      .filter(
        ({ start, end }) =>
          !AS_A_VERB.test(
            `${this.text.slice(Math.max(start - 4, 0), start)}|${this.text.slice(end, end + 6)}`,
          ),
      );
  }

  /** Where a highlight's words are: of several places, the nearest to its own. @param {Api.Highlight} kept */
  locate(kept) {
    const exact = this.folded.find(kept.quote);
    const found = exact.length ? exact : new Folded(this.text, true).find(kept.quote);
    const distance = (/** @type {Stretch} */ { start }) => Math.abs(start - (kept.start ?? 0));
    return found.sort((one, other) => distance(one) - distance(other)).at(0);
  }

  /** @param {Stretch} stretch */
  quote({ start, end }) {
    return this.text
      .slice(start, end)
      .replace(/\u00ad ?/g, "")
      .normalize("NFC")
      .trim();
  }

  /** @param {Stretch} stretch @returns {Stretch} */
  sentenceAround({ start, end }) {
    const breaks = [...this.text.matchAll(SENTENCE_END)].map((end) => end.index + end[0].length);
    return {
      start: breaks.findLast((at) => at <= start) ?? 0,
      end: breaks.find((at) => at >= end) ?? this.text.length,
    };
  }

  /** One for each line that the stretch touches. @param {Stretch} stretch */
  boxes({ start, end }) {
    /** @type {Box[]} */
    const lines = [];
    this.words.forEach((word, index) => {
      const length = word.text.trimEnd().length;
      const [from, to] = [start - this.starts[index], end - this.starts[index]];
      if (to <= 0 || from >= length) return;
      const across = (/** @type {number} */ at) => word.x0 + ((word.x1 - word.x0) * at) / length;
      const box = { ...word, x0: across(Math.max(from, 0)), x1: across(Math.min(to, length)) };
      const line = lines.at(-1);
      if (line && follows(line, box)) line.x1 = Math.max(line.x1, box.x1);
      else lines.push(box);
    });
    return lines;
  }
}

/** Whether a box goes on where another ends, in the same line. @param {Box} one @param {Box} next */
export function follows(one, next) {
  const [middle, height] = [(next.top + next.bottom) / 2, one.bottom - one.top];
  return (
    one.top < middle && middle < one.bottom && one.x0 <= next.x0 && next.x0 < one.x1 + 2 * height
  );
}
