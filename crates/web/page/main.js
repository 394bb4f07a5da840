// The header, the address's fragment, and which page it leads to.

import { follow, isPublished, Refusal, request, sleep, status } from "./api.js";
import { h, onRedraw, patch, preference, redraw } from "./dom.js";
import { acceptFiles, chooseFile, fileDialog, send } from "./files.js";
import { button, iconButton, showCurrent, warning } from "./widgets.js";

/** @import { Room } from "./room.js" */

const SECTIONS = ["play", "study", "learn", "compare", "history"].filter((name) => !isPublished || name !== "compare");
/** Each is fetched when it is first needed, so that the first page is usable sooner. */
const ROOM_PAGES = {
  play: async () => (await import("./play.js")).playPage,
  study: async () => (await import("./study.js")).studyPage,
  lessons: async () => (await import("./lessons.js")).lessonsPage,
  openings: async () => (await import("./openings.js")).openingsPage,
  review: async () => (await import("./review.js")).reviewPage,
  compare: async () => (await import("./compare.js")).comparePage,
};
const HEARTBEAT_MS = 2000;

/** @typedef {{ isHost: boolean, room: number | null, maxFileBytes: number }} Hello */

/** @type {Hello} */
let hello = { isHost: false, room: null, maxFileBytes: 0 };
/** @type {Page | null} */
let page = null;
/** @type {Room<View> | null} */
let room = null;
/** It counts the changes of address, so that a page which arrives late is dropped. */
let visit = 0;

/**
 * @param {string} reason
 * @returns {Page}
 */
function closedPage(reason) {
  const way =
    hello.isHost &&
    h("p", {}, "Games and unsaved studies are kept in the ", h("a", { href: "#/history" }, "history"), ".");
  const advice =
    isPublished &&
    location.hash.startsWith("#/room/") &&
    h("p", {}, "This address works only in the tab that made it. To share a game, copy the link beside its board.");
  const draw = () => h("main.narrow", {}, h("section.card.stack", {}, h("h1.sentence", {}, reason), advice, way));
  return { section: "", title: () => "Closed", draw };
}

/**
 * @param {string} fragment
 * @returns {Promise<() => Page>}
 */
async function load(fragment) {
  if (fragment.startsWith("#game=")) return loadLink();
  const [, section = "", argument = ""] = fragment.split("/");
  if (section === "rules") return (await import("./editor.js")).editorPage();
  if (section === "history") return (await import("./history.js")).historyPage();
  if (section !== "room") return (await import("./home.js")).homePage(SECTIONS.includes(section) ? section : "play");
  const view = /** @type {View} */ (await request(`rooms/${Number(argument)}`));
  const [rooms, open] = await Promise.all([import("./room.js"), ROOM_PAGES[view.kind]()]);
  return () => {
    room = new rooms.Room(Number(argument), view);
    // A view's kind says which of the types it has.
    return open(/** @type {never} */ (room));
  };
}

/** @returns {Promise<() => Page>} */
async function loadLink() {
  const { room, choice } = await send(new Blob([location.href]), {});
  // A reload must find the game as it has gone on, and not as the link had it.
  if (room !== undefined) history.replaceState(null, "", `#/room/${room}`);
  if (choice) await (await import("./home.js")).chooseGame(choice);
  return load(choice ? "#/play" : location.hash);
}

function closeWarning() {
  status.warning = "";
  redraw();
}

async function route() {
  const own = ++visit;
  if (!location.hash && hello.isHost && hello.room) history.replaceState(null, "", `#/room/${hello.room}`);
  /** @type {() => Page} */
  let open;
  try {
    open = await load(hello.isHost ? location.hash : `#/room/${hello.room}`);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code === 0) return void sleep(HEARTBEAT_MS).then(() => (own === visit ? route() : undefined));
    open = () => closedPage(error.message);
  }
  if (own !== visit) return;
  page?.close?.();
  room?.close();
  room = null;
  page = open();
  redraw();
  scrollTo(0, 0);
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  preference("theme", dataset.theme);
}

/** @returns {Described} */
function header() {
  /** @type {(section: string) => Described} */
  const link = (section) =>
    h("a.sentence", { href: `#/${section}`, "aria-current": page?.section === section && "page" }, section);
  return h(
    "header",
    {},
    h("span.brand", {}, h("img", { src: "icon.svg", alt: "" }), h("span", {}, "hexkin")),
    h("nav", {}, hello.isHost ? SECTIONS.map(link) : []),
    hello.isHost && iconButton("open", "Open a file", chooseFile),
    iconButton("theme", "Light or dark", switchTheme),
  );
}

function draw() {
  const focused = document.activeElement;
  const group = focused?.closest("section, main");
  const shown = room?.failure ? closedPage(room.failure) : page;
  document.title = shown ? `${shown.title()} · hexkin` : "hexkin";
  patch(/** @type {Element} */ (document.getElementById("app")), [
    header(),
    status.outage && h("p.outage", { role: "alert" }, status.outage),
    h("div.page", { key: shown === page ? page : "closed" }, shown?.draw()),
    h("div.notices", { role: "status" }, status.notice && h("p.sentence", {}, status.notice)),
    status.text &&
      h(
        "section.card.stack.answer",
        {},
        h("pre", {}, status.text),
        button("Close", () => follow({})),
      ),
    status.warning && h("section.card.stack.answer", {}, warning(status.warning), button("Close", closeWarning)),
    fileDialog(),
  ]);
  // The focus of a button that has gone passes to its neighbour, and not back to the top of the page.
  if (focused instanceof HTMLButtonElement && !focused.isConnected) {
    const near = (group?.isConnected ? group : document).querySelector(".buttons button, .board");
    if (near instanceof HTMLElement) near.focus({ preventScroll: true });
  }
  showCurrent();
}

/** @param {KeyboardEvent} event */
function press(event) {
  const isElsewhere =
    event.target instanceof Element && event.target.closest("input[type=text], textarea, select, dialog");
  const isUndo = (event.ctrlKey || event.metaKey) && ["z", "y"].includes(event.key);
  if (isElsewhere || ((event.ctrlKey || event.metaKey || event.altKey) && !isUndo)) return;
  if (page?.press?.(event)) event.preventDefault();
}

/** @returns {Promise<Hello | null>} */
function greet() {
  return /** @type {Promise<Hello>} */ (request("hello")).catch(() => null);
}

const theme = preference("theme");
if (theme) document.documentElement.dataset.theme = theme;
onRedraw(draw);
if (status.outage) redraw();
let greeting = await greet();
while (!greeting) greeting = await sleep(HEARTBEAT_MS).then(greet);
hello = greeting;
if (hello.isHost) acceptFiles(hello.maxFileBytes);
addEventListener("hashchange", () => void route());
addEventListener("keydown", press);
// In a room, its own polling notices when the server has gone.
if (!isPublished) setInterval(() => void (room || document.hidden || greet()), HEARTBEAT_MS);
await route();
