/**
 * The workspace. All that the user has done is a file and its settings, which are the command's own options. So undo is
 * the settings before, and the command is the settings spelt out.
 */

import { type Cell, type Position, positionOf } from "../../library/cell.js";
import type { Query } from "../../library/options.js";
import { byId, checkedIn, coalesced, onClick } from "../dom.js";
import { cancel, engine, Refusal } from "../engine/client.js";
import type { Answer, Picture, Settings } from "../engine/jobs.js";
import type { Source } from "../engine/shelf.js";
import type { Role } from "../marks.js";
import { showChoices } from "./choices.js";
import { commandFor } from "./command.js";
import { Editor, type Tool, ZOOM_STEP } from "./editor.js";
import { offerExports } from "./exports.js";
import { onRules, showRules } from "./rules.js";
import { onShape, showShape } from "./shape.js";
import type { Overlay } from "./view.js";
import { describe, HINT_FOR_KEYS, HINT_FOR_ROOMS, HINTS } from "./wording.js";

/** In pixels. Phones refuse a larger canvas. */
const LONGEST_SIDE = 4096;
/** A smaller box is a slip of the finger. */
const SMALLEST_CROP = 4;

interface Work {
  source: Source;
  settings: Settings;
  earlier: Settings[];
  /** Where a finger has put an end that is yet to be snapped to the floor, and the query that is waiting for it. */
  pointed: Map<Role, { cell: Cell; query: Query }>;
  shown?: { picture: Picture; key: string };
  ends: Overlay["ends"];
}

let work: Work | undefined;
let opened = 0;
const understood = byId("understood", HTMLInputElement);
const tool = (): Tool => checkedIn("tools") as Tool;
const editor = new Editor(byId("view", HTMLCanvasElement), {
  tool,
  moveEnd,
  span,
  toggleStop: (cell) => work && void toggleStop(work, cell),
});

export function open([file, ...companions]: File[]): void {
  if (work) close();
  const source = { id: String(++opened), file, companions };
  work = { source, settings: { reading: {}, query: {} }, earlier: [], pointed: new Map(), ends: {} };
  understood.checked = false;
  pickTool("ends");
  location.hash = "solve";
  [byId("welcome").hidden, byId("workspace").hidden] = [true, false];
  present(work, undefined);
  byId("headline").focus();
  refresh();
}

function close(): void {
  work = undefined;
  cancel();
  editor.show(undefined, { ends: {} });
  byId("choices").replaceChildren();
  [byId("welcome").hidden, byId("workspace").hidden] = [false, true];
}

function change(settings: Settings): void {
  if (!work) return;
  work.earlier.push(work.settings);
  work.settings = settings;
  refresh();
}

function undo(): void {
  if (!work) return;
  work.settings = work.earlier.pop() ?? work.settings;
  work.pointed.clear();
  refresh();
}

function moveEnd(role: Role, cell: Cell, isSameDrag: boolean): void {
  if (!work) return;
  // The other end stays where it is shown.
  const named = (end?: Cell): Position | undefined => end && positionOf(end, work?.shown?.picture.floorRows);
  const ends = { start: named(work.ends.start), goal: named(work.ends.goal) };
  const query = isSameDrag ? work.settings.query : { ...work.settings.query, ...ends };
  work.pointed.set(role, { cell, query });
  if (isSameDrag) refresh();
  else change({ ...work.settings, query });
}

/** Tapping a stop again takes it away. */
async function toggleStop(current: Work, cell: Cell): Promise<void> {
  const stop = await engine.snap(current.source, current.settings.reading, cell);
  const before = (current.settings.query.visit ?? []) as readonly Position[];
  const others = before.filter((other) => other.join() !== stop.join());
  const visit = others.length < before.length ? others : [...before, stop];
  if (work === current) change({ ...current.settings, query: { ...current.settings.query, visit } });
}

function span(from: Cell, to: Cell): void {
  if (!work) return;
  const { paint = [], ...reading } = work.settings.reading;
  if (tool() !== "crop") {
    const stroke = `${tool()}=${from.join()}:${to.join()}`;
    change({ ...work.settings, reading: { ...reading, paint: [paint, stroke].flat() } });
  } else if (Math.min(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])) >= SMALLEST_CROP) {
    // Cells count from the corner of the crop, so the ends and the paint would no longer fit.
    const [top, left] = (reading.crop ?? "0,0").split(/[,:]/).map(Number);
    const corner = (pick: typeof Math.min): string => `${top + pick(from[0], to[0])},${left + pick(from[1], to[1])}`;
    pickTool("ends");
    change({ reading: { ...reading, maze: undefined, crop: `${corner(Math.min)}:${corner(Math.max)}` }, query: {} });
  }
}

