/** New mazes, to download or to print. */

import type { Design } from "../library/options.js";
import { byId, coalesced, download, onClick, sentence } from "./dom.js";
import { engine } from "./engine/client.js";
import type { Export } from "./engine/jobs.js";

/** Short enough to note down. */
const SEEDS = 1_000_000;

const form = byId("recipe", HTMLFormElement);
const preview = byId("made", HTMLImageElement);

const field = (name: string): HTMLInputElement => form.elements.namedItem(name) as HTMLInputElement;

export function randomSeed(): number {
  return Math.floor(Math.random() * SEEDS);
}

export function enterMake(): void {
  if (preview.hidden) shuffle();
}

function shuffle(): void {
  field("seed").valueAsNumber = randomSeed();
  refresh();
}

function made(kind: Export): Promise<Blob> {
  const faulty = form.querySelector<HTMLInputElement>(":invalid");
  if (faulty) {
    const label = faulty.parentElement?.firstChild?.textContent?.trim() ?? faulty.name;
    return Promise.reject(new Error(`${label} must be a whole number from ${faulty.min} to ${faulty.max}`));
  }
  const [rows, cols, seed, braid] = ["rows", "cols", "seed", "braid"].map((name) => field(name).valueAsNumber);
  const design: Design = { algorithm: field("algorithm").value as Design["algorithm"], seed, braid, style: "lines" };
  return engine.make(rows, cols, design, kind, field("solved").checked);
}

const refresh = coalesced(async () => {
  const notice = byId("make-error");
  try {
    const drawing = await made("svg");
    URL.revokeObjectURL(preview.src);
    preview.src = URL.createObjectURL(drawing);
    notice.textContent = "";
  } catch (error) {
    notice.textContent = sentence(error instanceof Error ? error.message : String(error));
  }
  notice.hidden = notice.textContent === "";
  preview.hidden = !notice.hidden;
});

form.addEventListener("input", refresh);
onClick("shuffle", shuffle);
onClick("print", () => print());
for (const button of document.querySelectorAll<HTMLElement>("[data-saves]")) {
  const kind = button.dataset.saves as Export;
  const name = (): string => `maze-${field("rows").value}x${field("cols").value}-${field("seed").value}.${kind}`;
  onClick(button, async () => download(await made(kind), name()));
}
