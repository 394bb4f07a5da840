// The explorer's panel of the analysis board: what was played from the position that is shown.

import { fieldValue, h } from "./dom.js";
import { button, fold, iconButton, table } from "./widgets.js";

/** @import { Room } from "./room.js" */

/**
 * @param {Room<StudyView>} room
 * @param {Explored} explored
 * @returns {Described}
 */
export function explorerCard(room, { title, moves, games }) {
  const rows = moves.map(({ text, steps, games, score }) => [
    button(text, () => room.send("steps", "", steps), { class: "small" }),
    games.toLocaleString("en"),
    score ?? "–",
  ]);
  const listed = games.map((game, place) =>
    h(
      "li.row",
      {},
      h("p.muted.sentence", {}, game),
      button("Study", room.sender("open", place + 1), { class: "small" }),
    ),
  );
  return h(
    "section.card.stack.explorer",
    {},
    h("div.row", {}, h("h2", {}, title), iconButton("close", "Close the explorer", room.sender("unexplore"))),
    h("input", {
      type: "text",
      placeholder: "A player, an event or a date",
      "aria-label": "Search the games",
      oninput: (event) => void room.send("explore", fieldValue(event)),
    }),
    rows.length > 0 && table(["Move", "Games", `Score for ${room.view.toMove}`], rows),
    listed.length > 0 && fold("The games", false, h("ol.entries", {}, listed)),
  );
}
