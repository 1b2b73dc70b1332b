import { fullEngine } from "#modules";
import type * as full from "../wasm/full.js";
import { type Cell, colOf, rowOf } from "./cell.js";
import type { Grid } from "./grid.js";
import { Heap } from "./heap.js";
import type { Movement } from "./options.js";
import { type Route, routeOf } from "./route.js";

let heap: Heap | undefined;

/** What lives in the module with all of the engine. */
export function fullHeap(): Heap {
  return (heap ??= new Heap(fullEngine().allocated));
}

/** A snapshot that takes a moment to make, and then answers sooner. Later edits don't reach it. */
export function prepare(grid: Grid, options?: Movement): Prepared {
  const engine = fullEngine();
  const [packed, settled] = [grid.packed(), { ...options }];
  const make = (): full.Prepared => new engine.Prepared(...packed, settled);
  return new Prepared(fullHeap().keep(make(), () => make));
}

/** A grid that is indexed for many queries. */
export class Prepared {
  readonly #native: () => full.Prepared;

  /** @internal */
  constructor(native: () => full.Prepared) {
    this.#native = native;
  }

  /** A cheapest route; `null` if there is none. */
  solve(start: Cell, goal: Cell): Route | null {
    return routeOf(this.#native().solve(rowOf(start), colOf(start), rowOf(goal), colOf(goal)));
  }

  /** The cost of that route, without building it. */
  cost(start: Cell, goal: Cell): number | null {
    return this.#native().cost(rowOf(start), colOf(start), rowOf(goal), colOf(goal)) ?? null;
  }
}
