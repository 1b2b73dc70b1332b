/** The route and its ends, as every canvas shows them. Shape and letter tell the ends apart as well as colour. */

export type Point = readonly [x: number, y: number];
export type Role = "start" | "goal";

export const BLUE = "#0b62a4";
export const ORANGE = "#c94f00";
/** The letter doesn't fit in a smaller badge. */
const LETTERED_RADIUS = 6;

export function drawLine(pen: CanvasRenderingContext2D, points: Iterable<Point>, width: number, colour = BLUE): void {
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
  pen.lineCap = pen.lineJoin = "round";
  // A pale casing keeps it clear on any picture.
  Object.assign(pen, { strokeStyle: "#fffc", lineWidth: width + Math.min(width, 3) }).stroke();
  Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
}

export function drawEnd(pen: CanvasRenderingContext2D, role: Role, [x, y]: Point, radius: number): void {
  pen.beginPath();
  pen.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, role === "start" ? radius : radius / 3);
  Object.assign(pen, { fillStyle: role === "start" ? BLUE : ORANGE }).fill();
  Object.assign(pen, { strokeStyle: "white", lineWidth: radius / 6 }).stroke();
  if (radius < LETTERED_RADIUS) return;
  const font = `700 ${1.25 * radius}px system-ui, sans-serif`;
  Object.assign(pen, { fillStyle: "white", font, textAlign: "center", textBaseline: "middle" });
  pen.fillText(role === "start" ? "S" : "G", x, y + radius / 12);
}

/** Matches the canvas's pixels to the screen's, clears it, and gives a pen that counts in CSS pixels. */
export function freshPen(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser can't draw");
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}

export const ARROW_KEYS: Readonly<Record<string, readonly [down: number, right: number] | undefined>> = {
  ArrowUp: [-1, 0],
  ArrowRight: [0, 1],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
};

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}
