import { fullEngine } from "#modules";
import type * as full from "../wasm/full.js";
import { type Position, whole } from "./cell.js";
import type { Grid } from "./grid.js";
import { consume } from "./heap.js";
import type { Movement, Query, Rules } from "./options.js";
import { fullHeap } from "./prepared.js";
import { Tour } from "./tour.js";

type Positions = Position | readonly Position[];

/** Arrays that go row after row, and floor after floor. */
export interface Flow {
  /** The cost of reaching each cell from the nearest start: `Infinity` where no route leads. */
  costs: Float64Array;
  /** Where in these arrays each cell's next step towards a start is; -1 at a start, or with no route. */
  nextCells: Int32Array;
  /** Which start that is, counted from 0 as they were given; -1 where no route leads. */
  nearestSources: Int32Array;
}

/** A copy of a grid with floors, hexagons, wrapping, links, arrows or keys, on which routes may have stops. */
export class Board {
  readonly #native: () => full.Board;

  constructor(grid: Grid, rules: Rules = {}) {
    const [{ Board: Native }, [bits, costs, ...rest], settled] = [fullEngine(), grid.packed(), structuredClone(rules)];
    this.#native = fullHeap().keep(new Native(bits, costs, ...rest, settled, false), (board) => {
      const [bits, costs] = [board.floorBits(), board.openCosts()];
      return () => new Native(bits, costs, ...rest, settled, true);
    });
  }

  /** A cheapest route; `null` if there is none. With stops it needs no goal. */
  solve(start: Position, goal?: Positions, options?: Omit<Query, "start" | "goal">): Tour | null {
    return consume(this.#native().solve({ start, goal, ...options }), (found) => {
      const answer = found.route();
      return answer.length > 0 ? new Tour(answer, found.itinerary()) : null;
    });
  }

  /** The cost of each cell from the nearest start, and the way from each to one. */
  field(start: Positions, options?: Movement & { blocked?: Positions; maxCost?: number }): Flow {
    return consume(this.#native().flow({ start, ...options }), (flow) => ({
      costs: flow.costs(),
      nextCells: flow.nextCells(),
      nearestSources: flow.nearestSources(),
    }));
  }

  /** What entering the cell costs: `Infinity` for a wall. */
  cost(cell: Position): number {
    return this.#native().cost(numbers(cell));
  }

  /** A cell that is opened again costs what it did before. */
  setWall(cell: Position, isWall = true): void {
    this.#native().setWall(numbers(cell), isWall);
  }

  setCost(cell: Position, cost: number): void {
    this.#native().setCost(numbers(cell), cost);
  }
}

function numbers(cell: Position): Uint32Array {
  return Uint32Array.from(cell, (number) => whole(number, "a floor, row or column"));
}
