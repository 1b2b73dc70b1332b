/** A maze on a canvas, at some zoom. */

import type { Cell } from "../../library/cell.js";
import type { Picture } from "../engine/jobs.js";
import { clamp, drawEnd, drawLeap, drawLine, drawStop, freshPen, type Point, type Role } from "../marks.js";

/** What lies over the picture. */
export interface Overlay {
  /** The `x` and `y` of each point, with a pair of NaN before the end of a leap. */
  line?: Float64Array;
  stops?: readonly Cell[];
  ends: Partial<Record<Role, Cell>>;
}

/** Room for an end on the picture's very edge. */
const MARGIN = 14;
/** In CSS pixels. A cell is never shown larger. */
const LARGEST_CELL = 80;

export class View {
  /** The CSS pixels to one of the picture's, and where its top left corner is. */
  #scale = 1;
  #corner: Point = [0, 0];

  constructor(
    readonly canvas: HTMLCanvasElement,
    public picture: Picture,
    readonly margin = MARGIN,
  ) {
    this.fit();
  }

  /** The CSS pixels from one cell to the next. */
  get pitch(): number {
    return this.#scale * this.picture.pitch;
  }

  get centre(): Point {
    return [this.canvas.clientWidth / 2, this.canvas.clientHeight / 2];
  }

  get #fittingScale(): number {
    const [{ clientWidth, clientHeight }, { width, height, pitch }] = [this.canvas, this.picture];
    const room = (side: number): number => Math.max(side - 2 * this.margin, 1);
    return Math.min(room(clientWidth) / width, room(clientHeight) / height, LARGEST_CELL / pitch);
  }

  fit(): void {
    const [[x, y], { width, height }] = [this.centre, this.picture];
    this.#scale = this.#fittingScale;
    this.#corner = [x - (this.#scale * width) / 2, y - (this.#scale * height) / 2];
  }

  zoom(factor: number, [x, y] = this.centre): void {
    const scale = clamp(this.#scale * factor, this.#fittingScale, LARGEST_CELL / this.picture.pitch);
    const growth = scale / this.#scale;
    this.#scale = scale;
    this.pan([(1 - growth) * (x - this.#corner[0]), (1 - growth) * (y - this.#corner[1])]);
  }

  /** The picture always covers the middle of the canvas, so that it can't be lost. */
  pan([right, down]: Point): void {
    const [[x, y], { width, height }] = [this.centre, this.picture];
    this.#corner = [
      clamp(this.#corner[0] + right, x - this.#scale * width, x),
      clamp(this.#corner[1] + down, y - this.#scale * height, y),
    ];
  }

  pointOf([row, col]: Cell): Point {
    const { origin, pitch, middles, cols } = this.picture;
    const at = 2 * (row * cols + col);
    const [x, y] = middles.length > 0 ? middles.subarray(at, at + 2) : [origin + col * pitch, origin + row * pitch];
    return [this.#corner[0] + this.#scale * x, this.#corner[1] + this.#scale * y];
  }

  /** The nearest cell of the maze. */
  cellAt([x, y]: Point): Cell {
    const { middles, rows, cols } = this.picture;
    if (middles.length > 0) {
      const at = nearest(middles, [(x - this.#corner[0]) / this.#scale, (y - this.#corner[1]) / this.#scale]);
      return [Math.floor(at / cols), at % cols];
    }
    const [left, top] = this.pointOf([0, 0]);
    const index = (length: number, count: number): number => clamp(Math.round(length / this.pitch), 0, count - 1);
    return [index(y - top, rows), index(x - left, cols)];
  }

  /** Gives the pen, to draw more. */
  draw({ line, stops = [], ends }: Overlay, endRadius: number): CanvasRenderingContext2D {
    const [pen, { bitmap, width, height, corridor }] = [freshPen(this.canvas), this.picture];
    // Enlarged pixels stay square, since each is a cell.
    Object.assign(pen, { imageSmoothingEnabled: this.#scale < 2, imageSmoothingQuality: "high" });
    pen.drawImage(bitmap, ...this.#corner, this.#scale * width, this.#scale * height);
    if (line) this.#drawRoute(pen, line, clamp(0.3 * corridor * this.pitch, 2, endRadius * 0.7));
    stops.forEach((stop, at) => drawStop(pen, at + 1, this.pointOf(stop), 0.8 * endRadius));
    for (const role of ["goal", "start"] as const) {
      if (ends[role]) drawEnd(pen, role, this.pointOf(ends[role]), endRadius);
    }
    return pen;
  }

  #drawRoute(pen: CanvasRenderingContext2D, line: Float64Array, width: number): void {
    const point = (at: number): Point => this.pointOf([line[at + 1], line[at]]);
    for (let from = 0, at = 0; at <= line.length; at += 2) {
      if (at < line.length && !Number.isNaN(line[at])) continue;
      drawLine(pen, this.#along(line.subarray(from, at)), width);
      if (at < line.length) drawLeap(pen, point(at - 2), point(at + 2), width);
      from = at + 2;
    }
  }

  /** Without the points that are too near the last to be seen, of which a huge maze has millions. */
  *#along(line: Float64Array): Generator<Point> {
    const unseen = 0.5 / this.pitch;
    for (let at = 0, last = 0; at < line.length; at += 2) {
      const isEnd = at === 0 || at === line.length - 2;
      if (!isEnd && Math.abs(line[at] - line[last]) + Math.abs(line[at + 1] - line[last + 1]) < unseen) continue;
      last = at;
      yield this.pointOf([line[at + 1], line[at]]);
    }
  }
}

/** Which of the `points`, each an `x` and a `y`, is nearest. */
function nearest(points: Float32Array, [x, y]: Point): number {
  const apart = (at: number): number => (points[2 * at] - x) ** 2 + (points[2 * at + 1] - y) ** 2;
  let best = 0;
  for (let at = 1; at < points.length / 2; at++) if (apart(at) < apart(best)) best = at;
  return best;
}
