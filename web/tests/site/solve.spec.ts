import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { generate, read } from "../../package/library/index.js";
import { button, downloaded, drag, example, headline, locator, open, shot, tap, test, textFile } from "./helpers.js";

const command = (page) => page.locator("#command");
const DOORS = example("three-doors.png");

test("an example is solved at once, and its answer can be kept", async ({ page, hasTouch }) => {
  await page.goto("/");
  await expect(button(page, "Take a photo")).toBeVisible({ visible: hasTouch });
  await shot(page, "welcome");
  await button(page, "A tilted photo").click();
  await expect(headline(page)).toHaveText("Here is the way");
  await expect(page.locator("#detail")).toContainText("dark walls; ends from the two openings");
  await shot(page, "solved");

  const route = read(readFileSync(example("tilted.jpg"))).solve();
  expect((await downloaded(page, "Download picture")).equals(Buffer.from(route.png()))).toBe(true);
  expect((await downloaded(page, "Download cells")).toString().trim().split(/[,\n]/).join()).toBe(route.cells.join());
  await button(page, "Copy text").click();
  await expect(page.locator("#told")).toHaveText("Copied");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(route.text("steps"));
  await expect(command(page)).toHaveText("mazeway solve tilted.jpg -o solved.png");
});

test("a maze can be pasted, dropped or typed", async ({ page }) => {
  await page.goto("/");
  await page.getByText("Type or paste it as text").click();
  await page.getByLabel("Maze as text").fill("######\n#S..E#\n######\n");
  await button(page, "Solve this text").click();
  await expect(headline(page)).toHaveText("Here is the way: 3 steps");

  await page.evaluate((text) => navigator.clipboard.writeText(text), readFileSync(example("stars.txt"), "utf8"));
  await page.keyboard.press("ControlOrMeta+v");
  await expect(headline(page)).toHaveText("Here is the way: 72 steps");
  await shot(page, "text");

  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(["#####\n#S#E#\n#####\n"], "shut.txt"));
    return data;
  });
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await expect(headline(page)).toHaveText("There is no way through");
  await shot(page, "no-way");
});

test("the way can be given a shape, which undo takes back", async ({ page }) => {
  await open(page, example("hall.txt"));
  await page.getByText("The shape of the way").click();
  await page.getByLabel("As few turns as can be").check();
  await expect(headline(page)).toHaveText("Here is the way: 2 turns");
  await page.getByLabel("Clearance, in cells").fill("2.5");
  await page.keyboard.press("Enter");
  await expect(command(page)).toContainText("--fewest-turns --clearance 2.5");
  await page.getByLabel("Moves").selectOption("any-angle");
  await expect(headline(page)).toHaveText("Here is the way: 2 straight lines");
  await expect(command(page)).toHaveText("mazeway solve hall.txt --any-angle -o solved.png");
  await expect(page.getByLabel("Cost of a turn")).toBeDisabled();
  await shot(page, "shape");
  await button(page, "Undo").click();
  await expect(page.getByLabel("As few turns as can be")).toBeChecked();
});

test("floors, portals and keys are offered or set, and stops are tapped", async ({ page }) => {
  await open(page, example("floors.txt"));
  await button(page, "If they are the floors of one maze").click();
  await page.getByText("Floors, portals and keys").click();
  await page.getByLabel("Stair symbols").fill("H");
  await page.keyboard.press("Enter");
  await expect(headline(page)).toHaveText("Here is the way: 20 steps");
  await page.getByText("Stops", { exact: true }).click();
  await page.locator("#view").focus();
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(command(page)).toContainText("--floors --stairs H --visit 0,3,1");
  await expect(headline(page)).toHaveText("Here is the way: 24 steps");
  await shot(page, "floors");
  for (const [file, offer, steps] of [
    ["portals.txt", "If it has portals", 16],
    ["vault.txt", "If it has keys and doors", 37],
  ]) {
    await page.locator("#file").setInputFiles(example(file));
    await button(page, offer).click();
    await expect(headline(page)).toHaveText(`Here is the way: ${steps} steps`);
  }
  await shot(page, "keys");
});

test("rival readings are pictures to tap", async ({ page }) => {
  await open(page, example("worksheet.png"));
  await expect(headline(page)).toHaveText("Which do you mean?");
  await expect(page.locator('#choices canvas[data-state="drawn"]')).toHaveCount(2);
  await shot(page, "choices");
  await button(page, "If you mean the one on the right").click();
  await expect(headline(page)).toHaveText("Here is the way");
  await expect(command(page)).toContainText("--maze 2");
});

test("ends are tapped and dragged, snap to the floor, and can be undone", async ({ page }) => {
  await open(page, DOORS);
  await expect(headline(page)).toHaveText("Tap where the way starts");
  await shot(page, "ends");
  const at = await locator(page, DOORS);
  await tap(page, at(129, 8));
  await expect(headline(page)).toHaveText("Now tap the goal");
  await tap(page, at(105, 200));
  await expect(command(page)).toContainText(/--start 129,8 --goal 10\d,(19|20)\d /);
  await drag(page, [at(105, 200), at(190, 100)]);
  await expect(command(page)).toContainText(/--start 129,8 --goal 18[67],(99|10\d) /);
  await button(page, "Undo").click();
  await expect(command(page)).toContainText(/--goal 10\d,/);
});

