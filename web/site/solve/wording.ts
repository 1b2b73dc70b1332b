/** What the page says of an outcome. */

import type { Query } from "../../library/options.js";
import { counted, sentence } from "../dom.js";
import { Refusal } from "../engine/client.js";
import type { Answer, Picture } from "../engine/jobs.js";
import type { Tool } from "./editor.js";
import type { Overlay } from "./view.js";

export const HINTS: Readonly<Record<Tool, string>> = {
  ends: "Drag S or G, or tap where the nearer one should go.",
  stop: "Tap each place to call at, in any order. Tap one again to drop it.",
  wall: "Drag a line to add a wall.",
  floor: "Drag a line through a wall to open it.",
  crop: "Drag a box around the maze.",
};

export const HINT_FOR_ROOMS = "Drag from one room to the next to shut the way between them.";
export const HINT_FOR_KEYS = "Or use the arrow keys, Enter, S and G.";

export function describe(
  outcome: Answer | Refusal,
  picture: Picture | undefined,
  { start, goal }: Overlay["ends"],
  query: Query,
): [headline: string, detail: string] {
  if (!(outcome instanceof Refusal)) return [verdict(outcome, picture, query), sentence(outcome.account)];
  if (outcome.kind === "cancelled") return ["Stopped", "Nothing more is being worked out."];
  const cause = sentence(outcome.message);
  const isAboutEnds = outcome.offers.every(({ reading }) => Object.keys(reading).length === 0);
  if (picture && isAboutEnds && !start) return ["Tap where the way starts", cause];
  if (picture && isAboutEnds && !goal) return ["Now tap the goal", "The way appears as soon as you do."];
  if (outcome.offers.length > 0) return ["Which do you mean?", cause];
  return [picture ? "No sure way was found" : "This can't be read as a maze", cause];
}

function verdict({ route, remarks }: Answer, picture: Picture | undefined, query: Query): string {
  if (!route) return "There is no way through";
  if (remarks.some((remark) => remark.startsWith("unsure"))) return "This may be the way";
  if (!route.exact) return `Here is a good way, not proven best: ${counted(route.moves, "step")}`;
  if (query.anyAngle) return `Here is the way: ${counted(route.moves, "straight line")}`;
  if (query.fewestTurns || query.turnCost) return `Here is the way: ${counted(route.turns, "turn")}`;
  // Steps of a pixel mean nothing to a person.
  return picture?.isPicture ? "Here is the way" : `Here is the way: ${counted(route.moves, "step")}`;
}
