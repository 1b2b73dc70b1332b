const STATUSES = ["solved", "partial", "stopped"] as const;
/** The status, the moves, the cost, the steps and the number of points at any angle come first. */
const HEADER = 5;

/** A way through a grid. */
export class Route {
  /** `partial` only with the option `nearest`, and `stopped`, with no cells, only with `budget`. */
  readonly status: (typeof STATUSES)[number];
  /** The number of steps or, at any angle, of segments. */
  readonly moves: number;
  /** What the steps and the turns cost together. */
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

  /** How often it changes direction. */
  get turns(): number {
    return Math.max(this.points.length / 2 - 2, 0);
  }

  /** The line to follow: the row and the column of the start, of each bend and of the goal. Cells' centres are whole. */
  get points(): Float64Array {
    return this.#answer.slice(HEADER, this.#firstCorner > HEADER ? this.#firstCorner : undefined);
  }

  /** The row and the column of the start, of each cell where the steps turn and of the goal. */
  get corners(): Int32Array {
    return (this.#corners ??= new Int32Array(this.#answer.subarray(this.#firstCorner)));
  }

  /** The row and the column of each cell, from the start to the goal. At any angle, those that the line crosses. */
  get cells(): Int32Array {
    return (this.#cells ??= this.status === "stopped" ? new Int32Array() : cellsAlong(this.corners, this.#answer[3]));
  }

  get #firstCorner(): number {
    return HEADER + 2 * this.#answer[4];
  }

  toJSON(): { status: string; moves: number; cost: number; cells: number[]; points?: number[] } {
    const points = this.#firstCorner > HEADER ? { points: Array.from(this.points) } : {};
    return { status: this.status, moves: this.moves, cost: this.cost, cells: Array.from(this.cells), ...points };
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
