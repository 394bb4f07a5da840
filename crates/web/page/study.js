// The analysis board.

import { isPublished, status } from "./api.js";
import { Board } from "./board.js";
import { fieldValue, h, preference, redraw } from "./dom.js";
import { explorerCard } from "./explorer.js";
import { chanceBar, graph } from "./graph.js";
import * as overlay from "./overlay.js";
import { moveTree } from "./tree.js";
import { button, fold, rules, STEP_KEYS, stepper, stone, table, warning } from "./widgets.js";

/** @import { Room } from "./room.js" */

const LINES_SHOWN = 3;
const COMMENT_INTERVAL_MS = 700;
const TOOLS = ["play", "blue", "red", "neutral", "clear", "letter", "circle", "triangle", "square", "cross"];
/** @type {Record<string, string | undefined>} */
const KEYS = { ArrowDown: "variation", ArrowUp: "variation back", ">": "mistake", "<": "mistake back" };
const RETRY_BUTTONS = {
  asking: "Show the answer",
  judging: "Wait…",
  right: "Next",
  revealed: "Next",
  wrong: "Try again",
};

/**
 * @param {Room<StudyView>} room
 * @returns {Page}
 */
export function studyPage(room) {
  const board = new Board(room);
  let [tool, isClosed] = ["play", false];
  let shows = preference("shows") ?? "moves";
  /** By node, the comments that the server has not yet taken. They are sent until it has. */
  const unsent = /** @type {Map<number, string>} */ (new Map());
  const timer = setInterval(sendComments, COMMENT_INTERVAL_MS);
  const goTo = (/** @type {number} */ node) => void room.send("node", node);
  const go = (/** @type {number} */ count) => void room.send(count < 0 ? "back" : "next", Math.abs(count));
  window.onbeforeunload = (event) => void (unsent.size > 0 && event.preventDefault());

  function sendComments() {
    for (const [node, text] of unsent) {
      void room.send("annotate", `${node} ${text}`).then((answer) => {
        // A comment on a move that has been deleted is refused for good.
        if ((answer || !status.outage) && unsent.get(node) === text) unsent.delete(node);
        if (isClosed && unsent.size === 0) clearInterval(timer);
      });
    }
  }

  /** @param {string} name */
  function show(name) {
    shows = name;
    preference("shows", name);
    redraw();
  }

  /** @param {string} name */
  function take(name) {
    tool = name;
    redraw();
  }

  /**
   * @param {string[]} names
   * @param {string} chosen
   * @param {(name: string) => void} choose
   * @returns {Described[]}
   */
  const toggles = (names, chosen, choose) =>
    names.map((name) =>
      h("button.sentence", { type: "button", "aria-pressed": name === chosen, onclick: () => choose(name) }, name),
    );

  /** @returns {Described} */
  function searchCard() {
    const { outlook, sims, candidates, isSearchOn, result, toMove, reasons } = room.view;
    const said = reasons.length > 0 ? reasons : ["No threat or connection is proved here."];
    const lines = Array.from({ length: LINES_SHOWN }, (_, rank) => {
      const found = candidates[rank];
      if (!found) return h("div.line");
      const [first, ...rest] = found.line;
      const play = () => void room.send("steps", "", found.steps);
      return h(
        "button.line",
        { type: "button", onclick: (event) => event.detail < 2 && play() },
        h("span.share", {}, found.chance),
        h("b", {}, first),
        ` ${rest.join(" ")}`,
      );
    });
    const toggle = h("input.switch", {
      type: "checkbox",
      role: "switch",
      "aria-label": "Search",
      checked: isSearchOn,
      onchange: room.sender("pause"),
    });
    const effort = isSearchOn ? (sims ? `, ${sims.toLocaleString("en")} simulations` : "") : ", search paused";
    return h(
      "section.card.stack.search",
      {},
      h(
        "div.row",
        {},
        h(
          "div",
          {},
          h("h1", {}, outlook ?? (isSearchOn ? "Searching…" : "Not searched")),
          h("p.muted.sentence", {}, result ?? `${toMove} to move${effort}`),
        ),
        toggle,
      ),
      h("div.lines", {}, lines),
      h(
        "div.segments",
        { role: "group", "aria-label": "On the board" },
        toggles(["moves", "reasons", "owners", "nothing"], shows, show),
      ),
      shows === "reasons" ? said.map((sentence) => h("p", {}, sentence)) : [],
    );
  }

  /**
   * @param {NonNullable<StudyView["retry"]>} retry
   * @returns {Described}
   */
  function retryCard({ stage, text }) {
    const next = button(RETRY_BUTTONS[stage], room.sender("continue"), {
      class: stage !== "asking" && "primary",
      disabled: stage === "judging",
    });
    return h(
      "section.card.stack.verdict",
      { class: stage },
      h("h1", {}, "Learn from the mistakes"),
      h("p", { role: "status" }, text),
      h("div.buttons", {}, next, button("Stop", room.sender("stop"))),
    );
  }

  /** @returns {Described} */
  function reviewCard() {
    const { line, shown, players, progress, verdict, news } = room.view;
    const retry = (/** @type {Seat} */ seat, /** @type {number[]} */ faults) =>
      button("Retry", room.sender("retry", seat), {
        class: "small",
        title: "Play these mistakes again, as puzzles",
        disabled: progress < 1 || !faults.some(Boolean),
      });
    const rows = players.map(({ seat, colour, name, faults }) => [
      h("span.who", {}, stone(colour), h("span", {}, name ?? colour)),
      ...faults.map(String),
      retry(seat, faults),
    ]);
    const note =
      verdict ??
      (news ||
        (progress < 1 ? `Reviewing the line: ${Math.floor(100 * progress)}%` : "Click the graph to go to a move."));
    return h(
      "section.card.review.below",
      {},
      h(
        "div.stack",
        {},
        graph(line, shown, goTo),
        h(
          "div.row",
          {},
          h("p", { class: !verdict && "muted", role: "status" }, note),
          button("Next mistake", room.sender("mistake"), { class: "small" }),
        ),
      ),
      table(["", "?!", "?", "??", ""], rows, "faults"),
    );
  }

  /** @returns {Described} */
  function movesCard() {
    const { nodes, line, shown, isMainLine, comment, candidates } = room.view;
    const small = (/** @type {string} */ text, /** @type {string} */ name, disabled = false) =>
      button(text, room.sender(name), { class: "small", disabled });
    return h(
      "section.card.list",
      {},
      moveTree(nodes, shown, goTo),
      h(
        "div.stack.editing",
        {},
        h("textarea", {
          key: shown,
          rows: 2,
          maxlength: 10_000,
          value: unsent.get(shown) ?? comment,
          disabled: Boolean(room.view.retry),
          placeholder: "Comment on this move",
          "aria-label": "Comment",
          oninput: (event) => void unsent.set(shown, fieldValue(event)),
          onblur: sendComments,
        }),
        h(
          "div.buttons",
          {},
          small("Best line", "line", !candidates.length),
          small("Promote", "promote", isMainLine),
          small("Delete", "delete", line[0]?.id === shown),
          small("Undo", "undo"),
        ),
      ),
    );
  }

  /** @returns {Described} */
  function draw() {
    const { view } = room;
    const stage = board.draw(
      {
        board: view.board,
        key: view.revision,
        overlay: (places) => [
          h("g", {}, shows === "owners" ? overlay.owners(places, view.owners) : []),
          h(
            "g",
            {},
            shows === "moves" && tool === "play" && !board.isMidway ? overlay.candidates(places, view.candidates) : [],
          ),
          h("g", {}, overlay.marks(places, shows === "reasons" ? view.reasonMarks : view.marks)),
        ],
        ...(tool === "play" ? {} : { click: (cell) => void room.send("paint", `${tool} ${cell}`) }),
      },
      {
        bar: chanceBar(view.retry || shows === "nothing" ? null : view.blue),
        stepper: stepper(go, view.line[0]?.id === view.shown, view.line.at(-1)?.id === view.shown),
      },
    );
    const mover = (/** @type {string} */ colour) => void room.send("turn", colour);
    const editor = fold(
      "Set up and mark",
      false,
      h("div.tools", { role: "group", "aria-label": "What a click does" }, toggles(TOOLS, tool, take)),
      h(
        "div.field",
        { role: "group", "aria-label": "To move" },
        h("span", {}, "To move"),
        h("div.segments", {}, toggles(["blue", "red"], view.toMove, mover)),
      ),
    );
    editor.attributes.ontoggle = () => take("play");
    return h(
      "main.room.study",
      {},
      stage,
      reviewCard(),
      h(
        "div.side",
        {},
        view.warnings.length > 0 && h("section.card.stack", {}, view.warnings.map(warning)),
        view.retry ? retryCard(view.retry) : searchCard(),
        view.explorer && explorerCard(room, view.explorer),
        movesCard(),
        h(
          "div.buttons",
          {},
          button("Play from here", room.sender("play"), { class: "small" }),
          button("Review", room.sender("review"), { class: "small", title: "A deeper review, to download" }),
          button("Explore", room.sender("explore"), { class: "small", title: "What was played from this position" }),
          isPublished && button("Copy a link", room.sender("link"), { class: "small" }),
          button("Download SGF", room.sender("save"), { class: "small" }),
        ),
        editor,
        rules(view.rules, false),
        view.hasDraft &&
          h(
            "div.row",
            {},
            h("p.muted", {}, "Your edits are kept as a draft."),
            button("Forget it", room.sender("discard"), { class: "small" }),
          ),
      ),
    );
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const [count, name] = [STEP_KEYS[event.key], KEYS[event.key]];
    if (event.ctrlKey || event.metaKey) void room.send(event.key === "z" ? "undo" : "redo");
    else if (board.press(event)) return true;
    else if (count) go(count);
    else if (name) void room.send(name);
    else return false;
    return true;
  }

  function close() {
    isClosed = true;
    if (unsent.size === 0) clearInterval(timer);
  }

  return { section: "study", title: () => `Study · ${room.view.spec}`, draw, press, close };
}
