import { expect } from "@playwright/test";
import { generate } from "../../package/library/index.js";
import { downloaded, shot, test } from "./helpers.js";

test("a maze is made from its settings, downloaded and printed", async ({ page }) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Make" }).click();
  await page.getByLabel("Rows", { exact: true }).fill("12");
  await page.getByLabel("Algorithm").selectOption("wilson");
  await page.getByLabel("Seed").fill("7");
  const maze = generate(12, 20, { algorithm: "wilson", seed: 7, style: "lines" });
  expect((await downloaded(page, "Text")).toString()).toBe(maze.text());
  await shot(page, "make");
  await page.getByLabel("Show the way").check();
  expect((await downloaded(page, "SVG")).toString()).toBe(maze.solve().svg());

  const pdf = await page.pdf({ path: process.env.SHOTS && `${process.env.SHOTS}/printed.pdf` });
  expect(pdf.toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(1);
});

test("a size that is too large is explained", async ({ page }) => {
  await page.goto("/#make");
  await page.getByLabel("Rows", { exact: true }).fill("100000");
  await expect(page.getByRole("alert")).toHaveText("Rows must be a whole number from 1 to 500.");
  await shot(page, "make-error");
  await page.getByLabel("Rows", { exact: true }).fill("10");
  await expect(page.getByAltText("The maze that was made")).toBeVisible();
});
