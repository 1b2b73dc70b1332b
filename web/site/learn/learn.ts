/** The lesson: searches on a small board, stepped, played and scrubbed. */

import type { Cell } from "../../library/cell.js";
import type { Frame } from "../../wasm/reader.js";
import { byId, checkedIn, coalesced, copy, element, onClick, report, tell } from "../dom.js";
import { engine } from "../engine/client.js";
import { type Board, type Brush, fromLink, painted, toLink, toTerrain } from "./board.js";
import { Figure } from "./figure.js";
import { PRESETS } from "./presets.js";

const SEARCHES = { backtrack: "Backtracking", "breadth-first": "Breadth-first search", "a-star": "A* search" };

const [preset, order, speed] = ["preset", "order", "speed"].map((id) => byId(id, HTMLSelectElement));
const [compare, scrub] = ["compare", "scrub"].map((id) => byId(id, HTMLInputElement));
const figures = Object.values(SEARCHES).map((title) => new Figure(title, paint));

let board: Board | undefined;
let [step, total] = [0, 0];
let playing: ReturnType<typeof setInterval> | undefined;

export function enterLearn(link: URLSearchParams): void {
  const linked = fromLink(link);
  if (linked) {
    order.value = link.get("order") ?? "";
    order.selectedIndex = Math.max(order.selectedIndex, 0);
    compare.checked = link.get("compare") === "yes";
    [board, preset.value] = [linked, ""];
    goTo(Number(/^\d{1,6}$/.exec(link.get("step") ?? "") ?? 0));
    return;
  }
  if (link.size > 0) tell("That link is damaged, so it was passed over.");
  if (!board) load("stars");
}

export function leaveLearn(): void {
  play(false);
}

function load(name: string): void {
  preset.value = name;
  Promise.resolve(PRESETS[name]()).then((made) => {
    if (preset.value !== name) return;
    board = made;
    restart();
  }, report);
}

function paint(cell: Cell): void {
  if (!board) return;
  [board, preset.value] = [painted(board, checkedIn("brushes") as Brush, cell), ""];
  restart();
}

function restart(): void {
  play(false);
  goTo(0);
}

function goTo(wanted: number): void {
  step = Math.max(wanted, 0);
  refresh();
}

function play(isOn: boolean): void {
  clearInterval(playing);
  playing = isOn ? setInterval(() => goTo(step + 1), 1000 / Number(speed.value)) : undefined;
  byId("play").textContent = isOn ? "Pause" : "Play";
  // Spoken at every step of a film, the captions would be a babble.
  byId("caption").ariaLive = isOn ? "off" : "polite";
}

const refresh = coalesced(async () => {
  if (!board) return;
  const shown = board;
  const algorithms = Object.keys(SEARCHES).slice(0, compare.checked ? undefined : 1);
  const searches = algorithms.map((algorithm) => ({
    algorithm,
    order: order.value,
    start: shown.start,
    goal: shown.goal,
  }));
  const watched = await engine.watch(toTerrain(shown), searches, step);
  total = watched.total;
  step = Math.min(step, total);
  if (step === total) play(false);
  figures.forEach((figure, at) => (figure.root.hidden = at >= searches.length));
  watched.frames.forEach((frame, at) => figures[at].show(shown, frame));
  Object.assign(scrub, { max: total, value: step });
  byId("step-count").textContent = `Step ${Math.max(...watched.frames.map((frame) => frame.steps))} of ${total}`;
  explain(watched.frames[0]);
});

function explain({ caption, entries, waiting }: Frame): void {
  byId("caption").textContent = caption;
  const entry = (...parts: string[]): HTMLElement => element("li", {}, ...parts.map((it) => element("span", {}, it)));
  const shown = entries.map(({ cell, move }) => entry(cell.join(), move ? `went ${move}` : ""));
  byId("stack").replaceChildren(...shown, ...(waiting > shown.length ? [entry(`${waiting - shown.length} more`)] : []));
}

function permutations(items: string[]): string[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((first) => permutations(items.filter((it) => it !== first)).map((rest) => [first, ...rest]));
}

for (const ways of permutations(["up", "right", "down", "left"])) {
  order.add(new Option(ways.join(", "), ways.map((way) => way[0]).join("")));
}
figures.forEach((figure) => (figure.root.hidden = true));
byId("boards").append(...figures.map((figure) => figure.root));

preset.addEventListener("change", () => load(preset.value));
order.addEventListener("change", restart);
compare.addEventListener("change", refresh);
speed.addEventListener("change", () => play(playing !== undefined));
scrub.addEventListener("input", () => {
  play(false);
  goTo(scrub.valueAsNumber);
});
onClick("play", () => {
  if (step >= total) goTo(0);
  play(playing === undefined);
});
for (const [id, by] of [
  ["back", -1],
  ["step", 1],
] as const) {
  onClick(id, () => {
    play(false);
    goTo(step + by);
  });
}
onClick("share", () => {
  if (!board) return;
  const settings = { ...toLink(board), order: order.value, compare: compare.checked ? "yes" : "no", step: `${step}` };
  history.replaceState(null, "", `#learn?${new URLSearchParams(settings).toString()}`);
  return copy(location.href);
});
