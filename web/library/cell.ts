/** Counted from 0 at the top left. */
export type Cell = readonly [row: number, col: number];

/** A cell, or where there are floors, a floor and a cell on it. */
export type Position = Cell | readonly [floor: number, row: number, col: number];

/** That of a cell whose rows count through all floors. */
export function positionOf([row, col]: Cell, floorRows: number | undefined): Position {
  return floorRows ? [Math.floor(row / floorRows), row % floorRows, col] : [row, col];
}

/** Refuses what WebAssembly would silently round or wrap. */
export function whole(value: unknown, what: string): number {
  if (typeof value === "number" && value >>> 0 === value) return value;
  throw new RangeError(`${what} must be a whole number from 0, not ${String(value)}`);
}

export function rowOf(cell: Cell): number {
  if ((cell as ArrayLike<number> | undefined)?.length !== 2) throw new TypeError("a cell is [row, col]");
  return whole(cell[0], "a row");
}

export function colOf(cell: Cell): number {
  return whole(cell[1], "a column");
}

/** The rows and columns of one cell or of many, in turn. */
export function flat(cells: Cell | readonly Cell[]): Uint32Array {
  const all = isOne(cells) ? [cells] : cells;
  const pairs = new Uint32Array(2 * all.length);
  all.forEach((cell, at) => {
    pairs[2 * at] = rowOf(cell);
    pairs[2 * at + 1] = colOf(cell);
  });
  return pairs;
}

function isOne(cells: Cell | readonly Cell[]): cells is Cell {
  return !Array.isArray(cells) || typeof cells[0] === "number";
}
