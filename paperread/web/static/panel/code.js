// The third pass: the reader's file, the verdicts on it, hints and the heat map.

import { button, fill, make, scrolling } from "../dom.js";
import { get, notify, post, wordsOf } from "../server.js";
import { shade } from "./grids.js";

const STATUS = {
  right: "right",
  wrong: "wrong",
  unchecked: "unchecked",
  not_started: "not started",
};

export class CodeView {
  /** @param {(passed: boolean) => Promise<unknown>} checked called after a check, which may tick steps */
  constructor(checked) {
    this.checked = checked;
    this.isBusy = false;
    this.hasFile = false;
    this.file = make("div");
    this.report = make("div", { role: "status", class: "report" });
    this.hints = make("div");
    this.verdicts = make("div");
    const parts = [this.file, this.report, this.hints, this.verdicts];
    this.element = make("section", "code", make("h3", "", "Your code"), ...parts);
  }

  async load() {
    if (!this.hasFile) this.show(await get("workspace", {}));
  }

  /** @param {Api.Workspace} workspace */
  show({ file, steps, helps }) {
    this.hasFile = !!file;
    const rows = steps.map(({ name, place }) => make("li", "", heading(name, place)));
    fill(this.verdicts, make("ul", "verdicts", ...rows));
    if (!file) {
      const create = async () => {
        this.show(await post("workspace", {}));
        this.file.querySelector("button")?.focus();
      };
      const about =
        "You write it in your own editor, in a file that starts with an empty function for each step.";
      fill(
        this.file,
        make("p", "", about),
        make("div", "row", button("Create the file", create, "main")),
      );
      return;
    }
    const copy = () =>
      navigator.clipboard.writeText(file).then(() => notify("The path is copied."));
    fill(
      this.file,
      make("p", "", "Open this in your editor. Save it, then check it here."),
      make("p", "path", make("code", "", file), button("Copy", copy, "link")),
      make(
        "div",
        "row",
        button("Check my code", () => this.check(), "main", "c"),
        helps && button("Hint", () => this.hint(), "", "h"),
      ),
    );
  }

  check() {
    return this.run("check", async (found) => {
      const { verdicts, problems, heat_map: map } = found;
      const right = verdicts.filter(({ status }) => status === "right").length;
      const count = `${right} of ${verdicts.length} right.`;
      const isAll = right === verdicts.length && found.passed;
      const none = problems.length
        ? "Nothing could run."
        : "Nothing to check yet. Write a function, and give it EXAMPLES.";
      const summary = isAll
        ? `${count} That is all of them. Well done.`
        : verdicts.length
          ? count
          : none;
      fill(this.report, make("p", isAll ? "good" : "", summary));
      fill(this.hints);
      fill(
        this.verdicts,
        make("ul", "verdicts", ...[...problems, ...verdicts].map(verdictRow)),
        map && heatMap(map),
      );
      await this.checked(found.passed);
      const telling =
        this.verdicts.querySelector(".wrong") ?? this.verdicts.querySelector(".heat-map");
      telling?.scrollIntoView({ block: "nearest" });
    });
  }

  hint() {
    return this.run("hint", ({ hints }) => {
      const none = "Every step is right, so there is nothing left to hint at.";
      fill(
        this.report,
        make(
          "p",
          "",
          hints ? `Hint ${hints.given.length} of ${hints.available} for ${hints.step}` : none,
        ),
      );
      fill(this.hints, ...(hints?.given ?? []).map((text) => make("p", "hint", text)));
    });
  }

  /**
   * A kit that did not come with paperread is named first, and runs only after a yes.
   * @template {"check" | "hint"} Name
   * @param {Name} name
   * @param {(reply: Exclude<Api.Post[Name]["gives"], Api.UntrustedKit>) => unknown} show
   * @param {string} [agreed]
   */
  async run(name, show, agreed) {
    if (this.isBusy || !this.hasFile) return;
    this.isBusy = true;
    fill(this.report, make("p", "working", "Running your code…"));
    try {
      const reply = await post(name, { agreed });
      this.report.scrollIntoView({ block: "center" });
      if (!("kit" in reply)) return await show(/** @type {Parameters<typeof show>[0]} */ (reply));
      fill(
        this.report,
        make(
          "p",
          "",
          "This runs the code of a kit that did not come with paperread, with your rights:",
        ),
        make("p", "path", make("code", "", reply.kit)),
        make(
          "div",
          "row",
          button("I trust it: run it", () => this.run(name, show, reply.kit)),
          button("Do not run it", () => fill(this.report)),
        ),
      );
    } catch (error) {
      fill(this.report, make("p", "bad", wordsOf(error)));
    } finally {
      this.isBusy = false;
    }
  }
}

/** @param {string} name @param {string} place @param {Child} [badge] */
function heading(name, place, badge) {
  return make("p", "task", make("code", "", name), make("span", "quiet", place), badge);
}

/** @param {Api.ShownVerdict} verdict */
function verdictRow({ name, status, message, case: tried, where, printed, place }) {
  return make(
    "li",
    status,
    heading(
      name || "outside the steps",
      place,
      make("span", "badge", name ? STATUS[status] : "error"),
    ),
    message && make("p", "", message),
    tried && make("p", "quiet", `Tried: ${tried}`),
    where && make("pre", "", where),
    printed && make("pre", "", `Printed: ${printed}`),
  );
}

/** @param {Api.ShownHeatMap} map */
function heatMap({ title, labels, values, shades, caption }) {
  const rows = values.map((row, down) => {
    const cells = row.map((value, across) =>
      shade(make("td", "", value.toFixed(2)), shades[down][across]),
    );
    return make("tr", "", make("th", { scope: "row" }, labels[down]), ...cells);
  });
  const head = make(
    "tr",
    "",
    make("td"),
    ...labels.map((label) => make("th", { scope: "col" }, label)),
  );
  const table = scrolling("", make("table", "grid", head, ...rows));
  return make(
    "figure",
    "heat-map",
    make("h3", "", title),
    table,
    make("figcaption", "quiet", caption),
  );
}
