import { expect } from "@playwright/test";
import { button, drag, shot, test } from "./helpers.js";

const counts = (page) => page.locator("figcaption span").filter({ visible: true });

test("backtracking is stepped, scrubbed and played, with its stack and its rule", async ({ page }) => {
  await page.goto("/#learn");
  await expect(page.locator("#caption")).toHaveText("Nothing has been visited yet.");
  await page.locator("#preset").selectOption("smileys");
  await page.locator("#order").selectOption("udlr");
  await expect(page.locator("#step-count")).toHaveText("Step 0 of 34");
  for (let step = 0; step < 4; step++) await button(page, "Step").click();
  await expect(page.locator("#caption")).toHaveText("Down is a wall. Up was visited. Left is free, so push 2,1.");
  await expect(page.locator("#stack li")).toHaveText(["2,1", "2,2went left", "1,2went down", "0,2went down"]);
  await button(page, "Step").click();
  await expect(page.locator("#caption")).toContainText("dead end, so pop it");
  await page.locator("#scrub").fill("22");
  await shot(page, "learn");
  await page.getByLabel("Speed").selectOption("Fast");
  await button(page, "Play").click();
  await expect(page.locator("#caption")).toContainText("9,7 is the goal");
  await expect(counts(page)).toContainText("14 moves");
  await expect(button(page, "Play")).toBeVisible();
});

test("three searches are compared, and a link carries the lesson", async ({ page }) => {
  await page.goto("/#learn");
  await page.locator("#preset").selectOption("marsh");
  await page.getByLabel("Compare with other searches").check();
  await expect(counts(page)).toHaveCount(3);
  await page.locator("#scrub").fill("150");
  await shot(page, "compare");
  await page.locator("#scrub").press("End");
  await expect(counts(page).nth(1)).toContainText("16 moves, cost 44");
  await expect(counts(page).nth(2)).toContainText("24 moves, cost 24");
  const shown = await counts(page).allTextContents();

  await button(page, "Copy a link").click();
  await expect(page.locator("#told")).toHaveText("Copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.goto("about:blank");
  await page.goto(link);
  await expect(counts(page)).toHaveText(shown);
  await shot(page, "compared");
});

test("a wall that is drawn across the board leaves no way", async ({ page }) => {
  await page.goto("/#learn?maze=ooooo-ooooo-ooooo&start=1-0&goal=1-4");
  await expect(counts(page)).toHaveText("0 visited, 0 waiting");
  await page.locator("figure canvas").first().scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator("figure canvas").first().boundingBox();
  await drag(page, [
    { x: x + width / 2, y: y + 5 },
    { x: x + width / 2, y: y + height - 5 },
  ]);
  await expect(page.locator("#step-count")).toHaveText("Step 0 of 12");
  await page.locator("#scrub").press("End");
  await expect(page.locator("#caption")).toHaveText("No cell is left to try, so there is no way.");
});

test("a damaged link is passed over", async ({ page }) => {
  await page.goto("/#learn?maze=<b>x</b>&start=0-0&goal=9-9");
  await expect(page.locator("#told")).toContainText("damaged");
  await expect(page.locator("#preset")).toHaveValue("stars");
});
