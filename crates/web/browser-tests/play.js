import assert from "node:assert/strict";
import { test } from "node:test";
import { button, cell, click, heading, isFirefox, listedMoves, play, playToTheEnd, start, visit } from "./support.js";

const TAPS = { skip: isFirefox && "Firefox's driver cannot tap" };

test("each game is chosen, and played to its end by clicks", async (t) => {
  const server = await start(t, "serve --no-open");
  const page = await visit(t, server.link);
  const sizes = { hex: "4", y: "5", havannah: "3", pex: "4", atoll: "5", nex: "4" };
  for (const [game, size] of Object.entries(sizes)) {
    await page.getByRole("link", { name: "play" }).click();
    await button(page, game).click();
    await page.getByLabel("Size").selectOption(size);
    await page.getByText(`${game}:${size}, by`).waitFor();
    await page.getByLabel("Strength").selectOption("level:6");
    // With a clock, the computer's moves are not paced.
    await page.getByLabel("Clock").selectOption("10m+5s");
    await button(page, "Play").click();
    await playToTheEnd(page);
    const record = server.saved().find((saved) => saved.game === `${game}:${size}`);
    await heading(page, { first: "You win", second: "Level 6 wins", draw: "Drawn" }[record.winner]);
    assert.deepEqual(await listedMoves(page), record.moves);
    const hasChain = record.winner !== "draw" && !record.by.includes("resignation");
    // The line lies on a wider one, which is its outline.
    assert.equal(await page.locator(".chain path").count(), hasChain ? 2 : 0);
  }
  await page.getByRole("link", { name: "history" }).click();
  await heading(page, "Your ratings");
  assert.equal(await page.getByText("not rated, because the board has fewer than 36 cells").count(), 6);
});

test("a double click plays once, and the keys, swap, hint, undo and resigning work", async (t) => {
  const server = await start(t, "serve hex:5 --second human --no-open");
  const page = await visit(t, server.link);
  await cell(page, "b2").dblclick();
  await button(page, "swap").dblclick();
  await page.getByText("Player 2 swaps").waitFor();
  await page.keyboard.type("c4");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await cell(page, "d4", ".red").waitFor();
  await button(page, "Hint").click();
  await page.locator(".board .hint").waitFor();
  await button(page, "Back a move").click();
  await cell(page, "d4", ".empty").waitFor();
  await button(page, "Undo").click();
  await button(page, "Redo").click();
  await cell(page, "d4", ".red").waitFor();
  await button(page, "Resign").click();
  await button(page, "Yes, resign").click();
  await heading(page, "Player 1 wins");
  assert.deepEqual(server.saved()[0].moves, ["b2", "swap", "d4", "resign"]);
});

test("on a phone, a move of several steps is tapped in and can be taken back", TAPS, async (t) => {
  const server = await start(t, "serve nex:5 --second human --no-open");
  const page = await visit(t, server.link, { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });
  await cell(page, "a1").tap();
  await button(page, "Back a step").tap();
  await cell(page, "a1", ".empty").waitFor();
  await cell(page, "c3").tap();
  await cell(page, "d2").tap();
  await page.locator("button.move").waitFor();
  assert.deepEqual(server.saved()[0].moves, ["c3/d2"]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
});

test("a kill loses no move, and the page says that the server has gone", async (t) => {
  const first = await start(t, "serve y:5 --second human --no-open");
  const page = await visit(t, first.link);
  await play(page, "a1");
  await play(page, "b2");
  first.child.kill("SIGKILL");
  await page.getByRole("alert").getByText("The server has gone").waitFor();
  const second = await start(t, "serve --no-open", first.folder);
  await page.goto(`${second.link}#/history`);
  await button(page, "Resume").click();
  await click(page, "a3");
  await cell(page, "a3", ".blue").waitFor();
  assert.deepEqual(
    second.saved().map((game) => game.moves),
    [["a1", "b2", "a3"]],
  );
});

test("typed text is read as at the prompt, and plays only what was meant", async (t) => {
  const server = await start(t, "serve nex:5 --second human --no-open");
  const page = await visit(t, server.link);
  const type = (line) => page.keyboard.type(`${line}\n`);
  await heading(page, "Player 1 to move");
  await type("e1/e5");
  await cell(page, "e1", ".blue").waitFor();
  await type("swap");
  await page.getByText("Player 2 swaps").waitFor();
  await type("a12");
  await page.getByText("there is no cell 'a12'").waitFor();
  await type("B2");
  await cell(page, "b2", ".red").waitFor();
  await type("c2");
  await page.getByText("Player 1 plays b2/c2").waitFor();
  await type("undo");
  await cell(page, "b2", ".empty").waitFor();
  assert.deepEqual(server.saved()[0].moves, ["e1/e5", "swap"]);
  await button(page, "Number the stones").click();
  assert.deepEqual(await page.locator(".numbers text").allTextContents(), ["1", "1"]);
});

test("on a phone, the first tap on a small cell only aims", TAPS, async (t) => {
  const server = await start(t, "serve pex --second human --no-open");
  const page = await visit(t, server.link, { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });
  await cell(page, "c3g").tap();
  await page.getByText("Tap c3g again").waitFor();
  await cell(page, "c3g").tap();
  await page.locator("button.move").waitFor();
  assert.deepEqual(server.saved()[0].moves, ["c3g"]);
});
