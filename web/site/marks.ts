/** The route and its ends, as every canvas shows them. Shape and letter tell the ends apart as well as colour. */

export type Point = readonly [x: number, y: number];
export type Role = "start" | "goal";

export const BLUE = "#0b62a4";
export const ORANGE = "#c94f00";
const VIOLET = "#7c3aed";
/** A leap bulges by half this share of its length, so that it isn't taken for steps. */
const BULGE = 0.3;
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

/** A dashed arc, with a dot where it lands. */
export function drawLeap(pen: CanvasRenderingContext2D, [x, y]: Point, to: Point, width: number): void {
  const [right, down, thin] = [to[0] - x, to[1] - y, Math.max(width / 2.5, 1.5)];
  pen.beginPath();
  pen.moveTo(x, y);
  pen.quadraticCurveTo(x + right / 2 + BULGE * down, y + down / 2 - BULGE * right, ...to);
  pen.setLineDash([2 * thin, 3 * thin]);
  Object.assign(pen, { strokeStyle: VIOLET, lineWidth: thin }).stroke();
  pen.setLineDash([]);
  pen.beginPath();
  pen.arc(...to, 0.8 * width, 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: VIOLET }).fill();
}

export function drawEnd(pen: CanvasRenderingContext2D, role: Role, centre: Point, radius: number): void {
  if (role === "start") drawBadge(pen, "S", BLUE, centre, radius, radius);
  else drawBadge(pen, "G", ORANGE, centre, radius, radius / 3);
}

export function drawStop(pen: CanvasRenderingContext2D, number: number, centre: Point, radius: number): void {
  drawBadge(pen, String(number), VIOLET, centre, radius, radius);
}

function drawBadge(
  pen: CanvasRenderingContext2D,
  text: string,
  colour: string,
  [x, y]: Point,
  radius: number,
  rounding: number,
): void {
  pen.beginPath();
  pen.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, rounding);
  Object.assign(pen, { fillStyle: colour }).fill();
  Object.assign(pen, { strokeStyle: "white", lineWidth: radius / 6 }).stroke();
  if (radius < LETTERED_RADIUS) return;
  const font = `700 ${1.25 * radius}px system-ui, sans-serif`;
  Object.assign(pen, { fillStyle: "white", font, textAlign: "center", textBaseline: "middle" });
  pen.fillText(text, x, y + radius / 12, 1.6 * radius);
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
