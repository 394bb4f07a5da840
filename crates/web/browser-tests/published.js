// A published page, from a plain file server under a path. SITE names a folder with the six games and
// examples/tabu-y.toml, and CRATE_SITE one with the game of `hexkin new trident`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { test } from "node:test";
import { button, cell, click, heading, listedMoves, play, playToTheEnd, program, visit } from "./support.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const PATH = "/some/where/";
const SCREENS = { desktop: { width: 1000, height: 700 }, phone: { width: 375, height: 667 } };

async function host(t, folder = process.env.SITE) {
  const server = createServer(async ({ url }, response) => {
    const name = url.slice(PATH.length) || "index.html";
    const contents = url.startsWith(PATH) && (await readFile(join(folder, name)).catch(() => null));
    response.writeHead(contents ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(contents || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  t.after(stop);
  return { link: `http://127.0.0.1:${server.address().port}${PATH}`, stop };
}

async function begin(page, game, size, level) {
  await page.getByRole("link", { name: "play" }).click();
  await button(page, game).click();
  await page.getByLabel("Size").selectOption(size);
  await page.getByRole("img", { name: new RegExp(`^The board of ${game}(@.*)?:${size}\\b`) }).waitFor();
  await button(page, level ? "Computer" : "Friend").click();
  if (level) {
    await page.getByLabel("Strength").selectOption(level);
    // With a clock, the computer's moves are not paced.
    await page.getByLabel("Clock").selectOption("10m+5s");
  }
  await button(page, "Play").click();
  await heading(page, level ? "Your move" : "Player 1 to move");
}

const linkOn = (page) => page.locator(".link input").inputValue();
const replay = (link) => JSON.parse(execFileSync(program, ["replay", link, "--json"]));

for (const [screen, viewport] of Object.entries(SCREENS)) {
  test(`on a ${screen}, each game is played to its end, and its link is read back`, async (t) => {
    const page = await visit(t, (await host(t)).link, { viewport });
    const sizes = { hex: "4", y: "5", havannah: "3", pex: "4", atoll: "5", nex: "4", "tabu-y": "5" };
    for (const [game, size] of Object.entries(sizes)) {
      await begin(page, game, size, "level:11");
      // The weights know their rules by a fingerprint, which must be the same in a browser.
      assert.equal(await page.getByText("has not learned these rules").count(), Number(game === "tabu-y"), game);
      await playToTheEnd(page);
      const record = replay(await linkOn(page));
      assert.deepEqual(await listedMoves(page), record.moves);
      await heading(page, { first: "You win", second: "Level 11 wins", draw: "Drawn" }[record.winner]);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), true);
    }
  });
}

test("a game survives a reload, and goes to and fro by link", async (t) => {
  const { link } = await host(t);
  const one = await visit(t, link);
  await begin(one, "tabu-y", "5");
  await play(one, "a1");
  await one.reload();
  await cell(one, "a1", ".blue").waitFor();
  const other = await visit(t, await linkOn(one));
  await cell(other, "a1", ".blue").waitFor();
  await play(other, "b2");
  const newTab = await one.context().newPage();
  await newTab.goto(await linkOn(other));
  await cell(newTab, "b2", ".red").waitFor();
  await newTab.getByRole("link", { name: "history" }).click();
  await newTab.getByText("2 moves").waitFor();
  assert.equal(await newTab.locator(".entries li").count(), 1);
  await one.bringToFront();

  const sent = await linkOn(other);
  await one.goto(sent.slice(0, -9));
  await heading(one, "This link is cut short");
  await one.goto(sent.replace(/(=1\..{20}).{4}/, "$1xyzw"));
  await heading(one, "This link has been altered");
});

test("two tabs lose no game, with locks or without", async (t) => {
  for (const hasLocks of [true, false]) {
    const { link } = await host(t);
    const prepare = (page) => hasLocks || page.context().addInitScript(() => delete Navigator.prototype.locks);
    const one = await visit(t, link, { prepare });
    await begin(one, "hex", "5");
    await play(one, "a1");
    const other = await one.context().newPage();
    await other.goto(`${link}#/history`);
    await button(other, "Resume").click();
    if (hasLocks) {
      await other.getByText("it is open in another window").waitFor();
      await begin(other, "y", "5");
    } else await cell(other, "a1", ".blue").waitFor();
    await play(other, "b2");
    await one.bringToFront();
    await play(one, "c3");
    const kept = await one.evaluate(() => Object.entries(localStorage).filter(([key]) => key.includes(" games/")));
    const games = kept.map(([, value]) => JSON.parse(value.slice(value.indexOf(" "))).moves.join(" "));
    assert.deepEqual(games.sort(), hasLocks ? ["a1 c3", "b2"] : ["a1 b2", "a1 c3"]);
  }
});

test("with no storage the page says so, and plays on", async (t) => {
  const refuse = () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  };
  const page = await visit(t, (await host(t)).link, { prepare: (page) => page.addInitScript(refuse) });
  await begin(page, "hex", "5");
  await play(page, "a1");
  await page.getByRole("alert").getByText("storage is full or switched off").waitFor();
  await button(page, "Close").click();
  await play(page, "b2");
  await page.getByRole("link", { name: "history" }).click();
  await page.getByText("2 moves").waitFor();
});

test("after the first visit it needs no host", async (t) => {
  const { link, stop } = await host(t);
  const page = await visit(t, link);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  stop();
  await page.reload();
  await begin(page, "pex", "4", "level:3");
  await playToTheEnd(page);
});

test("a lesson is kept, and a study and a review answer while they search", async (t) => {
  const page = await visit(t, `${(await host(t)).link}#/learn`);
  await button(page, "Lessons").click();
  await heading(page, "The goal");
  await click(page, "b3");
  await page.getByText("Solved.").waitFor();
  await page.reload();
  await page.getByText("You have solved 1 of").waitFor();

  await page.getByRole("link", { name: "study" }).click();
  await page.getByLabel("Size").selectOption("7");
  await button(page, "Analysis board").click();
  await click(page, "f6");
  await page.locator(".candidate.best").waitFor();
  await click(page, "e7");
  await page.locator(".tree").getByText("e7").waitFor();
  await page.reload();
  await cell(page, "e7", ".red").waitFor();
  await button(page, "Review").click();
  await button(page, "Download a page").waitFor({ timeout: 120_000 });

  await page.getByRole("link", { name: "study" }).click();
  await page.getByLabel("Size").selectOption("5");
  await button(page, "Opening map").click();
  await page.getByText("25 of 25 are proved").waitFor();
  await page.getByRole("link", { name: "learn" }).click();
  await button(page, "Puzzles").click();
  await page.getByText("Find the one move that wins").waitFor();
});

test("a crate's own game is played to its end", {
  skip: !process.env.CRATE_SITE && "CRATE_SITE is not set",
}, async (t) => {
  const page = await visit(t, (await host(t, process.env.CRATE_SITE)).link);
  await begin(page, "trident", "4", "level:3");
  await playToTheEnd(page);
  await page.getByRole("link", { name: "play" }).click();
  await heading(page, "New game");
  assert.equal(await page.locator("button.game").count(), 1);
});
