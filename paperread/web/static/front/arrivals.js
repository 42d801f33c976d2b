// Takes the PDFs that are dropped on the page or chosen, and lists them to be sorted.

import { addressOf, field, make, part } from "../dom.js";
import { upload, wordsOf } from "../server.js";
import { sorter } from "./sorter.js";

/** One file at a time, also where more are dropped meanwhile. */
let queue = Promise.resolve();
let [given, done] = [0, 0];

/** @param {() => unknown} changed called after each file */
export function takeFiles(changed) {
  const take = (/** @type {File[]} */ files) => {
    part("arrived").hidden &&= !files.length;
    given += files.length;
    for (const file of files) {
      queue = queue.then(() => add(file));
      queue.then(changed); // whose failure stops no file
    }
  };
  const chooser = field("files");
  part("choose").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    take([...(chooser.files ?? [])]);
    chooser.value = "";
  });
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  addEventListener("dragleave", ({ relatedTarget }) => {
    if (!relatedTarget) document.body.classList.remove("dragging");
  });
  addEventListener("drop", (event) => {
    document.body.classList.remove("dragging");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault(); // or the browser would leave the page for the file
    take([...event.dataTransfer.files]);
  });
}

/** @param {File} file */
async function add(file) {
  part("adding").textContent = `Reading ${file.name} (${done + 1} of ${given})…`;
  part("arrivals").append(await itemOf(file));
  done += 1;
  part("adding").textContent = `${done} of ${given} read.`;
}

/** @param {File} file */
async function itemOf(file) {
  const failed = (/** @type {string} */ words) => make("li", "", make("p", "bad", words));
  // Sending a folder, or a file that has gone, fails as if the server had stopped.
  const start = await file
    .stream()
    .getReader()
    .read()
    .catch(() => null);
  if (!start) return failed(`${file.name} cannot be read. Of a folder, drop the PDFs themselves.`);
  try {
    return arrival(await upload(file));
  } catch (error) {
    return failed(wordsOf(error));
  }
}

/** @param {Api.DroppedPaper} dropped */
function arrival({ paper: { id, title, byline, year, progress }, abstract, was_held, warnings }) {
  const facts = [byline, year, was_held && "already in your library"];
  return make(
    "li",
    "",
    make("h3", "", make("a", { href: addressOf(id) }, title)),
    make("p", "quiet", facts.filter(Boolean).join(" · ")),
    abstract && make("p", "abstract", abstract),
    ...warnings.map((warning) => make("p", "quiet", warning)),
    sorter(id, title, progress),
  );
}
