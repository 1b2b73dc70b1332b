/** Rival readings, as pictures to tap. */

import type { Offer } from "../../library/errors.js";
import { byId, element, onClick } from "../dom.js";
import { engine, Refusal } from "../engine/client.js";
import type { Settings } from "../engine/jobs.js";
import type { Source } from "../engine/shelf.js";
import { View } from "./view.js";

/** In pixels: sharp on a phone's screen. */
const THUMBNAIL = 600;
/** A rival may take long to read, so none is begun while a finger is still moving. */
const SETTLING_MS = 250;
const END_RADIUS = 7;

/** Shows a card for each offer at once, and then their pictures one by one. */
export function showChoices(source: Source, base: Settings, offers: Offer[], choose: (choice: Settings) => void): void {
  const cards = offers.map(({ assumes, reading, query }, at) => {
    const settings = { reading: { ...base.reading, ...reading }, query: { ...base.query, ...query } };
    const canvas = element("canvas");
    const card = element("button", {}, canvas, assumes ? `If ${assumes}` : `Choice ${at + 1}`);
    onClick(card, () => choose(settings));
    return { card, canvas, settings };
  });
  byId("asking").hidden = offers.length === 0;
  byId("choices").replaceChildren(...cards.map(({ card }) => card));
  setTimeout(() => void illustrate(source, cards), SETTLING_MS);
}

async function illustrate(source: Source, cards: { canvas: HTMLCanvasElement; settings: Settings }[]): Promise<void> {
  for (const { canvas, settings } of cards) {
    if (!canvas.isConnected) return;
    try {
      const picture = await engine.show(source, settings.reading, "walls" in settings.reading, THUMBNAIL);
      const view = new View(canvas, picture, END_RADIUS);
      view.draw({ ends: {} }, END_RADIUS);
      const answer = await engine.solve(source, settings);
      view.draw({ line: answer.line, stops: answer.stops, ends: answer }, END_RADIUS);
    } catch (error) {
      // A choice that leads to another question is still a choice.
      canvas.parentElement?.append(element("small", { className: "quiet" }, "This leaves more to settle."));
      if (error instanceof Refusal && error.kind === "cancelled") return;
    } finally {
      canvas.dataset.state = "drawn";
    }
  }
}
