// The games that were played here, the ratings, and what is open.

import { openRoom, post } from "./api.js";
import { h } from "./dom.js";
import { button, pairing, table, warning } from "./widgets.js";

const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
/** @type {(time: number, moves: number) => string} */
const when = (time, moves) => `${DATES.format(1000 * time)} · ${moves} ${moves === 1 ? "move" : "moves"}`;

/**
 * @param {PlayedGame} game
 * @returns {Described}
 */
function entry({ id, time, spec, names, moves, result, isOver, isKnown, rating, unrated }) {
  const open = (/** @type {string} */ text, /** @type {string} */ command) =>
    button(text, () => openRoom({ do: command, id }), { class: "small", disabled: !isKnown });
  const rated = isOver && (rating === null ? ` · not rated, because ${unrated}` : ` · rating ${rating}`);
  return h(
    "li.row",
    {},
    h(
      "div",
      {},
      h("b", {}, spec),
      h("span.tag", { class: result }, result),
      h("p", {}, pairing(names)),
      h("p.muted", {}, when(time, moves), rated),
    ),
    h("div.chips", {}, !isOver && open("Resume", "resume"), open("Study", "studyPlayed")),
  );
}

/**
 * @param {HistoryData} history
 * @returns {Described}
 */
function draw({ games, total, ratings, damaged, rooms, drafts }) {
  const rows = ratings.map(({ name, rating, games, even }) => [
    h("div", {}, h("b", {}, name), h("p.muted", {}, games)),
    rating,
    even,
  ]);
  const open = rooms.map(({ room, kind, title }) =>
    h("a.button.small.sentence", { href: `#/room/${room}` }, kind === "lessons" ? title : `${kind}: ${title}`),
  );
  const unsaved = drafts.map(({ id, time, spec, moves }) =>
    h(
      "li.row",
      {},
      h("div", {}, h("b", {}, spec), h("p.muted", {}, when(time, moves))),
      button("Open", () => openRoom({ do: "resumeStudy", id }), { class: "small" }),
    ),
  );
  const review =
    games.some(({ isOver }) => isOver) &&
    button("Review them all", () => openRoom({ do: "reviewPlayed" }), { class: "small" });
  const download =
    games.length > 0 && button("Download them all", () => openRoom({ do: "downloadPlayed" }), { class: "small" });
  return h(
    "main.narrow",
    {},
    h(
      "section.card.stack",
      {},
      h("h1", {}, "Your ratings"),
      rows.length > 0
        ? table(["Game", "Rating", "An even game"], rows)
        : h("p.muted", {}, "Finish a game against a numbered level, with no hint or undo, to get one."),
    ),
    open.length > 0 && h("section.card.stack", {}, h("h2", {}, "Still open"), h("div.chips", {}, open)),
    unsaved.length > 0 && h("section.card.stack", {}, h("h2", {}, "Unsaved studies"), h("ol.entries", {}, unsaved)),
    h(
      "section.card.stack",
      {},
      h("div.row", {}, h("h2", {}, "Games"), h("div.chips", {}, review, download)),
      damaged.map(warning),
      games.length > 0 ? h("ol.entries", {}, games.map(entry)) : h("p.muted", {}, "No game has been played here yet."),
      total > games.length && h("p.muted", {}, `The download also has the other ${total - games.length}.`),
    ),
  );
}

/** @returns {Promise<() => Page>} */
export async function historyPage() {
  const content = draw(/** @type {HistoryData} */ (await post("lobby", { do: "history" })));
  return () => ({ section: "history", title: () => "History", draw: () => content });
}
