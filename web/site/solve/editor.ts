/** The large canvas: what fingers, the mouse and the keys do to it. */

import type { Cell } from "../../library/cell.js";
import type { Picture } from "../engine/jobs.js";
import { ARROW_KEYS, BLUE, clamp, drawLine, ORANGE, type Point, type Role } from "../marks.js";
import { type Overlay, View } from "./view.js";

export type Tool = "ends" | "stop" | "wall" | "floor" | "crop";

export interface Actions {
  tool(): Tool;
  toggleStop(cell: Cell): void;
  /** `isSameDrag` if it only goes on from the last call. */
  moveEnd(role: Role, cell: Cell, isSameDrag: boolean): void;
  /** A line was painted, or a rectangle chosen. */
  span(from: Cell, to: Cell): void;
}

type Gesture =
  | { kind: "pan"; from: Point; hasMoved: boolean }
  | { kind: "end"; role: Role; cell?: Cell }
  | { kind: "span"; from: Cell; to: Cell };

const END_RADIUS = 11;
/** In CSS pixels: how near an end a finger takes hold of it, and how far a tap may slip. */
const GRIP = 24;
const SLIP = 6;
/** A hand that draws a line this close to upright or level means it to be so. */
const SLANT = 0.1;
export const ZOOM_STEP = 1.5;

