/**
 * `npm run bench [-- FOLDER [MAP...]]` times the built package beside its peers, on mazes and on Moving AI maps.
 * Each time is the best of several runs, so caches are warm, and every answer is checked against the peer's.
 */

import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type * as Mazeway from "../library/index.js";
import { breadthFirst, l1PathFinder, type Plan, type Solver } from "./peers.ts";

type Query = readonly [start: Mazeway.Cell, goal: Mazeway.Cell];

const built = new URL("../package/library/index.js", import.meta.url);
const { generate, Grid, prepare, read } = (await import(built.href)) as typeof Mazeway;

const QUERIES_A_MAP = 500;

/** The least milliseconds of setting up and of the queries, each run with a new solver. */
function time(
  setUp: () => Solver,
  queries: Query[],
  runs: number,
): { setUp: number; queries: number; moves: number[] } {
  const best = { setUp: Infinity, queries: Infinity, moves: [0] };
  for (let run = 0; run < runs; run++) {
    const began = performance.now();
    const solve = setUp();
    const ready = performance.now();
    best.moves = queries.map(([start, goal]) => solve(start, goal));
    best.queries = Math.min(best.queries, performance.now() - ready);
    best.setUp = Math.min(best.setUp, ready - began);
  }
  return best;
}

function ratios(peer: ReturnType<typeof time>, ours: ReturnType<typeof time>): { whole: number; queries: number } {
  if (peer.moves.join() !== ours.moves.join()) throw new Error("the answers differ");
  return { whole: (peer.setUp + peer.queries) / (ours.setUp + ours.queries), queries: peer.queries / ours.queries };
}

function print(table: Map<string, Record<string, number>>): void {
  const rows = [...table.values()];
  const mean = (name: string): number =>
    Math.exp(rows.reduce((sum, row) => sum + Math.log(row[name]), 0) / rows.length);
  table.set("geometric mean", Object.fromEntries(Object.keys(rows[0]).map((name) => [name, mean(name)])));
  const rounded = (row: Record<string, number>): object =>
    Object.fromEntries(Object.entries(row).map(([name, value]) => [name, Number(value.toPrecision(2))]));
  console.table(Object.fromEntries([...table].map(([name, row]) => [name, rounded(row)])));
}

function mazes(): void {
  const table = new Map<string, Record<string, number>>();
  const designs: Record<string, Mazeway.Design> = {
    backtracker: {},
    kruskal: { algorithm: "kruskal" },
    braided: { braid: 0.5 },
  };
  for (const [name, design] of Object.entries(designs)) {
    for (const seed of [1, 2, 3]) {
      const { cells: walls, rows, cols } = generate(500, 500, { ...design, seed }).walls();
      const queries: Query[] = [
        [
          [1, 1],
          [rows - 2, cols - 2],
        ],
      ];
      const ours = (): Solver => {
        const grid = Grid.fromWalls(walls, rows, cols);
        return (start, goal) => (grid.solve(start, goal)?.cells.length ?? Infinity) / 2 - 1;
      };
      const [peer, own] = [time(() => breadthFirst({ walls, rows, cols }), queries, 30), time(ours, queries, 30)];
      table.set(`${name} ${seed}`, { ms: own.setUp + own.queries, "x breadth-first": ratios(peer, own).whole });
    }
  }
  print(table);
}

function scenario(path: string): { plan: Plan; queries: Query[] } {
  const { cells: walls, rows, cols } = read(readFileSync(path)).walls();
  const lines = readFileSync(`${path}.scen`, "utf8").trim().split("\n").slice(1);
  const stride = Math.ceil(lines.length / QUERIES_A_MAP);
  const queries = lines
    .filter((_, at) => at % stride === 0)
    .map((line): Query => {
      const [x, y, goalX, goalY] = line.split(/\s+/).slice(4).map(Number);
      return [
        [y, x],
        [goalY, goalX],
      ];
    });
  return { plan: { walls, rows, cols }, queries };
}

function maps(folder: string, only: string[]): void {
  const table = new Map<string, Record<string, number>>();
  const isWanted = (name: string): boolean =>
    name.endsWith(".map") && (only.length === 0 || only.includes(name.slice(0, -4)));
  for (const name of readdirSync(folder).filter(isWanted)) {
    const { plan, queries } = scenario(join(folder, name));
    // The peer gives the corners of its route, so ours are fetched too.
    const ours = (isPrepared: boolean) => (): Solver => {
      const grid = Grid.fromWalls(plan.walls, plan.rows, plan.cols);
      const map = isPrepared ? prepare(grid) : grid;
      return (start, goal) => {
        const route = map.solve(start, goal);
        return route?.corners ? route.moves : Infinity;
      };
    };
    const peer = time(() => l1PathFinder(plan), queries, 3);
    const [plain, prepared] = [false, true].map((isPrepared) => ratios(peer, time(ours(isPrepared), queries, 5)));
    table.set(name, {
      "peer µs": (1000 * peer.queries) / queries.length,
      "x with set-up": plain.whole,
      "x queries": plain.queries,
      "prepared: x with set-up": prepared.whole,
      "prepared: x queries": prepared.queries,
    });
  }
  print(table);
}

const [folder, ...only] = process.argv.slice(2);
mazes();
if (folder) maps(resolve(process.env.INIT_CWD ?? "", folder), only);
