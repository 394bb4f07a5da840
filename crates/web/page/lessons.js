// Lessons and puzzles.

import { Board } from "./board.js";
import { h } from "./dom.js";
import { hints } from "./overlay.js";
import { button, progress, rules, stone } from "./widgets.js";

/** @import { Room } from "./room.js" */

/**
 * @param {Room<LessonsView>} room
 * @returns {Page}
 */
export function lessonsPage(room) {
  const board = new Board(room);
  const goTo = (/** @type {number} */ exercise) => room.sender("exercise", exercise);
  const title = () => (room.view.arePuzzles ? "Puzzles" : "Lessons");

  /**
   * @param {Course} course
   * @returns {Described}
   */
  function question({ heading, colour, question }) {
    const [lesson, exercise] = heading;
    const [count = "", ...name] = lesson.split(": ");
    const place = room.view.arePuzzles ? exercise : `${count} · ${exercise}`;
    return h(
      "section.card.stack.above",
      {},
      h("div", {}, h("p.muted", {}, place), h("h1.sentence", {}, name.join(": "))),
      h("p", {}, question),
      !room.view.arePuzzles && h("p.who", {}, stone(colour), `You are ${colour}.`),
    );
  }

  /**
   * @param {Course} course
   * @returns {Described}
   */
  function answer({ verdict, stage, place, isLast, isWaiting, score }) {
    const prompt = board.data.prompt && `${board.isMidway ? "now " : ""}${board.data.prompt}.`;
    return h(
      "section.card.stack.verdict",
      { class: stage === "refuting" ? "wrong" : stage },
      progress(room.view),
      h(
        "p.sentence",
        { role: "status" },
        isWaiting ? "Finding more puzzles…" : (board.isMidway ? prompt : verdict || prompt) || "…",
        stage === "solved" && isLast && ` ${score}`,
      ),
      h(
        "div.buttons",
        {},
        button("Hint", room.sender("hint"), { disabled: stage !== "asking" }),
        button("Why", room.sender("why"), { disabled: stage !== "asking", title: "What is proved of this position" }),
        button("Try again", room.sender("again"), { class: stage === "refuting" && "primary" }),
        button(stage === "solved" ? "Next" : "Skip", goTo(place + 1), {
          class: stage === "solved" && "primary",
          disabled: isLast,
        }),
      ),
    );
  }

  /**
   * @param {Course} course
   * @returns {Described}
   */
  function contents({ contents, place: current, score }) {
    const rows = contents.map(({ title, exercises }) => {
      const dots = exercises.map(({ place, isSolved }, index) => {
        const name = `${title}, exercise ${index + 1}${isSolved ? ", solved" : ""}`;
        return button(isSolved ? "✓" : String(index + 1), goTo(place), {
          class: `dot ${isSolved ? "solved" : ""}`,
          "aria-label": name,
          "aria-current": place === current,
        });
      });
      return h("li.row", {}, h("span.sentence", {}, title), h("span.dots", {}, dots));
    });
    return h("section.card.stack", {}, h("ol.contents", {}, rows), h("p.muted", {}, score));
  }

  /** @returns {Described} */
  function draw() {
    const { view } = room;
    const { course } = view;
    const stage = board.draw({
      board: view.board,
      key: view.revision,
      overlay: (places) => hints(places, course?.hint ?? null),
    });
    const cards = course
      ? [question(course), answer(course), contents(course)]
      : [h("section.card.stack.above", {}, h("h1", {}, title()), progress(view)), null, null];
    return h("main.room", {}, stage, h("div.side", {}, cards, rules(view.rules, view.arePuzzles)));
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    if (!event.ctrlKey && !event.metaKey) return board.press(event);
    void room.send("again");
    return true;
  }

  return { section: "learn", title: () => room.view.title, draw, press };
}