test("walls are painted in and out, and the command gives the same", async ({ page }) => {
  await open(page, DOORS);
  await button(page, "If it runs from the opening at the top left to the opening at the bottom right").click();
  await expect(headline(page)).toHaveText("Here is the way");
  const before = (await downloaded(page, "Download cells")).length;

  await page.getByText("Erase wall").click();
  let at = await locator(page, DOORS);
  await drag(page, [at(33, 33), at(177, 33)]);
  await drag(page, [at(177, 33), at(177, 297)]);
  await expect(command(page)).toContainText(/--paint floor=.* --paint floor=/);
  const cells = await downloaded(page, "Download cells");
  expect(cells.length).toBeLessThan(before);
  const flags = (name) =>
    command(page)
      .textContent()
      .then((it) => [...it.matchAll(`--${name} (\\S+)`)].map((hit) => hit[1]));
  const same = read(readFileSync(DOORS), { paint: await flags("paint") }).solve(
    (await flags("start"))[0],
    await flags("goal"),
  );
  expect(cells.toString().trim().split(/[,\n]/).join()).toBe(same.cells.join());
  await page.getByLabel("Show what was taken for wall").check();
  await shot(page, "painted");

  await page.getByText("Add wall").click();
  at = await locator(page, DOORS);
  await drag(page, [at(117, 12), at(117, 318)]);
  await expect(headline(page)).not.toHaveText("Here is the way");
  await shot(page, "blocked");
  await button(page, "Undo").click();
  await expect(headline(page)).toHaveText("Here is the way");
});

test("a picture is cropped, and its tones swapped", async ({ page }) => {
  await open(page, example("worksheet.png"));
  await page.getByText("Crop", { exact: true }).click();
  const at = await locator(page, example("worksheet.png"));
  await drag(page, [at(8, 8), at(228, 240)]);
  await expect(headline(page)).toHaveText("Here is the way");
  await expect(command(page)).toContainText("--crop");
  await button(page, "Swap wall and floor").click();
  await expect(command(page)).toContainText("--walls light");
  await shot(page, "swapped");
});

test("zooming enlarges the picture around the fingers or the wheel", async ({ page, hasTouch }) => {
  await open(page, DOORS);
  await expect(headline(page)).toHaveText("Tap where the way starts");
  const at = await locator(page, DOORS);
  if (hasTouch) {
    await drag(page, [at(105, 140), at(105, 65)], [at(105, 190), at(105, 265)]);
  } else {
    await page.mouse.move(at(105, 165).x, at(105, 165).y);
    for (let turn = 0; turn < 3; turn++) await page.mouse.wheel(0, -100);
  }
  await shot(page, "zoomed");
  await tap(page, at(105, 45));
  await expect(command(page)).toContainText(/--start 10\d,1[23]\d /);
});

test("the keys alone place the ends", async ({ page }) => {
  await open(page, textFile("#######\n#S...E#\n#.###.#\n#.....#\n#######\n"));
  await expect(headline(page)).toHaveText("Here is the way: 4 steps");
  await page.locator("#view").focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowRight", "g"]) await page.keyboard.press(key);
  await expect(headline(page)).toHaveText("Here is the way: 3 steps");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(headline(page)).toHaveText("Here is the way: 4 steps");
});

test("a bad file gets a plain message, and its text stays text", async ({ page }) => {
  const cutShort = {
    name: "cut.jpg",
    mimeType: "image/jpeg",
    buffer: readFileSync(example("tilted.jpg")).subarray(0, 900),
  };
  await open(page, cutShort);
  await expect(headline(page)).toHaveText("This can't be read as a maze");
  await expect(page.locator("#detail")).toContainText("cut short");
  await shot(page, "bad");
  await page.locator("#file").setInputFiles(textFile("#####\n#S.E#\n#####\n", "<img src=x>'.txt"));
  await expect(command(page)).toHaveText(`mazeway solve '<img src=x>'\\''.txt' -o solved.png`);
  await page.locator("#file").setInputFiles(textFile("type octile\nheight 90000\nwidth 90000\nmap\n..\n"));
  await expect(page.locator("#detail")).toContainText("90000");
});

test("slow work shows progress and can be cancelled", async ({ page, context }) => {
  // A service worker would get round the stalled download.
  await page.addInitScript(() => (navigator.serviceWorker.register = () => new Promise(() => undefined)));
  await context.route(/formats_bg.*wasm/, () => undefined);
  await open(page, example("level.tmx"));
  await expect(page.locator("#busy")).toBeVisible();
  await shot(page, "busy");
  await button(page, "Cancel").click();
  await expect(headline(page)).toHaveText("Stopped");
  await page.locator("#file").setInputFiles(textFile(generate(300, 300, { seed: 1 }).text()));
  await expect(headline(page)).toContainText("Here is the way");
  await shot(page, "large");
});

test("large readers come when needed, and a map comes with its picture", async ({ page }) => {
  await open(page, example("level.tmx"));
  await expect(page.locator('#choices canvas[data-state="drawn"]')).toHaveCount(2);
  await shot(page, "layers");
  await button(page, 'If the walls are in "Hedges"').click();
  await expect(headline(page)).toHaveText("Here is the way: 10 steps");
  await page.locator("#file").setInputFiles([example("ros/office.png"), example("ros/office.yaml")]);
  await expect(headline(page)).toHaveText("Tap where the way starts");
});

test("the first load is small, and then the page works offline", async ({ page, context }) => {
  const asked = new Set();
  context.on("request", (request) => asked.add(new URL(request.url()).pathname.replace(/\/$/, "/index.html")));
  await page.goto("/");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  expect([...asked].filter((path) => path.includes(".wasm"))).toEqual([expect.stringContaining("page_bg")]);
  expect([...asked].reduce((sum, path) => sum + gzipSync(readFileSync(`dist${path}`)).length, 0)).toBeLessThan(1e6);

  await context.setOffline(true);
  await page.reload();
  await button(page, "A tilted photo").click();
  await expect(headline(page)).toHaveText("Here is the way");
});
