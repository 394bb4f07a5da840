// The value of every first move.

import { Board } from "./board.js";
import { h } from "./dom.js";
import { button, progress } from "./widgets.js";

/** @import { Room } from "./room.js" */

/**
 * @param {Room<OpeningsView>} room
 * @returns {Page}
 */
export function openingsPage(room) {
  const board = new Board();
  const study = (/** @type {string} */ opening) => room.sender("study", { opening });

  /**
   * @param {string} title
   * @param {string} note
   * @param {OpeningList} list
   * @returns {Described}
   */
  function listCard(title, note, { count, first }) {
    const entries = first.map(({ move, chance }) =>
      button(chance === "proved" ? move : `${move} · ${chance}`, study(move), { class: "small" }),
    );
    const none = room.view.unknown ? "None is known." : "There are none.";
    const rest = count === 0 ? none : count > first.length && `And ${count - first.length} more.`;
    return h(
      "section.card.stack",
      {},
      h("div", {}, h("h2", {}, title), h("p.muted", {}, note)),
      h("div.chips", {}, entries),
      rest && h("p.muted", {}, rest),
    );
  }

  /** @returns {Described} */
  function draw() {
    const { view } = room;
    const { fair, swap, unknown, proved = 0, total = 0 } = view;
    const value = total > 0 && proved === total ? "result" : "chance in percent";
    return h(
      "main.room",
      {},
      board.draw({ board: view.board, key: 0, ...(fair ? { click: (cell) => study(cell)() } : {}) }),
      h(
        "div.side",
        {},
        h(
          "section.card.stack.above",
          {},
          h("h1", {}, `Openings of ${view.spec}`),
          h(
            "p",
            {},
            `Each cell has the opener's ${value}${view.hasPieRule ? " if nobody swaps" : ""}. Pick one to study it.`,
          ),
          unknown && h("p.muted", {}, unknown),
          proved > 0 && h("p.muted", {}, `${proved} of ${total} are proved: W wins, a dot loses and = draws.`),
          progress(view),
        ),
        fair && listCard("Fair", `Those ${view.fairRange}, which are outlined on the board.`, fair),
        swap && listCard("To swap", `Those ${view.swapRange}, the strongest first.`, swap),
      ),
    );
  }

  const press = (/** @type {KeyboardEvent} */ event) => !event.ctrlKey && !event.metaKey && board.press(event);
  return { section: "study", title: () => `Openings · ${room.view.spec}`, draw, press };
}
