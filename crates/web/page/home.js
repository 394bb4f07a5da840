// Choosing a game, and what to do with it.

import { isPublished, openRoom, post, Refusal } from "./api.js";
import { fieldValue, h, parseSvg, preference, redraw } from "./dom.js";
import { chooseFile, openText } from "./files.js";
import { button, fold, rules, warning } from "./widgets.js";

const CLOCKS = ["1m+1s", "3m+2s", "5m+3s", "10m+5s", "15m+10s", "30m+20s"];
/** @type {Record<string, string>} */
const HEADINGS = { play: "New game", study: "Study", learn: "Learn", compare: "Compare" };

/** @type {[string, string][]} */
const OPPONENTS = isPublished
  ? [
      ["computer", "Computer"],
      ["human", "Friend"],
    ]
  : [
      ["computer", "Computer"],
      ["guest", "Friend"],
      ["human", "Here"],
    ];

/** @type {Catalogue | undefined} */
let catalogue;
/** @type {Map<string, Described>} */
const thumbnails = new Map();

/** What has been chosen, which lasts from one visit of this page to the next. */
const form = {
  game: preference("game") ?? "",
  size: preference("size") ?? "",
  options: /** @type {Record<string, string>} */ ({}),
  against: "computer",
  /** Empty for the level that suits the rating. */
  computer: "",
  seat: "first",
  clock: "",
  pasted: "",
  /** The specs to compare, the baseline first. */
  compared: /** @type {string[]} */ ([]),
};
/** @type {{ data: Preview, picture: Described } | null} */
let preview = null;
let problem = "";

/** @returns {GameType | undefined} */
function chosenGame() {
  return catalogue?.games.find((game) => game.name === form.game) ?? catalogue?.games[0];
}

/** @returns {string} */
function chosenSize() {
  const game = chosenGame();
  return (game?.name === form.game && form.size) || (game?.preset?.size ?? String(game?.defaultSize));
}

/** @returns {Record<string, string>} */
function chosenOptions() {
  return { ...chosenGame()?.preset?.options, ...form.options };
}

/** @returns {string} */
export function spec() {
  const options = Object.entries(chosenOptions()).map(([key, value]) => `,${key}=${value}`);
  return `${chosenGame()?.name}:${chosenSize()}${options.join("")}`;
}

async function fetchPreview() {
  const asked = spec();
  try {
    const data = /** @type {Preview} */ (await post("lobby", { do: "preview", spec: asked }));
    if (asked === spec()) [preview, problem] = [{ data, picture: parseSvg(data.svg) }, ""];
  } catch (error) {
    if (asked === spec() && error instanceof Refusal) problem = error.message;
  }
}

/** @param {Partial<typeof form>} change */
function choose(change) {
  const before = spec();
  Object.assign(form, { game: chosenGame()?.name, size: chosenGame()?.name === form.game ? form.size : "" }, change);
  preference("game", form.game);
  preference("size", form.size);
  if (spec() !== before) void fetchPreview().then(redraw);
  redraw();
}

/**
 * @param {string} name
 * @param {string} value
 * @param {[string, string][]} choices Each value with its label.
 * @param {(value: string) => void} onChoice
 * @returns {Described}
 */
function select(name, value, choices, onChoice) {
  const options = choices.map(([value, label]) => h("option", { value }, label));
  const list = h(
    "select",
    { key: choices.join(), value, "aria-label": name, onchange: (event) => onChoice(fieldValue(event)) },
    options,
  );
  return h("label.field", {}, h("span.sentence", {}, name), list);
}

/**
 * @param {string} name
 * @param {"against" | "seat"} field
 * @param {[string, string][]} choices
 * @returns {Described}
 */
function segments(name, field, choices) {
  const buttons = choices.map(([value, label]) =>
    h(
      "button",
      { type: "button", "aria-pressed": form[field] === value, onclick: () => choose({ [field]: value }) },
      label,
    ),
  );
  return h("div.field", { role: "group", "aria-label": name }, h("span", {}, name), h("div.segments", {}, buttons));
}

/** @returns {Child[]} */
function playFields() {
  const computer = form.computer || (preview?.data.evenOpponent ?? "");
  const computers = (catalogue?.computers ?? []).map(
    ({ spec, label }) => /** @type {[string, string]} */ ([spec, label]),
  );
  const clocks = CLOCKS.map(
    (clock) => /** @type {[string, string]} */ ([clock, clock.replace("m+", " min + ").replace("s", " s a move")]),
  );
  const play = () => {
    const seat = form.seat === "either" ? (Math.random() < 0.5 ? "first" : "second") : form.seat;
    const opponent = form.against === "computer" ? computer : form.against;
    openRoom({ do: "play", spec: spec(), opponent, seat, clock: form.clock || null });
  };
  /** @type {Record<string, string | null | undefined>} */
  const notes = {
    computer: preview?.data.advice,
    guest: "You get a link to send. Your friend needs only a browser.",
    human: isPublished
      ? "Take turns at this screen, or send each other the game's link after each move."
      : "Two people take turns at this screen.",
  };
  return [
    segments("Against", "against", OPPONENTS),
    form.against === "computer" && select("Strength", computer, computers, (computer) => choose({ computer })),
    form.against !== "human" &&
      segments("You move", "seat", [
        ["first", "First"],
        ["second", "Second"],
        ["either", "Random"],
      ]),
    select("Clock", form.clock, [["", "None"], ...clocks], (clock) => choose({ clock })),
    notes[form.against] && h("p.muted", {}, notes[form.against]),
    button(form.against === "guest" ? "Invite a friend" : "Play", play, {
      class: "primary large",
      disabled: problem !== "",
    }),
  ];
}

