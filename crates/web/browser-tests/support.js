import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

const target = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../../target", import.meta.url));
export const program = process.env.HEXKIN ?? join(target, "debug", "hexkin");
export const isFirefox = process.env.BROWSER_TO_TEST === "firefox";
const names = isFirefox ? ["firefox", "firefox-esr"] : ["chromium", "chromium-browser", "google-chrome"];
const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
const variable = names[0].toUpperCase();
const executablePath = process.env[variable] ?? onPath.find(existsSync);
assert(executablePath, `put ${names[0]} on the PATH, or name it in ${variable}`);

// That channel drives an ordinary Firefox, over WebDriver BiDi, which cannot emulate media features.
// playwright-core is held at 1.64, since later ones send a command that Debian's Firefox does not know.
const browser = await (isFirefox
  ? firefox.launch({ executablePath, channel: "moz-firefox", firefoxUserPrefs: { "ui.prefersReducedMotion": 1 } })
  : chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] }));
after(() => browser.close());

/** Runs hexkin with a state folder of its own, until the test ends. Gives the first link that it prints. */
export async function start(t, line, folder = mkdtempSync(join(tmpdir(), "hexkin-"))) {
  const env = { ...process.env, HOME: folder, XDG_STATE_HOME: folder, XDG_CACHE_HOME: folder };
  const child = spawn(program, [...line.split(" "), "--port", "0", "--seed", "1"], { env, stdio: "pipe" });
  const ended = once(child, "close");
  t.after(async () => {
    child.kill("SIGKILL");
    await ended;
    rmSync(folder, { recursive: true, force: true });
  });
  const lines = [];
  const link = await new Promise((resolve, reject) => {
    createInterface(child.stdout).on("line", (text) => (text.startsWith("http") ? resolve(text) : lines.push(text)));
    ended.then(() => reject(new Error(`hexkin ${line} has ended`)), reject);
  });
  const games = join(folder, "hexkin", "games");
  const saved = () =>
    readdirSync(games)
      .filter((name) => name.endsWith(".json"))
      .sort()
      .map((name) => JSON.parse(readFileSync(join(games, name), "utf8")));
  return { link, child, ended, folder, lines, saved };
}

/** Opens a link in a browser profile of its own. The test fails if the page throws, or asks another server for anything. */
export async function visit(t, link, { prepare, ...options } = {}) {
  const context = await browser.newContext({
    viewport: { width: 1000, height: 700 },
    reducedMotion: "reduce",
    ...options,
  });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  page.on("request", (request) => /\/\/127\.0\.0\.1:|^blob:/.test(request.url()) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await prepare?.(page);
  await page.goto(link);
  return page;
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const heading = (page, name) => page.getByRole("heading", { name }).waitFor();
export const cell = (page, name, content = "") => page.locator(`.board [data-cell="${name}"].cell${content}`);

/** A real click on the middle of a cell, once the board is ready for one. */
export async function click(page, name) {
  await page.locator(".board[aria-busy=false]").waitFor();
  await cell(page, name).click();
}

/** Plays a move, and waits until the list has it. */
export async function play(page, name) {
  const count = await page.locator("button.move").count();
  await click(page, name);
  await page.locator("button.move").nth(count).waitFor();
}

/** Where to click next: a cell that is lit, or else an empty one. Null once the game is over. */
function nextClick() {
  const headline = document.querySelector(".status h1")?.textContent ?? "";
  if (document.querySelector(".over")) return { spot: null };
  if (headline !== "Your move" || !document.querySelector(".board[aria-busy=false]")) return false;
  const chosen =
    document.querySelector(".board .empty.legal") ??
    document.querySelector(".board .empty") ??
    document.querySelector(".board .legal");
  const [x, y] = chosen.dataset.place.split(" ").map(Number);
  const spot = new DOMPoint(x, y).matrixTransform(chosen.getScreenCTM());
  return { spot: [spot.x, spot.y] };
}

/** Plays against the computer by clicks, until the game is over. */
export async function playToTheEnd(page) {
  for (;;) {
    const { spot } = await (await page.waitForFunction(nextClick, null, { polling: 10 })).jsonValue();
    if (!spot) return;
    await page.mouse.click(...spot);
  }
}

export const listedMoves = (page) =>
  page.locator("button.move").evaluateAll((moves) => moves.map((move) => move.lastChild.data));
