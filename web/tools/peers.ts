/** What the benchmark runs beside Mazeway. */

import { createRequire } from "node:module";
import ndarray, { type NdArray } from "ndarray";
import type { Cell } from "../library/cell.js";

export interface Plan {
  walls: Uint8Array;
  rows: number;
  cols: number;
}

/** Gives the moves of a shortest four-way route, having built that route. */
export type Solver = (start: Cell, goal: Cell) => number;

/** A breadth-first search on typed arrays, with a border of wall so that it needs no test for the edge. */
export function breadthFirst({ walls, rows, cols }: Plan): Solver {
  const stride = cols + 2;
  const bordered = new Uint8Array((rows + 2) * stride).fill(1);
  for (let row = 0; row < rows; row++)
    bordered.set(walls.subarray(row * cols, (row + 1) * cols), (row + 1) * stride + 1);
  const [marks, queue] = [new Uint8Array(bordered.length), new Int32Array(bordered.length)];
  const steps = new Int32Array([0, 0, -stride, 1, stride, -1]);
  return (start, goal) => {
    const [from, to] = [start, goal].map(([row, col]) => (row + 1) * stride + col + 1);
    marks.set(bordered);
    [queue[0], marks[from]] = [from, 1];
    for (let head = 0, tail = 1; head < tail && marks[to] === 0; head++) {
      const at = queue[head];
      if (marks[at - stride] === 0) marks[(queue[tail++] = at - stride)] = 2;
      if (marks[at + 1] === 0) marks[(queue[tail++] = at + 1)] = 3;
      if (marks[at + stride] === 0) marks[(queue[tail++] = at + stride)] = 4;
      if (marks[at - 1] === 0) marks[(queue[tail++] = at - 1)] = 5;
    }
    if (marks[to] === 0) return Infinity;
    let moves = 0;
    for (let at = to; at !== from; at -= steps[marks[at]]) queue[moves++] = at;
    return queue.slice(0, moves).length;
  };
}

interface Planner {
  search(row: number, col: number, goalRow: number, goalCol: number, corners: number[]): number;
}

const planner = createRequire(import.meta.url)("l1-path-finder") as (walls: NdArray) => Planner;

export function l1PathFinder({ walls, rows, cols }: Plan): Solver {
  const map = planner(ndarray(walls, [rows, cols]));
  return (start, goal) => map.search(start[0], start[1], goal[0], goal[1], []);
}
