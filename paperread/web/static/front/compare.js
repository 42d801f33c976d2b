// Papers side by side, and the numbers of their tables, each a link to its cell.

import { addressOf, fill, make, part, scrolling } from "../dom.js";
import { get, query, wordsOf } from "../server.js";
import { themeButton } from "../theme.js";
import { keepVisit } from "../visit.js";

/** @param {Api.ShownComparison} comparison */
function sideBySide({ papers, aspects }) {
  const heads = papers.map(({ id, key }) =>
    make("th", { scope: "col" }, make("a", { href: addressOf(id) }, key)),
  );
  const rows = Object.entries(aspects).map(([name, entries]) => {
    const cells = entries.map((lines) =>
      make("td", "", ...lines.map((line) => make("p", "", line))),
    );
    return make(
      "tr",
      name === "Title" ? "titles" : "",
      make("th", { scope: "row" }, name),
      ...cells,
    );
  });
  return scrolling("", make("table", "aspects", make("tr", "", make("td"), ...heads), ...rows));
}

/** @param {Api.ShownGroup} group */
function results({ title, shared, numbers }) {
  const hasSettings = numbers.some(({ setting }) => setting);
  const names = ["Reported by", "Method", ...(hasSettings ? ["Setting"] : []), "Value"];
  const rows = numbers.map((number, at) => {
    const { key, place, method, setting } = number;
    const isFirst = numbers[at - 1]?.key !== key || numbers[at - 1].place !== place;
    const source = make("span", isFirst ? "" : "unseen", key, make("small", "", ` ${place}`));
    const cells = [source, method, ...(hasSettings ? [setting] : []), linkToCell(number)];
    return make("tr", isFirst ? "first" : "", ...cells.map((cell) => make("td", "", cell)));
  });
  const head = make("tr", "", ...names.map((name) => make("th", { scope: "col" }, name)));
  const count = new Set(numbers.map(({ key }) => key)).size;
  const about = make("small", "", shared ? ` in ${count} papers` : ` only in ${numbers[0].key}`);
  const table = scrolling("", make("table", "numbers", head, ...rows));
  return make("details", shared ? { open: "" } : "", make("summary", "", title, about), table);
}

/** @param {Api.ShownNumber} number */
function linkToCell({ paper, page, area, value, place }) {
  const box = area && { page: area.page, box: [area.x0, area.top, area.x1, area.bottom].join() };
  return make("a", { href: addressOf(paper, box ?? { page }), title: `See it in ${place}` }, value);
}

/** What of a table is not among the results, and the table itself if it holds more of them.
 * @param {Api.ShownLeftOut} table */
function leftOut({ paper, key, place, page, caption, what, as_printed }) {
  const link = make("a", { href: addressOf(paper, { page }) }, `${key}, ${place}`);
  const about = make("p", "", link, ` ${caption}`, make("small", "", ` Left out: ${what}.`));
  if (!as_printed.length) return about;
  const summary = make("summary", "", "Show it as printed");
  return make("div", "", about, make("details", "", summary, ...as_printed.flatMap(printed)));
}

/** @param {Api.PrintedPart} part */
function printed({ title, rows: [heads, ...body] }) {
  const head = make("tr", "", ...heads.map((text) => make(text ? "th" : "td", "", text)));
  const rows = body.map((row) => make("tr", "", ...row.map((text) => make("td", "", text))));
  const table = scrolling("", make("table", "printed", head, ...rows));
  return title ? [make("p", "", title), table] : [table];
}

/** Opens the tables that were open, and marks the number that was followed. @param {typeof visit} last */
function restore(last) {
  if (!last) return;
  for (const [at, table] of tables().entries()) table.open = last.open[at] ?? table.open;
  const link = links()[last.followed];
  link?.closest("tr")?.classList.add("followed");
  link?.focus({ preventScroll: true });
  scrollTo(0, last.top);
  followed = last.followed;
}

const tables = () => [...part("comparison").querySelectorAll("details")];
const links = () => [...part("comparison").querySelectorAll("a")];
let followed = -1;
const visit = keepVisit(() => ({ open: tables().map(({ open }) => open), followed, top: scrollY }));
part("comparison").addEventListener("click", ({ target }) => {
  if (target instanceof HTMLAnchorElement) followed = links().indexOf(target);
});
part("tools").append(themeButton());
try {
  const comparison = await get("compare", { papers: query.getAll("with") });
  const { results: groups, left_out, caution } = comparison;
  const about = groups.length
    ? `${caution} Each number leads to its cell.`
    : "None of their numbers has labels that are sure.";
  fill(
    part("comparison"),
    sideBySide(comparison),
    make("h2", "", "What their tables report"),
    make("p", "", about),
    ...groups.map(results),
    ...(left_out.length ? [make("h2", "", "Left out of the results")] : []),
    ...left_out.map(leftOut),
  );
  restore(visit);
} catch (error) {
  fill(part("comparison"), make("p", { class: "bad", role: "alert" }, wordsOf(error)));
}
