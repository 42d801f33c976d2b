// The value of an equation as one of its numbers changes, with a slider that moves that number.

import { fill, make, shape } from "../dom.js";
import { post, wordsOf } from "../server.js";

/** On the box of the number that the slider moved. The curve stays, and so does its range. */
export const SLID = "slid";
const WIDTH = 320;
const HEIGHT = 150;
const MARGIN = 6; // which keeps a dot at an end in view

/** @typedef {{ latex: string, entry: number, name: string, box: HTMLInputElement }} Dial */

export class Plot {
  /**
   * @param {import("./example.js").Statement} statement
   * @param {Dial[]} dials
   * @param {Map<HTMLInputElement, Api.TypedEntry>} edits
   * @param {string | null} knob the input that is drawn unasked
   */
  constructor(statement, dials, edits, knob) {
    this.statement = statement;
    this.dials = dials;
    this.edits = edits;
    this.asked = 0;
    /** @type {Api.ShownCurve | null} */
    this.curve = null;
    const options = dials.map(({ name }, at) => make("option", { value: at }, name));
    this.choice = make("select", "", make("option", { value: -1 }, "choose a number"), ...options);
    this.choice.value = `${dials.findIndex(({ latex }) => latex === knob)}`;
    this.choice.addEventListener("change", () => this.load());
    this.slider = make("input", { type: "range", min: 0 });
    this.slider.addEventListener("input", () => this.slide());
    this.picture = make("div", "curve");
    this.words = make("p", "quiet");
    const label = make("label", "row", "The value as this changes:", this.choice);
    this.element = make("section", "plot", label, this.picture, this.slider, this.words);
    this.load();
  }

  /** @returns {Dial | undefined} */
  get dial() {
    return this.dials[Number(this.choice.value)];
  }

  async load() {
    const [dial, asked] = [this.dial, ++this.asked];
    try {
      const edits = [...this.edits.values()];
      const curve =
        dial &&
        (await post("walk/curve", {
          ...this.statement,
          edits,
          latex: dial.latex,
          entry: dial.entry,
        }));
      if (asked === this.asked) this.show(curve ?? null, "");
    } catch (error) {
      if (asked === this.asked) this.show(null, wordsOf(error));
    }
  }

  /** @param {Api.ShownCurve | null} curve @param {string} problem */
  show(curve, problem) {
    this.curve = curve;
    this.picture.hidden = !curve;
    this.slider.hidden = !curve;
    fill(this.words, problem);
    if (!curve) return;
    this.slider.max = `${curve.x.length - 1}`;
    this.slider.value = `${curve.place}`;
    this.slider.ariaLabel = this.dial?.name ?? "";
    this.draw(curve);
  }

  slide() {
    const [curve, box] = [this.curve, this.dial?.box];
    if (!curve || !box) return;
    box.value = `${curve.x[this.slider.valueAsNumber]}`;
    box.dispatchEvent(new Event(SLID));
    this.draw(curve);
  }

  /** @param {Api.ShownCurve} curve */
  draw({ x, lines, points, ends, remark }) {
    const place = this.slider.valueAsNumber;
    const across = scale(x, MARGIN, WIDTH - MARGIN);
    const up = scale(lines.flat(), HEIGHT - MARGIN, MARGIN);
    const marks = lines.flatMap((line, number) =>
      [
        shape("polyline", { points: line.map((y, at) => `${across(x[at])},${up(y)}`).join(" ") }),
        shape("circle", { cx: across(x[place]), cy: up(line[place]), r: 4 }),
      ].map((mark) => {
        mark.style.setProperty("--hue", `var(--symbol-${number})`);
        return mark;
      }),
    );
    const [left, right, bottom, top] = ends.map((end) => make("small", "", end));
    const about = `From ${ends[0]} to ${ends[1]}, the value lies between ${ends[2]} and ${ends[3]}.`;
    const attributes = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": about };
    const picture = fill(shape("svg", attributes), ...marks);
    fill(this.picture, make("div", "up", top, bottom), picture, make("div", "across", left, right));
    this.slider.ariaValueText = points[place];
    const keys = lines.length > 1 ? lines.map((_, number) => key(number)) : [];
    fill(this.words, `${points[place]} ${remark}`.trim(), ...keys);
  }
}

/** Says which entry a line's colour stands for. @param {number} number */
function key(number) {
  const mark = make("span", "", ` ━\u00a0entry\u00a0${number + 1}`);
  mark.style.color = `var(--symbol-${number})`;
  return mark;
}

/** Maps the least of some numbers to `from`, and the greatest to `to`. @param {number[]} numbers @param {number} from @param {number} to */
function scale(numbers, from, to) {
  const [low, high] = [Math.min(...numbers), Math.max(...numbers)];
  return (/** @type {number} */ number) =>
    from + (to - from) * (high > low ? (number - low) / (high - low) : 0.5);
}
