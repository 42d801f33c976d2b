// Prints the bibliography that citeproc-js makes of the CSL-JSON on standard input.
// Arguments: its module, a style and a locale.
const { readFileSync } = require("node:fs");

const [module_, style, locale] = process.argv.slice(2);
const items = new Map(JSON.parse(readFileSync(0, "utf8")).map((item) => [item.id, item]));
const sources = {
  retrieveLocale: () => readFileSync(locale, "utf8"),
  retrieveItem: (id) => items.get(id),
};
const engine = new (require(module_).Engine)(sources, readFileSync(style, "utf8"));
engine.setOutputFormat("text");
engine.updateItems([...items.keys()]);
const [, entries] = engine.makeBibliography();
process.stdout.write(JSON.stringify(entries));
