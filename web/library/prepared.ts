import { indexModule } from "#modules";
import * as index from "../wasm/index.js";
import { type Cell, colOf, rowOf } from "./cell.js";
import type { Grid } from "./grid.js";
import { Heap } from "./heap.js";
import type { Movement } from "./options.js";
import { type Route, routeOf } from "./route.js";

let heap: Heap | undefined;

/** A snapshot that takes a moment to make, and then answers sooner. Later edits don't reach it. */
export function prepare(grid: Grid, options?: Movement): Prepared {
  if (!heap) index.initSync({ module: indexModule() });
  heap ??= new Heap(index.allocated);
  const [packed, settled] = [grid.packed(), { ...options }];
  const make = (): index.Prepared => new index.Prepared(...packed, settled);
  return new Prepared(heap.keep(make(), () => make));
}

/** A grid that is indexed for many queries. */
export class Prepared {
  readonly #native: () => index.Prepared;

  /** @internal */
  constructor(native: () => index.Prepared) {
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
