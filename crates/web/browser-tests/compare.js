import assert from "node:assert/strict";
import { test } from "node:test";
import { button, heading, play, start, visit } from "./support.js";

function drop(page, name, text) {
  return page.evaluate(
    ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(Object.assign(new Event("drop", { bubbles: true }), { dataTransfer }));
    },
    [name, text],
  );
}

test("a dropped rule file is played, and a mistake in one is placed", async (t) => {
  const page = await visit(t, (await start(t, "serve --no-open")).link);
  await heading(page, "New game");
  await drop(page, "bad.toml", 'base = "hex"\nsise = 3');
  await page.getByText(/line 2, column 1.*size/).waitFor();
  await drop(page, "rex.toml", 'base = "hex:4"\ngoals.connection.loses = true');
  await page.locator("button.game[aria-pressed=true]", { hasText: "rex" }).waitFor();
  await button(page, "Here").click();
  await button(page, "Play").click();
  await play(page, "a1");
});

test("a rule file is compared with its baseline, and a sample game is studied", async (t) => {
  const page = await visit(t, `${(await start(t, "serve --no-open")).link}#/compare`);
  await page.getByLabel("Size").selectOption("3");
  await button(page, "Add this game").click();
  await drop(page, "copy.toml", 'base = "hex:3"');
  await page.locator("button.game[aria-pressed=true]", { hasText: "copy" }).waitFor();
  await button(page, "Add this game").click();
  await button(page, "Compare").click();
  await page.getByText("copy:3 and hex:3 have the same rules").waitFor({ timeout: 120_000 });
  assert.deepEqual(await page.locator("thead th").allTextContents(), ["", "hex:3", "copy:3"]);
  await button(page, "Study this game").last().click();
  await page.locator("button.move").nth(4).waitFor();
});

test("rules are written beside their board, with a mistake in its place, and then played", async (t) => {
  const page = await visit(t, `${(await start(t, "serve --no-open")).link}#/rules`);
  const field = page.getByLabel("The rule file");
  await field.fill('base = "y"\nsize = 3\n"<b>" = 1');
  await page.getByRole("alert").getByText("Line 3, column 1").waitFor();
  assert.equal(await page.locator(".faulty").textContent(), '"<b>" = 1');
  await field.fill('base = "y"\nsize = 3');
  await page.waitForFunction(() => document.querySelectorAll(".preview .cell").length === 6);
  await page.reload();
  await button(page, "Play it").click();
  await heading(page, "New game");
  await button(page, "Play").click();
  await heading(page, "Your move");
  assert.equal(await page.locator(".board .cell").count(), 6);
  await page.evaluate(() => (location.hash = "#/rules"));
  await button(page, "Start again").click();
  await button(page, "Yes, drop this text").click();
  await page.waitForFunction(() => document.querySelector("textarea").value.startsWith("# A game for hexkin"));
});