export class Editor {
  #view: View | undefined;
  #overlay: Overlay = { ends: {} };
  #gesture: Gesture | undefined;
  /** Where the keys point. */
  #cursor: Cell | undefined;
  #isDue = false;
  readonly #pointers = new Map<number, Point>();

  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly actions: Actions,
  ) {
    const on = <K extends keyof HTMLElementEventMap>(
      type: K,
      handle: (view: View, event: HTMLElementEventMap[K]) => void,
    ): void => canvas.addEventListener(type, (event) => this.change((view) => handle(view, event)));
    on("pointerdown", (view, event) => this.#press(view, event));
    canvas.addEventListener("pointermove", (event) => {
      if (this.#pointers.has(event.pointerId)) this.change((view) => this.#drag(view, event));
    });
    on("pointerup", (view, event) => this.#release(view, event));
    on("pointercancel", () => this.#letGo());
    on("blur", () => (this.#cursor = undefined));
    on("keydown", (view, event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey && this.#key(view, event)) event.preventDefault();
    });
    on("wheel", (view, event) => {
      event.preventDefault();
      view.zoom(ZOOM_STEP ** clamp(-event.deltaY / 100, -1, 1), this.#pointOf(event));
    });
    new ResizeObserver(() => this.change((view) => view.fit())).observe(canvas);
  }

  /** A picture of the same size keeps the zoom. */
  show(picture: Picture | undefined, overlay: Overlay): void {
    const before = this.#view?.picture;
    if (before !== picture) before?.bitmap.close();
    const isSameSize = before?.width === picture?.width && before?.height === picture?.height;
    if (this.#view && picture && isSameSize) this.#view.picture = picture;
    else this.#view = picture && new View(this.canvas, picture);
    this.change(() => (this.#overlay = overlay));
  }

  /** Draws again afterwards, once a frame at most. */
  change(act: (view: View) => unknown): void {
    if (!this.#view) return;
    act(this.#view);
    if (!this.#isDue) requestAnimationFrame(() => this.#draw());
    this.#isDue = true;
  }

  #pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  #press(view: View, event: PointerEvent): void {
    const point = this.#pointOf(event);
    this.canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, point);
    this.#cursor = undefined;
    const [role, gap] = this.#nearestEnd(view, point);
    if (this.#pointers.size > 1 || event.button !== 0) this.#gesture = { kind: "pan", from: point, hasMoved: true };
    else if (!this.#isTapping) this.#beginSpan(view.cellAt(point));
    else
      this.#gesture =
        gap < GRIP && this.actions.tool() === "ends"
          ? { kind: "end", role }
          : { kind: "pan", from: point, hasMoved: false };
  }

  #drag(view: View, event: PointerEvent): void {
    const [gesture, point] = [this.#gesture, this.#pointOf(event)];
    const before = this.#pointers.get(event.pointerId) ?? point;
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    this.#pointers.set(event.pointerId, point);
    if (gesture?.kind === "span") {
      gesture.to = view.cellAt(point);
    } else if (gesture?.kind === "end") {
      const isSameDrag = gesture.cell !== undefined;
      gesture.cell = view.cellAt(point);
      this.actions.moveEnd(gesture.role, gesture.cell, isSameDrag);
    } else if (other) {
      // The picture stays under both fingers.
      const factor = distance(point, other) / Math.max(distance(before, other), 1);
      view.zoom(factor, other);
      const slip = (axis: 0 | 1): number => (point[axis] - other[axis] - factor * (before[axis] - other[axis])) / 2;
      view.pan([slip(0), slip(1)]);
    } else if (gesture && (gesture.hasMoved ||= distance(point, gesture.from) > SLIP)) {
      view.pan([point[0] - before[0], point[1] - before[1]]);
    }
  }

  #release(view: View, event: PointerEvent): void {
    const gesture = this.#gesture;
    if (!this.#pointers.delete(event.pointerId) || this.#pointers.size > 0) return;
    this.#letGo();
    if (gesture?.kind === "span") this.#endSpan(gesture.from, gesture.to);
    if (gesture?.kind === "pan" && !gesture.hasMoved) this.#tap(view, gesture.from);
  }

  #letGo(): void {
    this.#pointers.clear();
    this.#gesture = undefined;
  }

  /** Whether the tool takes a point, and not a line or a box. */
  get #isTapping(): boolean {
    return ["ends", "stop"].includes(this.actions.tool());
  }

  /** Places a stop or an end that is missing, or else moves the nearer end. */
  #tap(view: View, point: Point): void {
    const missing = (["start", "goal"] as const).find((role) => !this.#overlay.ends[role]);
    if (this.actions.tool() === "stop") this.actions.toggleStop(view.cellAt(point));
    else this.actions.moveEnd(missing ?? this.#nearestEnd(view, point)[0], view.cellAt(point), false);
  }

  #nearestEnd(view: View, point: Point): [Role, number] {
    const { start, goal } = this.#overlay.ends;
    const [toStart, toGoal] = [start, goal].map((end) => (end ? distance(view.pointOf(end), point) : Infinity));
    return toStart <= toGoal ? ["start", toStart] : ["goal", toGoal];
  }

  #beginSpan(from: Cell): void {
    this.#gesture = { kind: "span", from, to: from };
  }

  #endSpan(from: Cell, to: Cell): void {
    this.#gesture = undefined;
    this.actions.span(from, this.#meant(from, to));
  }

  #meant(from: Cell, to: Cell): Cell {
    const [height, width] = [Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])];
    if (this.actions.tool() === "crop") return to;
    return [height < SLANT * width ? from[0] : to[0], width < SLANT * height ? from[1] : to[1]];
  }

  /** Whether the key means anything here. */
  #key(view: View, { key, shiftKey }: KeyboardEvent): boolean {
    const [arrow, gesture] = [ARROW_KEYS[key], this.#gesture];
    const cursor = this.#cursor ?? this.#overlay.ends.start ?? view.cellAt(view.centre);
    if (arrow) this.#point(view, cursor, arrow, shiftKey ? 5 : 1);
    else if (key === "+" || key === "=") view.zoom(ZOOM_STEP, view.pointOf(cursor));
    else if (key === "-") view.zoom(1 / ZOOM_STEP, view.pointOf(cursor));
    else if (key === "0") view.fit();
    else if (key === "Escape") this.#letGo();
    else if (/^[sg]$/i.test(key)) this.actions.moveEnd(/s/i.test(key) ? "start" : "goal", cursor, false);
    else if (key !== "Enter" && key !== " ") return false;
    else if (gesture?.kind === "span") this.#endSpan(gesture.from, cursor);
    else if (this.#isTapping) this.#tap(view, view.pointOf(cursor));
    else this.#beginSpan((this.#cursor = cursor));
    return true;
  }

  /** Moves the cursor by a cell or by a visible step, and keeps it in view. */
  #point(view: View, from: Cell, [down, right]: Cell, times: number): void {
    const stride = times * Math.ceil(SLIP / view.pitch);
    this.#cursor = view.cellAt(view.pointOf([from[0] + down * stride, from[1] + right * stride]));
    if (this.#gesture?.kind === "span") this.#gesture.to = this.#cursor;
    const [x, y] = view.pointOf(this.#cursor);
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    view.pan([clamp(x, END_RADIUS, width - END_RADIUS) - x, clamp(y, END_RADIUS, height - END_RADIUS) - y]);
  }

  #draw(): void {
    this.#isDue = false;
    const [view, gesture] = [this.#view, this.#gesture];
    if (!view) return;
    // An end that is being dragged stays under the finger.
    const held = gesture?.kind === "end" && gesture.cell ? { [gesture.role]: gesture.cell } : {};
    const pen = view.draw({ ...this.#overlay, ends: { ...this.#overlay.ends, ...held } }, END_RADIUS);
    if (gesture?.kind === "span") {
      const [from, to] = [gesture.from, this.#meant(gesture.from, gesture.to)].map((cell) => view.pointOf(cell));
      const rectangle: Point[] = [from, [to[0], from[1]], to, [from[0], to[1]], from];
      if (this.actions.tool() === "crop") drawLine(pen, rectangle, 2, BLUE);
      else drawLine(pen, [from, to], 5, ORANGE);
    }
    if (this.#cursor) {
      const [x, y] = view.pointOf(this.#cursor);
      for (const [right, down] of [
        [GRIP, 0],
        [0, GRIP],
      ]) {
        drawLine(
          pen,
          [
            [x - right, y - down],
            [x + right, y + down],
          ],
          2,
          ORANGE,
        );
      }
    }
  }
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}
