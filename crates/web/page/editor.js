// A rule file beside its board, which is drawn again as it is typed.

import { follow, post, report } from "./api.js";
import { fieldValue, h, parseSvg, preference, redraw } from "./dom.js";
import { addRuleFiles, fetchCatalogue, spec } from "./home.js";
import { button, rules, warning } from "./widgets.js";

/** @typedef {{ name: string, text: string }} RuleFile */

/**
 * @param {string | null} spec The game whose rule file to take, if it has one.
 * @returns {Promise<RuleFile>}
 */
function fileOf(spec) {
  return /** @type {Promise<RuleFile>} */ (post("lobby", { do: "ruleText", spec }));
}

/** @returns {Promise<() => Page>} */
export async function editorPage() {
  const kept = preference("rules");
  let file = kept
    ? { name: preference("rules name") ?? "variant", text: kept }
    : await fetchCatalogue().then(spec).then(fileOf);
  /** The last board that could be drawn stays while the text has a mistake. */
  let board = /** @type {{ picture: Described, sheet: RuleSheet } | null} */ (null);
  let mistake = /** @type {DraftAnswer} */ ({});
  let [isChecking, isResetting] = [false, false];

  /** Checks one text at a time, and then the newest. */
  async function check() {
    if (isChecking) return;
    isChecking = true;
    const asked = file;
    const refused = (/** @type {Error} */ { message }) => ({ problem: message });
    mistake = /** @type {DraftAnswer} */ (await post("lobby", { do: "draft", ...asked }).catch(refused));
    if (mistake.svg && mistake.rules) board = { picture: parseSvg(mistake.svg), sheet: mistake.rules };
    isChecking = false;
    redraw();
    if (asked !== file) await check();
  }

  /** @param {Partial<RuleFile>} change */
  function edit(change) {
    [file, isResetting] = [{ ...file, ...change }, false];
    preference("rules", file.text);
    preference("rules name", file.name);
    redraw();
    void check();
  }

  function reset() {
    if (isResetting) return fileOf(null).then(edit, report);
    isResetting = true;
    return redraw();
  }

  /** @returns {Described} */
  function draw() {
    const fileName = `${file.name}.toml`;
    // The same text lies unseen behind the field, where it gives the height and marks the faulty line.
    const lines = file.text
      .split("\n")
      .map((line, index) => h("div", { class: index + 1 === mistake.line && "faulty" }, line || " "));
    const field = h("textarea", {
      value: file.text,
      "aria-label": "The rule file",
      "aria-invalid": Boolean(mistake.problem),
      spellcheck: "false",
      autocapitalize: "off",
      oninput: (event) => edit({ text: fieldValue(event) }),
    });
    const name = h("input", { type: "text", value: file.name, oninput: (event) => edit({ name: fieldValue(event) }) });
    const play = () => addRuleFiles([new File([file.text], fileName)]).catch(report);
    return h(
      "main.editor",
      {},
      h(
        "section.card.stack",
        {},
        h("h1", {}, "Write your own rules"),
        h("label.field", {}, h("span", {}, "Name"), name),
        h("div.source", {}, h("div", { "aria-hidden": true }, lines), field),
      ),
      h(
        "div.stack.result",
        {},
        h(
          "section.card.stack.seen",
          {},
          h(
            "div.preview",
            { role: "img", "aria-label": "The board", class: mistake.problem && "stale" },
            board?.picture,
          ),
          mistake.problem && warning(mistake.problem),
        ),
        h(
          "div.buttons",
          {},
          button("Play it", play, { class: "primary", disabled: Boolean(mistake.problem) }),
          button("Download", () => follow({ download: { name: fileName, text: file.text } })),
          button(isResetting ? "Yes, drop this text" : "Start again", reset, { class: isResetting && "danger" }),
        ),
        board && rules(board.sheet, false),
      ),
    );
  }

  await check();
  return () => ({ section: "play", title: () => "Rules", draw });
}
