// A game in play, for its host, a guest or someone who watches.

import { copy, linkTo } from "./api.js";
import { Board } from "./board.js";
import { h, redraw } from "./dom.js";
import { hints } from "./overlay.js";
import { button, fold, rules, STEP_KEYS, stepper, stone, warning } from "./widgets.js";

/** @import { Room } from "./room.js" */

const CLOCK_TICK_MS = 100;
const LOW_TIME_MS = 10_000;
/** The commands that the server may offer, in the order of their buttons. */
const BUTTONS = {
  rematch: "Rematch",
  study: "Study",
  hint: "Hint",
  now: "Move now",
  undo: "Undo",
  redo: "Redo",
  resign: "Resign",
};
/** @type {Record<string, string | undefined>} */
const REQUESTS = { hint: "Ask for a hint", undo: "Ask to undo", rematch: "Ask for a rematch" };

/**
 * Rounded up, so that a clock shows 0:00 only when its time is gone.
 * @param {number} milliseconds
 * @returns {string}
 */
function clockText(milliseconds) {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * @param {Player} player
 * @param {number} elapsed Since the view arrived.
 * @returns {Described}
 */
function playerRow({ colour, name, goal, score, isToMove, clockMs, isClockRunning, note }, elapsed) {
  const left = (clockMs ?? 0) - (isClockRunning ? elapsed : 0);
  return h(
    "div.player",
    { class: `${colour} ${isToMove ? "to-move" : ""}` },
    stone(colour),
    h("div", {}, h("b", {}, name), note && h("span.tag", {}, note), h("p.muted.sentence", {}, goal)),
    score !== null && h("span.score", { title: "Score" }, String(score)),
    clockMs !== null && h("span.clock", { role: "timer", class: left < LOW_TIME_MS && "low" }, clockText(left)),
  );
}

/**
 * @param {string} name
 * @param {string} url
 * @returns {Described}
 */
function linkField(name, url) {
  /** @param {Element | null} field */
  const select = (field) => field instanceof HTMLInputElement && field.select();
  const field = h("input", {
    type: "text",
    readonly: true,
    value: url,
    "aria-label": name,
    onfocus: (event) => select(/** @type {Element} */ (event.target)),
  });
  return h(
    "div",
    {},
    h("p.muted", {}, name),
    h(
      "div.link",
      {},
      field,
      button("Copy", () => copy(url)),
    ),
  );
}

/**
 * @param {Links} links
 * @returns {Child}
 */
function localNote({ areLocal }) {
  const advice = [
    "For a friend elsewhere, start hexkin with ",
    h("code", {}, "--listen 0.0.0.0"),
    " or ",
    h("code", {}, "--public-url"),
    ".",
  ];
  return areLocal && h("p.muted", {}, "Links work only on this machine. ", advice);
}

/**
 * @param {Room<PlayView>} room
 * @returns {Page}
 */
export function playPage(room) {
  const board = new Board(room);
  /** An earlier position that is being looked at, until the game changes. */
  let earlier = /** @type {{ moves: number, revision: number, board: BoardData } | null} */ (null);
  /** The revision at which Resign was pressed once. */
  let resigning = -1;
  const timer = setInterval(() => room.view.players.some((player) => player.isClockRunning) && redraw(), CLOCK_TICK_MS);
  const looking = () => (earlier?.revision === room.view.revision ? earlier : null);
  const shownMoves = () => looking()?.moves ?? room.view.moves.length;

  /** @param {number} count */
  function look(count) {
    const { revision, moves: all, board } = room.view;
    const moves = Math.max(0, count);
    const wanted = moves < all.length ? { moves, revision, board: looking()?.board ?? board } : null;
    earlier = wanted;
    if (!wanted) return redraw();
    void room.send("look", moves).then((answer) => {
      wanted.board = answer?.board ?? wanted.board;
      redraw();
    });
  }

  /** @param {number} revision */
  function askToResign(revision) {
    [resigning, earlier] = [revision, null];
    redraw();
  }

  /** @returns {Child[]} */
  function buttons() {
    const { offers, revision, isPlayer, mustAsk, result, request } = room.view;
    if (request)
      return [button("Accept", room.sender(request), { class: "primary" }), button("Decline", room.sender("decline"))];
    if (resigning === revision)
      return [
        button("Keep playing", () => askToResign(-1)),
        button("Yes, resign", room.sender("resign"), { class: "danger" }),
      ];
    // While the game is on the same buttons stay in place, so that none moves under the pointer.
    const staying = result || !isPlayer ? [] : [offers.includes("now") ? "now" : "hint", "undo", "resign"];
    const shown = Object.entries(BUTTONS).filter(([name]) => offers.includes(name) || staying.includes(name));
    return shown.map(([name, text]) =>
      button((mustAsk && REQUESTS[name]) || text, name === "resign" ? () => askToResign(revision) : room.sender(name), {
        class: name === "rematch" && "primary",
        disabled: !offers.includes(name),
      }),
    );
  }

  /** @returns {Described} */
  function statusCard() {
    const { view } = room;
    const prompt = board.data.prompt && (board.isMidway ? `now ${board.data.prompt}` : board.data.prompt);
    const detail = looking() ? `after move ${shownMoves()} of ${view.moves.length}` : (view.result ?? prompt);
    return h(
      "section.card.stack.status",
      { class: view.result && "over" },
      h(
        "div.words",
        { role: "status" },
        h("h1.sentence", {}, view.headline),
        h("p.sentence", {}, detail && `${detail}. ${(!board.isMidway && view.offer) || ""}`),
        h("p.muted.sentence", {}, view.news),
        view.rating && h("p.muted", {}, view.rating),
      ),
      view.warning && warning(view.warning),
      h("div.buttons", {}, buttons()),
    );
  }

  /** @returns {Described} */
  function movesCard() {
    const { moves, spec } = room.view;
    const entries = moves.map(({ text, colour }, index) =>
      h(
        "button.move",
        { type: "button", "aria-current": index + 1 === shownMoves(), onclick: () => look(index + 1) },
        h("small", {}, String(index + 1)),
        stone(colour),
        text,
      ),
    );
    const list = h(
      "div.moves.columns",
      { class: moves.some(({ text }) => text.length > 8) && "long" },
      moves.length ? entries : h("p.muted", {}, `${spec}: no moves yet`),
    );
    return h("section.card.list", {}, list);
  }

  /** @returns {Described} */
  function draw() {
    const { view } = room;
    const [past, { links }] = [looking(), view];
    const stage = board.draw(
      past
        ? { board: past.board, key: `${view.revision}/${past.moves}`, click: () => look(Infinity) }
        : {
            board: view.board,
            key: view.revision,
            overlay: (places) => hints(places, view.hint),
          },
      { stepper: stepper((count) => look(shownMoves() + count), shownMoves() === 0, !past) },
    );
    const seatFields = links?.seats.map((url) => linkField("Your friend's link", url)) ?? [];
    const isAwaited = view.players.some(({ note }) => note === "invited");
    const goal = view.players[0]?.goal;
    const isGoalShared = view.players.every((player) => player.goal === goal);
    const elapsed = performance.now() - room.receivedAt;
    const gameLink = view.gameLink && linkTo(view.gameLink.fragment);
    const isSentOn = gameLink && view.gameLink?.isForNextMove;
    const sharing =
      (links || gameLink) &&
      fold(
        "Share and download",
        false,
        isAwaited ? [] : seatFields,
        links ? [linkField("A link that only watches", links.watch), localNote(links)] : [],
        gameLink && !isSentOn && linkField("A link that holds this game, with its rules", gameLink),
        h("div.buttons", {}, button("Download SGF", room.sender("save"))),
      );
    return h(
      "main.room",
      { class: past && "past" },
      stage,
      h(
        "div.side",
        {},
        h(
          "section.card.players.above",
          {},
          view.players.map((player) => playerRow(isGoalShared ? { ...player, goal: "" } : player, elapsed)),
          isGoalShared && h("p.muted.sentence.goal", { title: goal }, goal),
        ),
        links &&
          isAwaited &&
          h("section.card.stack.invitation", {}, h("h2", {}, "Send this to your friend"), seatFields, localNote(links)),
        statusCard(),
        isSentOn &&
          h("section.card", {}, linkField("If your friend is elsewhere, send this link after your move", gameLink)),
        view.offers.includes("invite") && button("Play a friend instead", room.sender("invite")),
        movesCard(),
        sharing,
        rules(view.rules, true),
      ),
    );
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const count = STEP_KEYS[event.key];
    if (event.ctrlKey || event.metaKey) {
      const name = event.key === "z" ? "undo" : "redo";
      if (room.view.offers.includes(name)) void room.send(name);
    } else if (board.press(event)) return true;
    else if (count) look(shownMoves() + count);
    else return false;
    return true;
  }

  const title = () => `${room.view.headline.replace(/^./, (first) => first.toUpperCase())} · ${room.view.spec}`;
  return { section: "play", title, draw, press, close: () => clearInterval(timer) };
}
