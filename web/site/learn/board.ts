/** The small maze that a lesson is given on, and the link that carries it. */

import type { Cell } from "../../library/cell.js";
import type { Terrain } from "../engine/jobs.js";

export type Brush = keyof typeof GROUNDS | "start" | "goal";

export interface Board {
  cols: number;
  /** A letter of `GROUNDS` for each cell, row after row. */
  cells: string[];
  start: Cell;
  goal: Cell;
}

/** Letters, since they need no escaping in a link. */
export const GROUNDS = { floor: "o", wall: "x", mud: "m" } as const;
const COSTS: Readonly<Record<string, number>> = { o: 1, x: Infinity, m: 5 };
/** More cells a side could not be told apart on a phone. */
const MAX_SIDE = 61;

export function rowsOf({ cells, cols }: Board): number {
  return cells.length / cols;
}

export function groundAt({ cells, cols }: Board, [row, col]: Cell): string {
  return cells[row * cols + col];
}

export function toTerrain(board: Board): Terrain {
  return { rows: rowsOf(board), cols: board.cols, costs: Float64Array.from(board.cells, (ground) => COSTS[ground]) };
}

export function fromTerrain({ cols, costs }: Terrain, start: Cell, goal: Cell): Board {
  return { cols, cells: Array.from(costs, (cost) => (cost === Infinity ? GROUNDS.wall : GROUNDS.floor)), start, goal };
}

export function blank(rows: number, cols: number): Board {
  const [cells, middle] = [new Array<string>(rows * cols).fill(GROUNDS.floor), Math.floor(rows / 2)];
  return { cols, cells, start: [middle, 1], goal: [middle, cols - 2] };
}

/** An end is never on a wall, nor on the other end. */
export function painted(board: Board, brush: Brush, cell: Cell): Board {
  const isEnd = [board.start, board.goal].some((end) => end.join() === cell.join());
  const withGround = (ground: string): string[] => board.cells.with(cell[0] * board.cols + cell[1], ground);
  if (brush !== "start" && brush !== "goal") {
    return brush === "wall" && isEnd ? board : { ...board, cells: withGround(GROUNDS[brush]) };
  }
  return isEnd || groundAt(board, cell) === GROUNDS.wall ? board : { ...board, [brush]: cell };
}

export function toLink(board: Board): Record<string, string> {
  const row = (_: unknown, at: number): string => board.cells.slice(at * board.cols, (at + 1) * board.cols).join("");
  const maze = Array.from({ length: rowsOf(board) }, row).join("-");
  return { maze, start: board.start.join("-"), goal: board.goal.join("-") };
}

/** Nothing, unless the link holds a whole board. */
export function fromLink(link: URLSearchParams): Board | undefined {
  const rows = (link.get("maze") ?? "").split("-");
  const cols = rows[0].length;
  const isSound = (row: string): boolean => row.length === cols && /^[oxm]+$/.test(row);
  if (Math.max(rows.length, cols) > MAX_SIDE || !rows.every(isSound)) return undefined;
  const [start, goal] = ["start", "goal"].map((role): Cell | undefined => {
    const [row, col] = /^(\d+)-(\d+)$/
      .exec(link.get(role) ?? "")
      ?.slice(1)
      .map(Number) ?? [Infinity, Infinity];
    return row < rows.length && col < cols && rows[row][col] !== GROUNDS.wall ? [row, col] : undefined;
  });
  return start && goal && { cols, cells: rows.join("").split(""), start, goal };
}
