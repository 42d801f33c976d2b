// An algorithm box, stepped through on small numbers.

import { make, scrolling } from "../dom.js";

/** @param {Api.BoxSteps} steps */
export function boxSteps({ reason, inputs, columns, rows, results, assumptions }) {
  if (reason) return make("p", "quiet", `Not stepped through. ${reason}`);
  const heads = ["Turn", ...columns].map((head) => make("th", { scope: "col" }, head));
  const body = rows.map(({ turn, cells }) =>
    make("tr", "", make("th", { scope: "row" }, turn), ...cells.map((c) => make("td", "", c))),
  );
  const table = make(
    "table",
    "",
    make("thead", "", make("tr", "", ...heads)),
    make("tbody", "", ...body),
  );
  return make(
    "div",
    "box-steps",
    make("p", "quiet", "Stepped through by paperread, with these inputs"),
    ...inputs.map((one) => make("p", "", equality(one), make("span", "quiet", ` ${one.origin}`))),
    scrolling("", table),
    make("p", "", `It ends with ${results.map(equality).join("; ")}.`),
    ...assumptions.map((assumption) => make("p", "quiet", assumption)),
  );
}

/** @param {Api.BoxValue} value */
function equality({ name, text }) {
  return `${name} = ${text}`;
}
