// The third pass: the reader's file, the verdicts on it, hints and the heat map.

import { button, fill, make, part, scrolling } from "../dom.js";
import { followNotes } from "../paper/corrector.js";
import { shownProblem } from "../problems.js";
import { get, notify, post, problemOf } from "../server.js";
import { cellOf } from "./grids.js";

const STATUS = {
  right: "right",
  wrong: "wrong",
  unchecked: "unchecked",
  not_started: "not started",
};

export class CodeView {
  /**
   * @param {() => Promise<unknown>} checked called after a check, which ticks and unticks steps
   * @param {() => void} uncover takes away whatever hides the step
   */
  constructor(checked, uncover) {
    this.checked = checked;
    this.uncover = uncover;
    this.isBusy = false;
    /** @type {Api.ShownWorkspace | null} */
    this.workspace = null;
    /** @type {Api.ShownVerdict[]} of the last check */
    this.verdicts = [];
    /** @type {string | null} the function of the step on the screen */
    this.task = null;
    this.file = make("div");
    this.report = make("div", { role: "status", class: "report" });
    this.list = make("ul", "verdicts");
    const parts = [this.file, this.report, this.list];
    this.element = make("section", "code", make("h3", "", "Your code"), ...parts);
  }

  /** What was said of another step's function goes. @param {string | null} task */
  async load(task) {
    this.task = task;
    fill(this.report);
    this.listTasks();
    await this.lookForFile();
  }

  async lookForFile() {
    if (!this.workspace?.file) this.show(await get("workspace", {}));
  }

  /** @param {Api.ShownWorkspace} workspace */
  show(workspace) {
    const { file, helps } = workspace;
    this.workspace = workspace;
    this.listTasks();
    if (!file) {
      const about =
        "You write it in your own editor, in a file that starts with an empty function for each step.";
      const create = button("Create the file", () => this.create(), "main");
      fill(this.file, make("p", "", about), make("div", "row", create));
      return;
    }
    fill(
      this.file,
      make("p", "", "Open this in your editor. Save it, then check it here."),
      pathLine(file),
      make(
        "div",
        "row",
        button("Check my code", () => this.check(), "main", "c"),
        helps && button("Hint", () => this.hint(), "", "h"),
      ),
    );
  }

  /** @param {Api.ShownVerdict[]} [told] those that the report holds already */
  listTasks(told = []) {
    const planned = this.workspace?.steps ?? [];
    const rows = this.verdicts.length
      ? this.verdicts.filter((one) => !told.includes(one)).map((one) => this.verdictRow(one))
      : planned.map(({ name, place }) => make("li", "", heading(name, place)));
    fill(this.list, ...rows);
  }

  create() {
    return this.attempt(async () => {
      this.show(await post("workspace", {}));
      fill(this.report);
      this.file.querySelector("button")?.focus();
    });
  }

  /** @param {Api.Post["check"]["takes"]} [how] @returns {Promise<void>} */
  check(how = {}) {
    return this.attempt(async () => {
      const reply = await post("check", how);
      if ("kit" in reply) return this.askTrust(reply, (agreed) => this.check({ ...how, agreed }));
      await this.checked();
      await this.lookForFile();
      this.showVerdicts(reply);
    });
  }

  /** Under the count stands what matters most: this step's function, or else the first fault. @param {Api.Checked} checked */
  showVerdicts({ verdicts, problems, heat_map: map, method }) {
    const right = verdicts.filter(({ status }) => status === "right").length;
    const isAll = right > 0 && right === verdicts.length && !problems.length;
    const own = verdicts.find(({ name }) => name === this.task);
    const telling = isAll ? null : (own ?? verdicts.find(({ status }) => status === "wrong"));
    const told = telling ? [...problems, telling] : problems;
    let words = `${right} of ${verdicts.length} right.`;
    if (isAll) words += " That is all of them. Well done.";
    if (!verdicts.length) words = "Nothing to check yet. Write a function, and give it EXAMPLES.";
    if (!verdicts.length && problems.length) words = "Nothing could run.";
    this.verdicts = verdicts;
    this.listTasks(told);
    this.tell(
      make("p", isAll ? "good" : "", words),
      make("ul", "verdicts", ...told.map((verdict) => this.verdictRow(verdict))),
      map && heatMap(map),
      method && make("h3", "", "The method, run with your functions on toy data"),
      method && scrolling("", make("pre", "", method)),
    );
  }

