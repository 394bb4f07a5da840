import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, cell, click, heading, isFirefox, start, visit } from "./support.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const GAME = `(;FF[4]GM[11]SZ[4]PB[${MARKUP}]PW[Bo];B[a1]C[${MARKUP}];W[c2];B[d4];W[b2])`;

function transfer(page, type, text) {
  return page.evaluate(
    ([type, text]) => {
      const data = new DataTransfer();
      if (type === "drop")
        for (const [index, one] of [text].flat().entries()) data.items.add(new File([one], `${index}.sgf`));
      else data.setData("text/plain", text);
      // Firefox empties the data of a ClipboardEvent that a script has made.
      const event = new Event(type, { bubbles: true, cancelable: true });
      document.body.dispatchEvent(Object.assign(event, { dataTransfer: data, clipboardData: data }));
    },
    [type, text],
  );
}

async function download(page, name) {
  // Firefox's driver tells of no download, so there the answer that the page saves is read.
  if (isFirefox) {
    const isDownload = async (response) => (await response.text().catch(() => "")).startsWith('{"download"');
    const [response] = await Promise.all([page.waitForResponse(isDownload), button(page, name).click()]);
    return (await response.json()).download.text;
  }
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await file.path(), "utf8");
}

test("a dropped file is studied, branched, commented on and downloaded", async (t) => {
  const page = await visit(t, (await start(t, "serve --no-open")).link);
  await heading(page, "New game");
  await transfer(page, "drop", GAME);
  await heading(page, "Proved: red wins");
  assert.equal(await page.getByText(MARKUP).count(), 2);
  assert.equal(await page.locator("main img").count(), 0);

  await page.keyboard.press("ArrowLeft");
  await cell(page, "b2", ".empty").waitFor();
  await page.locator(".candidate.best").waitFor();
  await click(page, "a4");
  await page.locator(".variation").getByText("a4").waitFor();
  await page.getByLabel("Comment").fill("Or this.");
  await button(page, "Promote").click();
  await page.locator(".variation").getByText("b2").waitFor();
  assert.match((await download(page, "Download SGF")).replace(/\n/g, ""), /\(;W\[a4\]C\[Or this\.\]\)\(;W\[b2\]\)/);

  await page.locator(".graph svg").click({ position: { x: 2, y: 20 } });
  await cell(page, "a1", ".empty").waitFor();
  await page.getByText("Set up and mark").click();
  await page.getByRole("group", { name: "What a click does" }).getByRole("button", { name: "red" }).click();
  await click(page, "d1");
  await cell(page, "d1", ".red").waitFor();
  await button(page, "Play from here").click();
  await heading(page, "Your move");
  await cell(page, "d1", ".red").waitFor();
});

test("a pasted archive is reviewed, and a mistake is played again", async (t) => {
  const page = await visit(t, (await start(t, "serve --no-open")).link);
  await heading(page, "New game");
  await transfer(page, "paste", "a1 b2");
  await page.getByRole("textbox", { name: "Game" }).fill("hex:3");
  await page.keyboard.press("Enter");
  await cell(page, "b2", ".red").waitFor();

  await transfer(page, "paste", "hex:3,swap=off a1 b2\ny:3 a1 b1\n");
  await button(page, "Review them all").click();
  assert.match(await download(page, "Download a page"), /^<!doctype html>/i);
  await button(page, "Study").first().click();
  await button(page, "Retry").first().click();
  await page.getByText("blue played a1 here").waitFor();
  await click(page, "b2");
  await page.getByText("right, b2 is a good move").waitFor();
});

test("a lesson refutes a wrong answer, and an opening map leads to a study", async (t) => {
  const page = await visit(t, `${(await start(t, "serve --no-open")).link}#/learn`);
  await button(page, "Lessons").click();
  await heading(page, "The goal");
  await click(page, "d4");
  await page.getByText("That loses").waitFor();
  await button(page, "Try again").click();
  await cell(page, "d4", ".empty").waitFor();
  await click(page, "b3");
  await page.getByText("Solved.").waitFor();

  await page.getByRole("link", { name: "study" }).click();
  await page.getByLabel("Size").selectOption("3");
  await button(page, "Opening map").click();
  await page.getByText("9 of 9 are proved").waitFor();
  await click(page, "b2");
  await cell(page, "b2", ".blue").waitFor();
});

test("two drafts open after a kill, and a comment survives a cut connection", async (t) => {
  const first = await start(t, "serve --no-open");
  const page = await visit(t, first.link);
  await heading(page, "New game");
  for (const [spec, comment] of [
    ["hex:4", "On Hex"],
    ["y:4", "On Y"],
  ]) {
    await transfer(page, "paste", `${spec} a1`);
    await page.waitForFunction((spec) => document.title.includes(spec), spec);
    await page.context().setOffline(true);
    await page.getByLabel("Comment").fill(comment);
    await button(page, "To the start").click();
    await page.context().setOffline(false);
    await page.locator(".tree .comment").getByText(comment).waitFor();
  }
  first.child.kill("SIGKILL");
  await first.ended;
  const second = await start(t, "serve --no-open", first.folder);
  for (const [spec, comment] of [
    ["hex:4", "On Hex"],
    ["y:4", "On Y"],
  ]) {
    await page.goto(`${second.link}#/history`);
    await page.getByRole("listitem").filter({ hasText: spec }).getByRole("button", { name: "Open" }).click();
    await page.locator(".tree .comment").getByText(comment).waitFor();
  }
});

test("several dropped files are all listed, and one that cannot be read is named", async (t) => {
  const page = await visit(t, (await start(t, "serve --no-open")).link);
  await heading(page, "New game");
  await transfer(page, "drop", [GAME, "hex:3 z9", "x".repeat(17 << 20), "y:3 a1"]);
  for (const words of ["1.sgf", "no cell 'z9'", "limit of 16 MiB", "y:3: second"])
    await page.getByText(words).waitFor();
  await button(page, "Study").last().click();
  await cell(page, "a1", ".blue").waitFor();
});

test("a dropped archive is explored, and one of its games is opened", async (t) => {
  const page = await visit(t, (await start(t, "serve --no-open")).link);
  await heading(page, "New game");
  await transfer(page, "drop", `${GAME}(;FF[4]GM[11]SZ[4]PB[Cy]PW[Di];B[d4];W[a1])(;FF[4]GM[11]SZ[4];B[z9])`);
  await button(page, "Explore them").click();
  await heading(page, "In the archive: 2 games");
  await page.getByText("left out: game 3").waitFor();
  await page.locator(".explorer").getByRole("button", { name: "a1" }).click();
  await cell(page, "a1", ".blue").waitFor();
  await page.getByLabel("Search the games").fill("cy");
  await heading(page, "In the archive: 1 game");
  await page.getByText("The games").click();
  await button(page, "Study").click();
  await cell(page, "a1", ".red").waitFor();
});
