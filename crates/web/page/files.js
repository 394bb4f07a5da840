// Files and links that are dropped, pasted or chosen. The server gets only their contents.

import { follow, Refusal, report, request } from "./api.js";
import { fieldValue, h, patch } from "./dom.js";
import { button, iconButton, pairing, warning } from "./widgets.js";

const dialog = document.createElement("dialog");
let maxBytes = 0;

/** @returns {Element} */
export function fileDialog() {
  return dialog;
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
function ask(title, ...children) {
  const heading = h(
    "div.row",
    {},
    h("h1", {}, title),
    iconButton("close", "Close", () => dialog.close()),
  );
  patch(dialog, [h("div.stack", { key: children }, heading, children)]);
  dialog.ariaLabel = title;
  if (!dialog.open) dialog.showModal();
}

/**
 * @param {Blob} file
 * @param {FileOptions} options
 * @returns {Promise<FileAnswer>}
 */
export async function send(file, options) {
  // Some browsers take a refusal in the middle of an upload for a lost connection.
  if (file.size > maxBytes) throw new Refusal(413, `this is more than the limit of ${maxBytes >> 20} MiB`);
  // A header must be ASCII, and so is every game's name.
  const headers = { "hexkin-options": JSON.stringify(options).replace(/[^ -~]/g, "?") };
  return /** @type {FileAnswer} */ (await request("file", { method: "POST", body: file, headers }));
}

/**
 * @param {Blob} file
 * @param {FileOptions} options
 */
function open(file, options = {}) {
  dialog.close();
  send(file, options).then((answer) => {
    if (answer.needsGame) askForGame(file, options, answer.needsGame);
    else if (answer.games) ask("Games", list(file, options, answer));
    else follow(answer);
  }, report);
}

/**
 * One file opens at once. Several are listed, each under its name. Rule files become games to choose.
 * @param {Blob[]} files
 */
async function openAll(files) {
  const ruleFiles = files.filter((file) => file instanceof File).filter((file) => /\.toml$/i.test(file.name));
  if (ruleFiles.length > 0) return (await import("./home.js")).addRuleFiles(ruleFiles).catch(report);
  if (files.length === 1 && files[0]) return open(files[0]);
  const lists = [];
  for (const file of files) {
    const failed = (/** @type {Error} */ { message }) => ({
      games: [{ error: message || "the server cannot be reached" }],
    });
    lists.push(list(file, {}, await send(file, { list: true }).catch(failed)));
    ask(`${files.length} files`, ...lists);
  }
}

/**
 * @param {Blob} file
 * @param {FileOptions} options
 * @param {string} reason
 */
function askForGame(file, options, reason) {
  let game = "";
  const field = h("input", {
    type: "text",
    required: true,
    autofocus: true,
    "aria-label": "Game",
    placeholder: "NAME:SIZE",
    oninput: (event) => (game = fieldValue(event)),
  });
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    open(file, { ...options, game });
  };
  ask(
    "Which game is this?",
    h("p.muted.sentence", {}, reason),
    h("form.link", { onsubmit: submit }, field, h("button.primary", {}, "Open")),
  );
}

/**
 * @param {Blob} file
 * @param {FileOptions} options
 * @param {FileAnswer} answer
 * @returns {Described}
 */
function list(file, options, { games = [], hasMore }) {
  const rows = games.map((game, index) => {
    const words =
      "error" in game
        ? warning(game.error)
        : h("div", {}, h("b", {}, pairing(game.names)), h("p.muted", {}, `${game.spec}: ${game.result}`));
    const disabled = "error" in game && !game.needsGame;
    return h(
      "li.row",
      {},
      words,
      button("Study", () => open(file, { ...options, pick: index + 1 }), { class: "small", disabled }),
    );
  });
  const name = `${file instanceof File ? file.name : "Pasted text"}${hasMore ? `: the first ${games.length} games` : ""}`;
  const all = games.length > 1 && [
    button("Explore them", () => open(file, { ...options, explore: true }), { class: "small" }),
    button("Review them all", () => open(file, { ...options, review: true }), { class: "small" }),
  ];
  return h("div.stack", {}, h("h2", {}, name), h("div.chips", {}, all || []), h("ol.entries", {}, rows));
}

/** @param {string} text */
export function openText(text) {
  open(new Blob([text]));
}

export function chooseFile() {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => void openAll([...(input.files ?? [])]);
  input.click();
}

/**
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function take(event, data) {
  const [files, text = ""] = [[...(data?.files ?? [])], data?.getData("text/plain")];
  const isInField = event.target instanceof Element && event.target.matches("input, textarea");
  if (files.length === 0 && (isInField || !text.trim())) return;
  event.preventDefault();
  void openAll(files.length > 0 ? files : [new Blob([text])]);
}

/**
 * Takes what is dropped or pasted anywhere on the page.
 * @param {number} limit The most bytes of a file.
 */
export function acceptFiles(limit) {
  maxBytes = limit;
  const { classList } = document.body;
  addEventListener("dragover", (event) => {
    event.preventDefault();
    classList.add("dropping");
  });
  addEventListener("dragleave", () => classList.remove("dropping"));
  addEventListener("drop", (event) => {
    classList.remove("dropping");
    take(event, event.dataTransfer);
  });
  document.addEventListener("paste", (event) => take(event, event.clipboardData));
}