/**
 * @param {string} text
 * @param {string} command
 * @param {string} note
 * @param {boolean} isPrimary
 * @returns {Described}
 */
function offer(text, command, note, isPrimary) {
  const attributes = { class: isPrimary ? "primary large" : "large", disabled: problem !== "" };
  return h(
    "div.offer",
    {},
    button(text, () => openRoom({ do: command, spec: spec() }), attributes),
    h("p.muted", {}, note),
  );
}

/** @returns {Child[]} */
function compareFields() {
  const { compared } = form;
  const chips = compared.map((game, place) =>
    button(
      `${game}${place === 0 ? " (baseline)" : ""} ✕`,
      () => choose({ compared: compared.filter((other) => other !== game) }),
      {
        class: "small",
      },
    ),
  );
  const add = () => choose({ compared: [...compared, spec()] });
  const isNew = problem === "" && !compared.includes(spec());
  return [
    h("p.muted", {}, "Add a baseline, and then the games to hold against it. It takes a few minutes."),
    h("div.buttons", {}, button("Add this game", add, { disabled: !isNew }), button("Open a rule file", chooseFile)),
    h("div.chips", {}, chips),
    button("Compare", () => openRoom({ do: "compare", specs: compared }), {
      class: "primary large",
      disabled: compared.length === 0,
    }),
  ];
}

/** @returns {Described} */
function importCard() {
  const box = h("textarea", {
    rows: 2,
    value: form.pasted,
    "aria-label": "A record, a link or moves",
    placeholder: "Paste SGF, JSON, a link or moves, or drop a file anywhere",
    oninput: (event) => choose({ pasted: fieldValue(event) }),
  });
  const open = button("Open", () => openText(form.pasted), { disabled: !form.pasted.trim() });
  return h(
    "section.card.stack",
    {},
    h("h2", {}, "Open a game"),
    box,
    h("div.buttons", {}, open, button("Choose a file", chooseFile)),
  );
}

/**
 * @param {string} section
 * @returns {Described}
 */
function draw(section) {
  const game = chosenGame();
  if (!game) return h("main.narrow", {}, warning("this program has no games"));
  const cards = (catalogue?.games ?? []).map(({ name, label }) =>
    h(
      "button.game",
      {
        type: "button",
        "aria-pressed": name === game.name,
        onclick: () => choose({ game: name, size: "", options: {} }),
      },
      h("span.thumbnail", { "aria-hidden": true }, thumbnails.get(name)),
      h("span.sentence", {}, label),
    ),
  );
  const sizes = [...new Set([...game.sizes.map(String), chosenSize()])].map(
    (size) => /** @type {[string, string]} */ ([size, size]),
  );
  const options = game.options.map(({ key, help, values }) => {
    const set = (/** @type {string} */ value) => choose({ options: { ...form.options, [key]: value } });
    const list = select(
      key,
      chosenOptions()[key] ?? values[0] ?? "",
      values.map((value) => [value, value]),
      set,
    );
    return h("div", { key: game.name }, list, h("p.muted.sentence", {}, help));
  });
  /** @type {Record<string, () => Child[]>} */
  const fields = {
    play: playFields,
    compare: compareFields,
    study: () => [
      offer("Analysis board", "study", "Try moves and variations, with the search running.", true),
      offer("Opening map", "openings", "The value of every first move.", false),
    ],
    learn: () => [
      offer("Lessons", "lessons", "Short exercises on the board, which the solver checks.", true),
      offer("Puzzles", "puzzles", "Find the one winning move, from easy to hard.", false),
    ],
  };
  return h(
    "main.home",
    {},
    h("div.games", { role: "group", "aria-label": "Game" }, cards),
    h("section.card.preview", { role: "img", "aria-label": `The board of ${spec()}` }, preview?.picture),
    h(
      "div.side",
      {},
      h(
        "section.card.stack",
        {},
        h("h1", {}, HEADINGS[section]),
        section !== "learn" && select("Size", chosenSize(), sizes, (size) => choose({ size })),
        problem && warning(problem),
        fields[section]?.(),
      ),
      section === "study" && importCard(),
      fold("Variants", false, options, h("a.button", { href: "#/rules" }, "Write your own rules")),
      preview && rules(preview.data.rules, section !== "study"),
    ),
  );
}

export async function fetchCatalogue() {
  catalogue = /** @type {Catalogue} */ (await post("lobby", { do: "games" }));
  for (const { name, thumbnail } of catalogue.games) {
    if (thumbnail && !thumbnails.has(name)) thumbnails.set(name, parseSvg(thumbnail));
  }
}

/**
 * Shows a game, which may be new to the catalogue, as the one that is chosen.
 * @param {Choice} choice
 */
export async function chooseGame(choice) {
  await fetchCatalogue();
  choose(choice);
  if (!(location.hash.slice(2) in HEADINGS) && !location.hash.startsWith("#game=")) location.hash = "#/play";
}

/**
 * Adds the games of some rule files, and chooses the last.
 * @param {File[]} files
 */
export async function addRuleFiles(files) {
  for (const file of files) {
    const command = { do: "ruleFile", name: file.name.replace(/\.toml$/i, ""), text: await file.text() };
    const { name } = /** @type {{ name: string }} */ (await post("lobby", command));
    await chooseGame({ game: name, size: "", options: {} });
  }
}

/**
 * @param {string} section
 * @returns {Promise<() => Page>}
 */
export async function homePage(section) {
  if (!catalogue) await fetchCatalogue();
  await fetchPreview();
  return () => ({ section, title: () => HEADINGS[section] ?? "", draw: () => draw(section) });
}
