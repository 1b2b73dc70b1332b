import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { read } from "../../package/library/index.js";

export const example = (name) => `../examples/${name}`;

/** Fails a test in which the page throws, asks another host for anything, or is wider than the screen. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.context().on("request", (request) => {
      if (new URL(request.url()).origin !== baseURL) faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
      page.viewportSize().width,
    );
  },
});

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const headline = (page) => page.locator("#headline");

/** With `SHOTS=folder`, saves a screenshot to look at. */
export async function shot(page, name) {
  if (!process.env.SHOTS) return;
  await page.waitForTimeout(400);
  await page.screenshot({ path: `${process.env.SHOTS}/${base.info().project.name}-${name}.png` });
}

export async function open(page, files) {
  await page.goto("/");
  await page.locator("#file").setInputFiles(files);
}

export const textFile = (text, name = "maze.txt") => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path());
}

/** Where on the screen a pixel of a picture is, while the picture fits its canvas. */
export async function locator(page, file) {
  const { rows, cols } = read(readFileSync(file));
  await page.locator("#view").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator("#view").boundingBox();
  const scale = Math.min((width - 28) / cols, (height - 28) / rows);
  return (row, col) => ({
    x: x + width / 2 + (col + 0.5 - cols / 2) * scale,
    y: y + height / 2 + (row + 0.5 - rows / 2) * scale,
  });
}

/** Moves each finger from its first point to its second; on a desktop, the mouse. */
export async function drag(page, ...fingers) {
  const along = ([from, to], share) => ({ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) });
  if (!base.info().project.use.hasTouch) {
    await page.mouse.move(fingers[0][0].x, fingers[0][0].y);
    await page.mouse.down();
    await page.mouse.move(fingers[0][1].x, fingers[0][1].y, { steps: 4 });
    return page.mouse.up();
  }
  const session = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  for (const share of [0, 0.25, 0.5, 0.75, 1]) {
    await touch(
      share ? "touchMove" : "touchStart",
      fingers.map((finger, id) => ({ ...along(finger, share), id })),
    );
  }
  await touch("touchEnd", []);
}

export const tap = (page, point) => drag(page, [point, point]);
