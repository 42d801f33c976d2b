// Shows a failure, with a button for each remedy that can be carried out where it is shown.

import { button, make } from "./dom.js";

/** @typedef {Partial<Record<Api.Offer["move"], (offer: Api.Offer) => unknown>>} Remedies */

/** @param {Api.Problem} problem @param {Remedies} remedies */
export function shownProblem({ error, advice, offers }, remedies) {
  const rows = offers.flatMap((offer) => {
    const remedy = remedies[offer.move];
    if (!remedy) return [];
    const about = offer.about && make("span", "quiet", offer.about);
    const take = button(offer.label, () => remedy(offer));
    return [make("div", "row", take, about)];
  });
  const words = rows.length ? error : `${error} ${advice}`.trim();
  return make("div", "failure", make("p", "bad", words), ...rows);
}
