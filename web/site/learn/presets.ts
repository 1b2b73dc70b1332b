/** The mazes that a lesson can begin with. */

import smileys from "../../../examples/smileys.txt?raw";
import stars from "../../../examples/stars.txt?raw";
import type { Cell } from "../../library/cell.js";
import { engine } from "../engine/client.js";
import { randomSeed } from "../make.js";
import { blank, type Board, fromTerrain, GROUNDS } from "./board.js";

const [ROWS, COLS] = [13, 19];

export const PRESETS: Readonly<Record<string, () => Board | Promise<Board>>> = {
  stars: () => fromText(new Blob([stars])),
  smileys: () => fromText(new Blob([smileys]), [0, 2], [9, 7]),
  random: async () => {
    const design = { style: "block", seed: randomSeed(), braid: 0.2 } as const;
    return fromText(await engine.make((ROWS - 1) / 2, (COLS - 1) / 2, design, "txt", false));
  },
  marsh: () => {
    const isMud = (at: number): boolean =>
      Math.hypot(Math.floor(at / COLS) - ROWS / 2, (at % COLS) + 0.5 - COLS / 2) < 4;
    const board = blank(ROWS, COLS);
    return { ...board, cells: board.cells.map((ground, at) => (isMud(at) ? GROUNDS.mud : ground)) };
  },
  empty: () => blank(ROWS, COLS),
};

async function fromText(text: Blob, start?: Cell, goal?: Cell): Promise<Board> {
  const terrain = await engine.terrainOf(text);
  return fromTerrain(terrain, start ?? terrain.start ?? [0, 0], goal ?? terrain.goals[0]);
}
