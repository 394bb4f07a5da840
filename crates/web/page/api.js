// Talking to the server, or on a published page to the worker that stands in for it. Addresses are
// relative, so each carries this link's secret.

import { redraw } from "./dom.js";

const NOTICE_MS = 5000;

export const status = {
  /** Why the server cannot be reached, while it cannot. */
  outage: "",
  /** What goes on being wrong, until it is closed. */
  warning: "",
  /** The last refusal, for a few seconds. */
  notice: "",
  /** The answer to a typed command such as `help`, until it is closed. */
  text: "",
};

export class Refusal extends Error {
  /**
   * @param {number} code The HTTP status, or 0 if there was no answer.
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @param {string} outage */
function setOutage(outage) {
  if (status.outage === outage) return;
  status.outage = outage;
  redraw();
}

/** Whether this is a page that `publish` has written. */
export const isPublished = "published" in document.documentElement.dataset;

const warned = /** @type {Set<string>} */ (new Set());

/** @param {string} text */
function warnOnce(text) {
  if (warned.has(text)) return;
  warned.add(text);
  status.warning = text;
  redraw();
}

/** @type {Transport} */
const transport = isPublished
  ? (await import("./local.js")).connect(warnOnce, (reason) =>
      setOutage(`This page has stopped: ${reason}. Reload it. Your games are in its history.`),
    )
  : (path, init) => fetch(`api/${path}`, init);

/**
 * @param {string} path
 * @param {RequestInit} [init]
 * @returns {Promise<unknown>}
 */
export async function request(path, init) {
  let response, text;
  try {
    response = await transport(path, init);
    text = await response.text();
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") throw error;
  }
  // A proxy answers for a server that has gone.
  if (!response || text === undefined || response.status > 500) {
    setOutage("The server has gone, or cannot be reached. No move is lost. Trying again…");
    throw new Refusal(0, "");
  }
  const isDead = response.status === 403 && !init?.method;
  setOutage(isDead ? "This link no longer works: its server was stopped. The host's history has every move." : "");
  const isPage = response.headers.get("content-type")?.startsWith("text/html");
  // A proxy refuses in a page of its own.
  if (!response.ok && isPage)
    text = response.status === 413 ? "a proxy refused this as too large" : "a proxy refused this";
  if (!response.ok) throw new Refusal(isDead ? 0 : response.status, text.trim());
  return /** @type {unknown} */ (JSON.parse(text));
}

/**
 * @param {string} path
 * @param {Command} command
 * @returns {Promise<unknown>}
 */
export function post(path, command) {
  return request(path, { method: "POST", body: JSON.stringify(command) });
}

let noticeTimer = 0;

/** @param {string} text */
export function notify(text) {
  status.notice = text;
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(() => notify(""), NOTICE_MS);
  redraw();
}

/**
 * Tells of a refusal. A stale click needs no word, and an outage has its banner.
 * @param {unknown} error
 */
export function report(error) {
  if (!(error instanceof Refusal)) throw error;
  if (error.code !== 0 && error.code !== 409) notify(error.message);
}

/**
 * Does what an answer asks of the page: go to a room, offer a game, show a text or a link, or save a file.
 * @param {Answer} answer
 */
export function follow({ room, text, download, choice, fragment }) {
  const shown = status.text;
  status.text = text ?? (fragment ? linkTo(fragment) : "");
  if (status.text !== shown) redraw();
  if (fragment) void copy(status.text);
  if (choice) void import("./home.js").then((home) => home.chooseGame(choice));
  if (room !== undefined) location.hash = `#/room/${room}`;
  if (download) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([download.text], { type: "application/octet-stream" }));
    link.download = download.name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
}

/**
 * The link to this published page with a game.
 * @param {string} fragment
 * @returns {string}
 */
export function linkTo(fragment) {
  return new URL(fragment, location.origin + location.pathname).href;
}

/** @param {string} link */
export async function copy(link) {
  try {
    await navigator.clipboard.writeText(link);
    notify("The link is copied.");
  } catch {
    // Plain HTTP from another machine has no clipboard.
    notify("This browser does not let the page copy. Select the link, and copy it yourself.");
  }
}

let isOpening = false;

/**
 * Asks the lobby for a new room, and goes there. A doubled click opens one.
 * @param {Command} command
 */
export function openRoom(command) {
  if (isOpening) return;
  isOpening = true;
  post("lobby", command)
    .then((answer) => follow(/** @type {Answer} */ (answer)), report)
    .finally(() => (isOpening = false));
}

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
