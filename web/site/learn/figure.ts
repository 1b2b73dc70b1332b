/** One search on the board: its canvas, which can be drawn on, and its counts. */

import type { Cell } from "../../library/cell.js";
import type { Frame } from "../../wasm/reader.js";
import { counted, element } from "../dom.js";
import { ARROW_KEYS, BLUE, clamp, drawEnd, drawLine, freshPen, ORANGE, type Point } from "../marks.js";
import { type Board, groundAt, GROUNDS, rowsOf } from "./board.js";

const COLOURS = { wall: "#1e293b", floor: "#fbfaf6", rule: "#1e293b18", mud: "#8a6534", dot: "#7b8799" };
const FILLS: Readonly<Record<string, string>> = { " ": COLOURS.floor, d: "#d5dae2", f: "#8fd0f5" };
const ON_STACK = "#f5b942";
/** In quarter turns from the right. */
const TURNS = "RDLU";

export class Figure {
  readonly root: HTMLElement;
  readonly #canvas: HTMLCanvasElement;
  readonly #counts = element("span");
  #shown: { board: Board; frame: Frame } | undefined;
  /** Where the keys point. */
  #cursor: Cell | undefined;

  constructor(title: string, paint: (cell: Cell) => void) {
    const ariaLabel = `${title}. Move with the arrow keys, and draw with Enter.`;
    const canvas = (this.#canvas = element("canvas", { tabIndex: 0, role: "application", ariaLabel }));
    this.root = element("figure", {}, canvas, element("figcaption", {}, element("strong", {}, title), this.#counts));

    let last: Point = [0, 0];
    canvas.addEventListener("pointerdown", ({ pointerId, offsetX, offsetY }) => {
      canvas.setPointerCapture(pointerId);
      this.#cursor = undefined;
      paint(this.#cellAt((last = [offsetX, offsetY])));
    });
    canvas.addEventListener("pointermove", ({ pointerId, offsetX, offsetY }) => {
      if (!canvas.hasPointerCapture(pointerId)) return;
      // A quick hand skips cells between two events.
      const [right, down] = [offsetX - last[0], offsetY - last[1]];
      const steps = Math.ceil((2 * Math.hypot(right, down)) / this.#side);
      for (let at = 1; at <= steps; at++) {
        paint(this.#cellAt([last[0] + (right * at) / steps, last[1] + (down * at) / steps]));
      }
      last = [offsetX, offsetY];
    });
    canvas.addEventListener("keydown", (event) => {
      const [arrow, from] = [ARROW_KEYS[event.key], this.#cursor ?? this.#shown?.board.start ?? ([0, 0] as const)];
      if (!arrow && event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      this.#cursor = arrow ? this.#cellAt(this.#middleOf([from[0] + arrow[0], from[1] + arrow[1]])) : from;
      if (!arrow) paint(from);
      this.#draw();
    });
    canvas.addEventListener("blur", () => {
      this.#cursor = undefined;
      this.#draw();
    });
    new ResizeObserver(() => this.#draw()).observe(this.root);
  }

  show(board: Board, frame: Frame): void {
    this.#shown = { board, frame };
    this.#canvas.style.aspectRatio = `${board.cols} / ${rowsOf(board)}`;
    this.#canvas.style.setProperty("--shape", String(board.cols / rowsOf(board)));
    const { visited, waiting, moves, cost, hasEnded } = frame;
    const found = moves === undefined ? "no way" : `${counted(moves, "move")}, cost ${cost ?? moves}`;
    this.#counts.textContent = `${visited} visited, ${hasEnded ? found : `${waiting} waiting`}`;
    this.#draw();
  }

  get #side(): number {
    return this.#canvas.clientWidth / (this.#shown?.board.cols ?? 1);
  }

  #middleOf([row, col]: Cell): Point {
    return [(col + 0.5) * this.#side, (row + 0.5) * this.#side];
  }

  #cellAt([x, y]: Point): Cell {
    const board = this.#shown?.board;
    const index = (length: number, count: number): number => clamp(Math.floor(length / this.#side), 0, count - 1);
    return board ? [index(y, rowsOf(board)), index(x, board.cols)] : [0, 0];
  }

  #draw(): void {
    if (!this.#shown || this.root.hidden) return;
    const [{ board, frame }, pen, side] = [this.#shown, freshPen(this.#canvas), this.#side];
    board.cells.forEach((_, at) => {
      const cell = [Math.floor(at / board.cols), at % board.cols] as const;
      pen.save();
      pen.translate(...this.#middleOf(cell));
      pen.scale(side, side);
      drawCell(
        pen,
        groundAt(board, cell),
        frame.marks[at],
        frame.route.length === 0 && cell.join() !== frame.active.join(),
      );
      pen.restore();
    });
    drawLine(
      pen,
      frame.route.map((cell) => this.#middleOf(cell)),
      side / 4,
    );
    for (const role of ["goal", "start"] as const) drawEnd(pen, role, this.#middleOf(board[role]), 0.4 * side);
    const outline = (cell: Cell, strokeStyle: string): void => {
      Object.assign(pen, { strokeStyle, lineWidth: 3 }).strokeRect(cell[1] * side, cell[0] * side, side, side);
    };
    if (frame.steps > 0 && !frame.hasEnded) outline(frame.active, ORANGE);
    if (this.#cursor) outline(this.#cursor, BLUE);
  }
}

/** In a square of side 1 around the origin. Each state has a shape as well as a colour. */
function drawCell(pen: CanvasRenderingContext2D, ground: string, mark: string, hasArrow: boolean): void {
  const stroke = (strokeStyle: string, lineWidth: number, path: string): void =>
    Object.assign(pen, { strokeStyle, lineWidth }).stroke(new Path2D(path));
  const ring = (radius: number): string => `M${radius} 0a${radius} ${radius} 0 1 0 0 .001`;
  pen.fillStyle = ground === GROUNDS.wall ? COLOURS.wall : (FILLS[mark] ?? ON_STACK);
  // A little over, so that no seam shows between walls.
  pen.fillRect(-0.5, -0.5, 1.08, 1.08);
  if (ground === GROUNDS.wall) return;
  stroke(COLOURS.rule, 0.03, "M-.5 .5V-.5H.5");
  if (ground === GROUNDS.mud) stroke(COLOURS.mud, 0.05, "M-.5 0L0-.5M-.5 .5L.5-.5M0 .5L.5 0");
  if (mark === "d") stroke(COLOURS.dot, 0.1, ring(0.05));
  if (mark === "f") stroke(BLUE, 0.07, ring(0.16));
  if (TURNS.includes(mark) && hasArrow) {
    pen.rotate((TURNS.indexOf(mark) * Math.PI) / 2);
    stroke(COLOURS.wall, 0.07, "M-.22 0H.2M.03-.17L.2 0L.03 .17");
  }
}
