import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { buildSync } from "esbuild";
import { build } from "vite";

const SEARCH = `import { Grid } from "mazeway"; console.log(Grid.fromWalls([[0, 1, 0], [0, 0, 0]]).solve([0, 0], [0, 2])?.moves);`;

const env = { ...process.env, FORCE_COLOR: "0" };

let project;
const run = (program, ...given) => execFileSync(program, given, { cwd: project, env, encoding: "utf8" });
const write = (name, content) => (writeFileSync(join(project, name), content), join(project, name));

test.beforeAll(() => {
  project = mkdtempSync(join(tmpdir(), "mazeway-"));
  write("package.json", '{ "type": "module" }');
  run("npm", "install", "--prefer-offline", "--no-audit", `./${run("npm", "pack", "--silent", resolve("package")).trim()}`);
  cpSync("../examples", join(project, "examples"), { recursive: true });
});
test.afterAll(() => rmSync(project, { recursive: true }));

test("the manual's examples print what they say, and have the right types", () => {
  const manual = ["../README.md", "../docs/javascript.md"].map((page) => readFileSync(page, "utf8")).join("");
  const blocks = [...manual.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
  expect(blocks.length).toBeGreaterThan(2);
  for (const [at, code] of blocks.entries()) {
    const expected = [...code.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(([, line]) => `${line}\n`);
    expect(run("node", write(`example${at}.js`, code))).toBe(expected.join(""));
    write(`example${at}.ts`, code);
  }
  write("wrong.ts", `${SEARCH}\n// @ts-expect-error\nGrid.fromWalls([[0]]).solve([0, 0], [0, 0], { diagonal: "sideways" });`);
  const typeRoots = [resolve("node_modules/@types")];
  const compilerOptions = { strict: true, noEmit: true, module: "nodenext", typeRoots, types: ["node"] };
  write("tsconfig.json", JSON.stringify({ compilerOptions, include: ["*.ts"] }));
  run(resolve("node_modules/.bin/tsc"));
});

test("a bundle that only searches is small, by esbuild and by Vite", async () => {
  const entry = write("search.js", SEARCH);
  buildSync({ entryPoints: [entry], bundle: true, minify: true, outfile: join(project, "esbuild/search.js") });
  const settings = { outDir: "vite", assetsDir: "", rollupOptions: { input: entry } };
  await build({ root: project, configFile: false, logLevel: "error", build: settings });
  for (const folder of ["esbuild", "vite"]) {
    const files = readdirSync(join(project, folder)).map((name) => join(project, folder, name));
    expect(files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0)).toBeLessThan(150_000);
    expect(run("node", files[0])).toBe("4\n");
  }
});

test("a bundle shapes routes once it imports that", () => {
  const shaping = `import { Grid } from "mazeway";
    try { console.log(Grid.fromWalls([[0, 1, 0], [0, 0, 0]]).solve([0, 0], [0, 2], { anyAngle: true }).moves); }
    catch (error) { console.log(error.message); }`;
  for (const [first, printed] of [["", /any_angle.*mazeway\/shapes/], ['import "mazeway/shapes";', /^3$/m]]) {
    const outfile = join(project, "shaped.js");
    buildSync({ entryPoints: [write("shape.js", first + shaping)], bundle: true, outfile });
    expect(run("node", outfile)).toMatch(printed);
  }
});

test("a bundle reads the large formats once it imports them", async ({ page }) => {
  const reading = `import { read } from "mazeway";
    try { document.title = read(${JSON.stringify(readFileSync("../examples/level.tmx", "utf8"))}, { layer: "Hedges" }).solve().moves; }
    catch (error) { document.title = error.message; }`;
  for (const [first, title] of [["", /mazeway\/formats/], ['import "mazeway/formats";', "10"]]) {
    const options = { entryPoints: [write("read.js", first + reading)], bundle: true, format: "esm", write: false };
    await page.addScriptTag({ content: buildSync(options).outputFiles[0].text, type: "module" });
    await expect(page).toHaveTitle(title);
  }
});