  /** @param {string} [agreed] @returns {Promise<void>} */
  hint(agreed) {
    const { task } = this;
    return this.attempt(async () => {
      const reply = await post("hint", { task, agreed });
      if (task !== this.task) return;
      if ("kit" in reply) return this.askTrust(reply, (kit) => this.hint(kit));
      await this.lookForFile(); // The first hint makes it.
      this.listTasks();
      const { hints } = reply;
      const none = "Every step is right, so there is nothing left to hint at.";
      if (!hints) return this.tell(make("p", "", none));
      const given = hints.given.map((text) => make("p", "hint", text));
      const count = `Hint ${given.length} of ${hints.available} for ${hints.step}`;
      this.tell(make("p", "", count), ...given);
      given.at(-1)?.scrollIntoView({ block: "nearest" });
    });
  }

  solution() {
    return this.attempt(async () => {
      const file = await post("solution", {});
      this.tell(make("p", "", "A worked answer is in this file:"), file && pathLine(file));
    });
  }

  /** @param {Api.Correction} correction */
  async correct({ latex, kind }) {
    followNotes({ corrections: await post("correct", { latex, kind }) });
    await this.check();
  }

  /** A kit that did not come with paperread runs only after a yes. @param {Api.UntrustedKit} untrusted @param {(kit: string) => unknown} run */
  askTrust({ kit }, run) {
    const words = "This runs the code of a kit that did not come with paperread, with your rights:";
    const answers = [
      button("I trust it: run it", () => run(kit)),
      button("Do not run it", () => fill(this.report)),
    ];
    const path = make("p", "path", make("code", "", kit));
    this.tell(make("p", "", words), path, make("div", "row", ...answers));
  }

  /** One at a time. A failure is told, with its remedy. @param {() => Promise<unknown>} work */
  async attempt(work) {
    if (this.isBusy || !this.element.isConnected) return;
    this.isBusy = true;
    this.uncover();
    this.tell(make("p", "working", "Working…"));
    try {
      await work();
    } catch (error) {
      const remedies = {
        create: () => this.create(),
        check: () => this.check(),
        solution: () => this.solution(),
      };
      this.tell(shownProblem(problemOf(error), remedies));
    } finally {
      this.isBusy = false;
    }
  }

  /** Puts it in the report, and that in view from its first line on. @param {Child[]} content */
  tell(...content) {
    const hadFocus = this.report.contains(document.activeElement);
    fill(this.report, ...content).scrollIntoView({ block: "nearest" });
    this.report.firstElementChild?.scrollIntoView({ block: "nearest" });
    if (hadFocus) part("body").focus({ preventScroll: true });
  }

  /** @param {Api.ShownVerdict} verdict */
  verdictRow(verdict) {
    const { name, status, message, where, printed, place, correction } = verdict;
    const badge = make("span", "badge", name ? STATUS[status] : "error");
    const remedies = [
      verdict.timed_out && button("Allow more time", () => this.check({ patient: true })),
      correction && button(verdict.other_reading, () => this.correct(correction)),
    ];
    return make(
      "li",
      status,
      heading(name || "outside the steps", place, badge),
      message && make("p", "", message),
      verdict.case && make("p", "quiet", `Tried: ${verdict.case}`),
      where && make("pre", "", where),
      printed && make("pre", "", `Printed: ${printed}`),
      make("div", "row", ...remedies),
    );
  }
}

/** @param {string} file */
function pathLine(file) {
  const copy = () => navigator.clipboard.writeText(file).then(() => notify("The path is copied."));
  return make("p", "path", make("code", "", file), button("Copy", copy, "link"));
}

/** @param {string} name @param {string} place @param {Child} [badge] */
function heading(name, place, badge) {
  return make("p", "task", make("code", "", name), make("span", "quiet", place), badge);
}

/** @param {Api.ShownHeatMap} map */
function heatMap({ title, labels, cells, caption }) {
  const rows = cells.map((row, down) =>
    make("tr", "", make("th", { scope: "row" }, labels[down]), ...row.map((cell) => cellOf(cell))),
  );
  const heads = labels.map((label) => make("th", { scope: "col" }, label));
  const table = make("table", "grid", make("tr", "", make("td"), ...heads), ...rows);
  const parts = [make("h3", "", title), scrolling("", table), make("figcaption", "quiet", caption)];
  return make("figure", "heat-map", ...parts);
}
