import { gridEngine } from "#modules";
import type * as engine from "../wasm/engine.js";
import { type Cell, colOf, flat, rowOf, whole } from "./cell.js";
import { BUDGETS, Heap } from "./heap.js";
import type { Movement, Raster } from "./options.js";
import { type Route, routeOf } from "./route.js";

type Table<T> = readonly ArrayLike<T>[];

/** A grid in JavaScript's own memory. */
export type Packed = Parameters<typeof engine.Grid.restore>;

export interface Crowd {
  /** Walls for this call alone, such as other units. Those under a start are exempt. */
  blocked?: Cell | readonly Cell[];
}

export type Reach = Movement & Crowd & { maxCost?: number };

/** Arrays that go row after row. */
export interface Field {
  /** The cost of reaching each cell from the nearest start: `Infinity` where no route leads. */
  costs: Float64Array;
  /** Two for each cell: its next step there, in rows down and columns right. Zeros at a start, or with no route. */
  steps: Int8Array;
  /** Which start that is, counted from 0 as they were given; -1 where no route leads. */
  nearestSources: Int32Array;
}

let running: { Native: typeof engine.Grid; heap: Heap } | undefined;

/** Starts the engine when it is first needed, so that importing costs nothing. */
function started(): NonNullable<typeof running> {
  if (running) return running;
  const { Grid: Native, allocated, reserve } = gridEngine();
  reserve(BUDGETS.copied);
  return (running = { Native, heap: new Heap(allocated, BUDGETS.copied) });
}

/** A rectangle of walls and floor, where floor may have a cost. */
export class Grid {
  readonly rows: number;
  readonly cols: number;
  readonly #native: () => engine.Grid;

  private constructor(rows: number, cols: number, make: () => engine.Grid) {
    this.rows = whole(rows, "rows");
    this.cols = whole(cols, "cols");
    this.#native = started().heap.keep(make(), (grid) => {
      const packed = pack(grid, rows, cols);
      return () => started().Native.restore(...packed);
    });
  }

  /** @internal */
  packed(): Packed {
    return pack(this.#native(), this.rows, this.cols);
  }

  /** Any value but zero or false is a wall. The cells come row after row, or as an array for each row. */
  static fromWalls(cells: ArrayLike<number | boolean>, rows: number, cols: number): Grid;
  static fromWalls(rows: Table<number | boolean>): Grid;
  static fromWalls(...given: Given<number | boolean>): Grid {
    const [cells, rows, cols] = rowAfterRow(given);
    const walls = cells instanceof Uint8Array ? cells : Uint8Array.from(cells, (cell) => (cell ? 1 : 0));
    return new Grid(rows, cols, () => started().Native.fromWalls(walls, rows, cols));
  }

  /** The cost of entering each cell: above zero, and `Infinity` for a wall. */
  static fromCosts(cells: ArrayLike<number>, rows: number, cols: number, options?: Raster): Grid;
  static fromCosts(rows: Table<number>, options?: Raster): Grid;
  static fromCosts(...given: [ArrayLike<number>, number, number, Raster?] | [Table<number>, Raster?]): Grid {
    const isFlat = given.length > 2;
    const [cells, rows, cols] = rowAfterRow(given.slice(0, isFlat ? 3 : 1) as Given<number>);
    const costs = cells instanceof Float64Array ? cells : new Float64Array(cells);
    return new Grid(rows, cols, () => started().Native.fromCosts(costs, rows, cols, given[isFlat ? 3 : 1]));
  }

  /** A cheapest route to the goal, or to the cheapest to reach of several; `null` if there is none. */
  solve(start: Cell, goal: Cell | readonly Cell[], options?: Movement & Crowd): Route | null {
    const [blocked, movement] = apart(options);
    return routeOf(this.#native().solve(rowOf(start), colOf(start), flat(goal), blocked, movement));
  }

  /** The cost of reaching each cell from the nearest start, row after row: `Infinity` where no route leads. */
  distances(start: Cell | readonly Cell[], options?: Reach): Float64Array {
    return this.#field(start, options).intoCosts();
  }

  /** The same, with the way from each cell to its nearest start. */
  field(start: Cell | readonly Cell[], options?: Reach): Field {
    const field = this.#field(start, options);
    let ways;
    try {
      ways = { steps: field.steps(), nearestSources: field.nearestSources() };
    } finally {
      if (!ways) field.free();
    }
    return { ...ways, costs: field.intoCosts() };
  }

  #field(start: Cell | readonly Cell[], { maxCost, blocked, ...movement }: Reach = {}): engine.Field {
    return this.#native().field(flat(start), flat(blocked ?? []), maxCost, movement);
  }

  /** Whether the cell is a wall or lies off the grid. */
  isWall(cell: Cell): boolean {
    return this.cost(cell) === Infinity;
  }

  /** What entering the cell costs: `Infinity` for a wall, or off the grid. */
  cost(cell: Cell): number {
    return cell[0] < 0 || cell[1] < 0 ? Infinity : this.#native().cost(rowOf(cell), colOf(cell));
  }

  /** Whether one straight segment joins the centres of two cells, as one of an any-angle route does. */
  sees(a: Cell, b: Cell): boolean {
    return this.#native().sees(rowOf(a), colOf(a), rowOf(b), colOf(b));
  }

  /** A cell that is opened again costs what it did before. */
  setWall(cell: Cell, isWall = true): void {
    this.#native().setWall(rowOf(cell), colOf(cell), isWall);
  }

  setCost(cell: Cell, cost: number): void {
    this.#native().setCost(rowOf(cell), colOf(cell), cost);
  }
}

function pack(grid: engine.Grid, rows: number, cols: number): Packed {
  return [grid.floorBits(), grid.openCosts(), grid.hasMeanPrice(), rows, cols];
}

/** The blockers cross to WebAssembly as one array, and not cell by cell as other options do. */
function apart(options?: Movement & Crowd): [blocked?: Uint32Array, movement?: Movement] {
  if (!options || !Object.hasOwn(options, "blocked")) return [undefined, options];
  const { blocked, ...movement } = options;
  return [flat(blocked ?? []), movement];
}

type Given<T> = [cells: ArrayLike<T>, rows: number, cols: number] | [rows: Table<T>];

function rowAfterRow<T>(given: Given<T>): [cells: ArrayLike<T>, rows: number, cols: number] {
  if (given.length === 3) return given;
  const table = given[0];
  if (!Array.isArray(table) || table.some((row) => typeof row !== "object")) {
    throw new TypeError("give an array for each row, or else the cells with their rows and cols");
  }
  const rows: Table<T> = table;
  const cols = rows.at(0)?.length ?? 0;
  const ragged = rows.findIndex((row) => row.length !== cols);
  if (ragged >= 0) throw new RangeError(`row ${ragged} has ${rows[ragged].length} cells, but row 0 has ${cols}`);
  const cells = new Array<T>(rows.length * cols);
  rows.forEach((row, at) => {
    for (let col = 0; col < cols; col++) cells[at * cols + col] = row[col];
  });
  return [cells, rows.length, cols];
}
