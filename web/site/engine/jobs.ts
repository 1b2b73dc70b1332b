/** What the page asks of the engine. Each job is told all that it needs, so a new worker can take over at any time. */

import smallPhoto from "../../../examples/tilted.jpg?url";
import { type Cell, type Position, positionOf } from "../../library/cell.js";
import { consume } from "../../library/heap.js";
import type { Design, Query, ReadOptions } from "../../library/options.js";
import { Tour } from "../../library/tour.js";
import type { Facts, Frame, Maze, Report, Scene, Solution } from "../../wasm/page.js";
import { lightReader, mazeOf, progress, type Source } from "./shelf.js";

export interface Settings {
  reading: ReadOptions;
  query: Query;
}

export type Picture = Facts & Omit<Scene, "rgba"> & { bitmap: ImageBitmap };

export interface Answer extends Report {
  /** Missing if there is no way. */
  route?: { moves: number; turns: number; exact: boolean };
  line: Float64Array;
}

/** A grid to learn on. */
export interface Terrain {
  rows: number;
  cols: number;
  costs: Float64Array;
}

export type Export = "png" | "svg" | "txt" | "cells";

const MEDIA = { png: "image/png", svg: "image/svg+xml", txt: "text/plain", cells: "text/plain" };
/** More of a stack than anyone scrolls through. */
const MAX_ENTRIES = 200;
/** More steps than any search takes. */
const ALL_STEPS = 2 ** 31;

/** Reads a small photo, since a browser runs code slowly until it has seen it run. */
export async function start(): Promise<void> {
  const [{ Maze }, photo] = await Promise.all([lightReader(), fetch(smallPhoto)]);
  const bytes = new Uint8Array(await photo.arrayBuffer());
  consume(
    Maze.read(bytes, {}, () => undefined),
    (maze) => consume(maze.solve({}), (solution) => solution.line(maze)),
  );
}

export async function show(
  source: Source,
  reading: ReadOptions,
  asUnderstood: boolean,
  longest: number,
): Promise<Picture> {
  const maze = await mazeOf(source, reading);
  progress("Drawing");
  const { rgba, ...scene } = maze.scene(asUnderstood, longest);
  return { ...maze.facts(), ...scene, bitmap: await createImageBitmap(new ImageData(rgba, scene.width)) };
}

export async function solve(source: Source, { reading, query }: Settings): Promise<Answer> {
  const maze = await mazeOf(source, reading);
  progress("Finding the way");
  return consume(maze.solve(query), (solution) => {
    const found = tourOf(solution);
    const route = found && { moves: found.moves, turns: found.turns, exact: found.exact };
    return { ...solution.report(maze), route, line: solution.line(maze) };
  });
}

export async function snap(source: Source, reading: ReadOptions, [row, col]: Cell): Promise<Position> {
  const maze = await mazeOf(source, reading);
  return positionOf(maze.snap(row, col), maze.facts().floorRows);
}

export async function write(source: Source, { reading, query }: Settings, kind: Export): Promise<Blob> {
  const maze = await mazeOf(source, reading);
  progress("Saving");
  return consume(maze.solve(query), (solution) => written(maze, solution, kind));
}

export async function make(rows: number, cols: number, design: Design, kind: Export, isSolved: boolean): Promise<Blob> {
  const { Maze } = await lightReader();
  progress("Making the maze");
  return consume(Maze.generate(rows, cols, design), (maze) =>
    isSolved ? consume(maze.solve({}), (solution) => written(maze, solution, kind)) : blob(maze.write(kind), kind),
  );
}

/** The cells of a maze in characters, with the ends that it shows. */
export async function terrainOf(text: Blob): Promise<Terrain & Facts> {
  const [{ Maze }, bytes] = [await lightReader(), new Uint8Array(await text.arrayBuffer())];
  return consume(
    Maze.read(bytes, {}, () => undefined),
    (maze) => ({ ...maze.facts(), costs: maze.costs() }),
  );
}

/** Each search after so many steps, and the steps that the longest of them takes in all. */
export async function watch(
  { rows, cols, costs }: Terrain,
  searches: { algorithm: string; order: string; start: Cell; goal: Cell }[],
  steps: number,
): Promise<{ frames: Frame[]; total: number }> {
  const { Maze } = await lightReader();
  progress("Searching");
  return consume(Maze.fromCosts(costs, rows, cols), (maze) => ({
    frames: searches.map((search) => maze.frame(search, steps, MAX_ENTRIES)),
    total: Math.max(...searches.map((search) => maze.frame(search, ALL_STEPS, 0).steps)),
  }));
}

function tourOf(solution: Solution): Tour | undefined {
  const answer = solution.route();
  return answer.length > 0 ? new Tour(answer, solution.itinerary()) : undefined;
}

function written(maze: Maze, solution: Solution, kind: Export): Blob {
  if (kind !== "cells") return blob(solution.write(maze, kind, maze.facts().isPicture ? "steps" : "map"), kind);
  const [cells = new Int32Array(), width] = [tourOf(solution)?.cells, maze.facts().floorRows ? 3 : 2];
  const line = (_: unknown, at: number): string => `${cells.subarray(width * at, width * (at + 1)).join()}\n`;
  const lines = Array.from({ length: cells.length / width }, line);
  return blob(lines.join(""), kind);
}

function blob(content: Uint8Array | string, kind: Export): Blob {
  return new Blob([content as BlobPart], { type: MEDIA[kind] });
}
