const STATUSES = ["solved", "partial", "stopped"] as const;
/** The status, the moves and the cost come before the corners. */
const HEADER = 3;

/** A way through a grid. */
export class Route {
  /** `partial` only with the option `nearest`, and `stopped`, with no cells, only with `budget`. */
  readonly status: (typeof STATUSES)[number];
  /** The number of steps. */
  readonly moves: number;
  /** What the steps cost together. */
  readonly cost: number;
  readonly #answer: Float64Array;
  #cells: Int32Array | undefined;
  #corners: Int32Array | undefined;

  /** @internal */
  constructor(answer: Float64Array) {
    this.status = STATUSES[answer[0]];
    this.moves = answer[1];
    this.cost = answer[2];
    this.#answer = answer;
  }

  /** The row and the column of the start, of each turn and of the goal. */
  get corners(): Int32Array {
    return (this.#corners ??= new Int32Array(this.#answer.subarray(HEADER)));
  }

  /** The row and the column of each cell, from the start to the goal. */
  get cells(): Int32Array {
    return (this.#cells ??= this.status === "stopped" ? new Int32Array() : cellsAlong(this.corners, this.moves));
  }

  toJSON(): { status: string; moves: number; cost: number; cells: number[] } {
    return { status: this.status, moves: this.moves, cost: this.cost, cells: Array.from(this.cells) };
  }
}

export function routeOf(answer: Float64Array): Route | null {
  return answer.length > 0 ? new Route(answer) : null;
}

function cellsAlong(corners: Int32Array, moves: number): Int32Array {
  const cells = new Int32Array(2 * moves + 2);
  let row = (cells[0] = corners[0]);
  let col = (cells[1] = corners[1]);
  for (let corner = 2, at = 2; corner < corners.length; corner += 2) {
    const down = corners[corner] - row;
    const right = corners[corner + 1] - col;
    // Whether a run goes down or across is a coin toss, so the steps are worked out without a branch.
    const rowStep = (down >> 31) | (-down >>> 31);
    const colStep = (right >> 31) | (-right >>> 31);
    for (let steps = (down * rowStep) | (right * colStep); steps > 0; steps--) {
      cells[at++] = row += rowStep;
      cells[at++] = col += colStep;
    }
  }
  return cells;
}
