import type * as reader from "../wasm/reader.js";
import { type Cell, type Position, positionOf, whole } from "./cell.js";
import { refusal } from "./errors.js";
import { Grid } from "./grid.js";
import { consume } from "./heap.js";
import type { Design, Query, ReadOptions } from "./options.js";
import { lightReader, type Reader, readerFor } from "./readers.js";
import { Tour } from "./tour.js";

/** A cell, a name such as `"top-left"` or `"centre"`, percentages such as `"50%,10%"`, or `"x=1.5m,y=-2m"`. */
export type Place = Position | string;

type Content = string | ArrayBuffer | ArrayBufferView;
type TextFormat = "map" | "steps" | "moves" | "summary" | "json";

/** Reads a maze from text or from the bytes of a file. `files` holds those that a ROS or Tiled map names. */
export function read(
  content: Content,
  { files = {}, ...options }: ReadOptions & { files?: Readonly<Record<string, Content>> } = {},
): Maze {
  const [bytes, settled] = [bytesOf(content), structuredClone(options)];
  const named = new Map(Object.entries(files).map(([name, file]) => [name, bytesOf(file)]));
  const module = readerFor(bytes);
  try {
    return new Maze(module, () => module.Maze.read(bytes, settled, (name) => named.get(name)));
  } catch (error) {
    // A decoder's panic can't be caught within WebAssembly.
    throw error instanceof WebAssembly.RuntimeError ? refusal("damaged", "the file is damaged, or too large") : error;
  }
}

/** Makes a maze of so many rooms. The same seed gives the same maze as in Rust and Python. */
export function generate(rows: number, cols: number, options: Design = {}): Maze {
  const design = { ...options, seed: options.seed ?? Math.floor(Math.random() * 2 ** 32) };
  const module = lightReader();
  return new Maze(module, () => module.Maze.generate(whole(rows, "rows"), whole(cols, "cols"), design));
}

/** A maze that knows its ends and its drawing. Between thin walls a cell is a room, and in a picture a pixel. */
export class Maze {
  readonly floors: number | null;
  /** Of each floor. */
  readonly rows: number;
  readonly cols: number;
  /** The start that the file shows, if it shows one. */
  readonly start: Position | null;
  readonly goals: readonly Position[];
  /** How the file was read, so that a person can catch a wrong guess. */
  readonly reading: string;
  /** The side of a cell of a ROS map, in metres. */
  readonly resolution: number | null;
  /** The bottom left corner of a ROS map, in metres and radians. */
  readonly origin: readonly [x: number, y: number, yaw: number] | null;
  readonly #gridSize: Cell;
  readonly #native: () => reader.Maze;

  /** @internal */
  constructor(module: Reader, make: () => reader.Maze) {
    this.#native = module.heap.keep(make(), () => make);
    const { rows, cols, floorRows, start, goals, reading, hasRooms, resolution, pose } = this.#native().facts();
    const named = (cell: Cell): Position => positionOf(cell, floorRows);
    [this.floors, this.rows, this.cols] = [floorRows ? rows / floorRows : null, floorRows ?? rows, cols];
    [this.start, this.goals, this.reading] = [start ? named(start) : null, goals.map(named), reading];
    [this.resolution, this.origin] = [resolution ?? null, pose ?? null];
    this.#gridSize = hasRooms ? [2 * rows + 1, 2 * cols + 1] : [rows, cols];
  }

  /** The way between the maze's own ends, or those given; `null` if there is none. */
  solve(query?: Query): MazeRoute | null;
  solve(start: Place | undefined, goal?: Place | readonly Place[], options?: Query): MazeRoute | null;
  solve(first?: Query | Place, goal?: Place | readonly Place[], options?: Query): MazeRoute | null {
    const isQuery = typeof first === "object" && !("length" in first);
    const query = structuredClone(isQuery ? first : { start: first, goal, ...options });
    const solved: Solved = (use) => consume(this.#native().solve(query), (solution) => use(solution, this.#native()));
    return solved((solution, maze) => {
      const answer = solution.route();
      return answer.length > 0 ? new MazeRoute(answer, solution.itinerary(), solution.report(maze), solved) : null;
    });
  }

  /** 1 for each wall, row after row. Thin walls get cells of their own, so room r,c is cell 2r+1,2c+1. */
  walls(): { cells: Uint8Array; rows: number; cols: number } {
    return { cells: this.#native().walls(), rows: this.#gridSize[0], cols: this.#gridSize[1] };
  }

  /** A copy of those cells with their costs and no rules, to edit, to prepare or to measure distances on. */
  grid(): Grid {
    return Grid.fromCosts(this.#native().costs(), ...this.#gridSize);
  }

  /** The puzzle in characters. */
  text(): string {
    return decoded(this.#native().write("txt"));
  }

  png(): Uint8Array {
    return this.#native().write("png");
  }

  svg(): string {
    return decoded(this.#native().write("svg"));
  }
}

type Solved = <R>(use: (solution: reader.Solution, maze: reader.Maze) => R) => R;

/** A route that can be drawn on its maze. */
export class MazeRoute extends Tour {
  /** One line: the outcome, and how the file was read. */
  readonly summary: string;
  /** What the reading left unexplained, and any end that was moved. */
  readonly remarks: readonly string[];
  /** On a ROS map, the `points` in metres. */
  readonly waypoints: readonly (readonly [x: number, y: number])[] | null;
  readonly #solved: Solved;

  /** @internal */
  constructor(
    answer: Float64Array,
    itinerary: reader.Itinerary | undefined,
    { summary, remarks, waypoints }: reader.Report,
    solved: Solved,
  ) {
    super(answer, itinerary);
    [this.summary, this.remarks, this.waypoints, this.#solved] = [summary, remarks, waypoints ?? null, solved];
  }

  /** As the command prints it in that format. */
  text(format: TextFormat = "map"): string {
    return decoded(this.#solved((solution, maze) => solution.write(maze, "txt", format)));
  }

  png(): Uint8Array {
    return this.#solved((solution, maze) => solution.write(maze, "png", "map"));
  }

  svg(): string {
    return decoded(this.#solved((solution, maze) => solution.write(maze, "svg", "map")));
  }
}

/** A copy, since the maze may have to be read again after the caller has changed the original. */
function bytesOf(content: Content): Uint8Array {
  if (typeof content === "string") return new TextEncoder().encode(content);
  if (content instanceof ArrayBuffer) return new Uint8Array(content).slice();
  if (!ArrayBuffer.isView(content)) throw new TypeError("give the maze as text or as bytes");
  return new Uint8Array(content.buffer, content.byteOffset, content.byteLength).slice();
}

function decoded(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}
