// Light or dark follows the system, until the reader chooses.

import { iconButton } from "./dom.js";
import { recall, remember } from "./drafts.js";

const root = document.documentElement;
root.style.colorScheme = recall("theme") ?? "";

export function themeButton() {
  return iconButton("theme", "Switch between light and dark", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const chosen = (root.style.colorScheme || system) === "dark" ? "light" : "dark";
    root.style.colorScheme = chosen === system ? "" : chosen;
    remember("theme", root.style.colorScheme);
  });
}