const refresh = coalesced(async () => {
  const current = work;
  if (!current) return;
  const outcome = await workOut(current).catch((error: unknown) => {
    if (error instanceof Refusal) return error;
    throw error;
  });
  if (work === current) present(current, outcome);
});

async function workOut(current: Work): Promise<Answer> {
  const { source, settings } = current;
  const key = JSON.stringify([settings.reading, understood.checked]);
  if (current.shown?.key !== key) {
    current.shown = undefined;
    current.shown = { key, picture: await engine.show(source, settings.reading, understood.checked, LONGEST_SIDE) };
  }
  for (const [role, { cell, query }] of [...current.pointed]) {
    current.pointed.delete(role);
    query[role] = await engine.snap(source, settings.reading, cell);
  }
  return engine.solve(source, settings);
}

function present(current: Work, outcome: Answer | Refusal | undefined): void {
  const { source, settings, shown: { picture } = {} } = current;
  const answer = outcome instanceof Refusal ? undefined : outcome;
  const given = (role: Role): Cell | undefined => {
    const end = [settings.query[role]].flat(2);
    if (typeof end[0] !== "number") return undefined;
    const [col, row, floor = 0] = end.map(Number).reverse();
    return [floor * (picture?.floorRows ?? 0) + row, col];
  };
  const [start, goal] = [answer?.start ?? given("start") ?? picture?.start, answer?.goal ?? given("goal")];
  current.ends = { start, goal: goal ?? picture?.goals.at(0) };

  const [headline, detail] = outcome
    ? describe(outcome, picture, current.ends, settings.query)
    : ["Looking for the way…", ""];
  byId("headline").textContent = headline;
  byId("detail").textContent = detail || source.file.name;
  byId("stage").hidden = !picture;
  const refusal = outcome instanceof Refusal ? outcome : undefined;
  byId("stuck").hidden =
    !refusal || refusal.offers.length > 0 || (picture !== undefined && refusal.kind !== "cancelled");
  byId("saving").hidden = !answer?.route;
  byId("commanding").hidden = !answer;
  byId("command").textContent = commandFor(source.file.name, settings);
  byId("undo", HTMLButtonElement).disabled = current.earlier.length === 0;
  byId("go-back").hidden = !outcome || picture !== undefined || current.earlier.length === 0;
  for (const part of document.querySelectorAll<HTMLElement>(".for-pictures")) part.hidden = !picture?.isPicture;
  showHint();
  showShape(settings.query, picture);
  showRules(settings.reading, outcome !== undefined && !picture?.isPicture && !picture?.hasRooms);
  editor.show(picture, { line: answer?.line, stops: answer?.stops, ends: current.ends });
  showChoices(source, settings, refusal?.offers ?? [], change);
}

function pickTool(name: Tool): void {
  byId("tools").querySelector<HTMLInputElement>(`[value="${name}"]`)?.click();
}

function showHint(): void {
  const hint = tool() === "wall" && work?.shown?.picture.hasRooms ? HINT_FOR_ROOMS : HINTS[tool()];
  byId("hint").textContent = matchMedia("(pointer: coarse)").matches ? hint : `${hint} ${HINT_FOR_KEYS}`;
}

byId("tools").addEventListener("change", showHint);
onShape((shape) => work && change({ ...work.settings, query: { ...work.settings.query, ...shape } }));
onRules((rules) => {
  if (!work) return;
  const { reading, query } = work.settings;
  // With floors, cells have other names.
  const isRenamed = "floors" in rules;
  const kept = isRenamed ? { ...reading, maze: undefined, paint: undefined } : reading;
  change({ reading: { ...kept, ...rules }, query: isRenamed ? {} : query });
});
understood.addEventListener("change", refresh);
onClick("another", () => {
  close();
  document.querySelector<HTMLElement>("[data-picks]")?.focus();
});
onClick("pick-again", () => byId("file").click());
onClick("retry", refresh);
onClick("undo", undo);
onClick("go-back", undo);
onClick("zoom-in", () => editor.change((view) => view.zoom(ZOOM_STEP)));
onClick("zoom-out", () => editor.change((view) => view.zoom(1 / ZOOM_STEP)));
onClick("zoom-fit", () => editor.change((view) => view.fit()));
onClick("swap-tone", () => {
  if (!work) return;
  const walls = work.shown?.picture.reading.includes("light walls") ? "dark" : "light";
  understood.checked = true;
  change({ reading: { ...work.settings.reading, walls, outside: undefined }, query: {} });
});
addEventListener("keydown", (event) => {
  if ((event.ctrlKey || event.metaKey) && event.key === "z" && !byId("solve").hidden) undo();
});
offerExports(
  (kind) => (work ? engine.write(work.source, work.settings, kind) : Promise.reject(new Error("no maze is open"))),
  () => work?.source.file.name ?? "maze",
);
