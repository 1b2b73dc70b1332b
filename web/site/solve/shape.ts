/** The form that shapes the route. Its fields are named as the options are. */

import type { Query } from "../../library/options.js";
import { byId } from "../dom.js";
import type { Picture } from "../engine/jobs.js";

/** What has no meaning at any angle. */
const FOR_STEPS = ["fewestTurns", "turnCost", "facing", "clearance"];
/** What has none between thin walls. */
const FOR_CELLS = ["moves", "clearance", "radius"];

const form = byId("shape", HTMLFormElement);
const field = (name: string): HTMLInputElement => form.elements.namedItem(name) as HTMLInputElement;
let isInMetres = false;

export function onShape(reshape: (shape: Query) => void): void {
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", () => form.reportValidity() && reshape(shape()));
}

/** What is left at its default is undefined, so that the command doesn't show it. */
function shape(): Query {
  const number = (name: string): number | undefined => field(name).valueAsNumber || undefined;
  const length = (name: string): Query["radius"] => (isInMetres && number(name) ? `${number(name)}m` : number(name));
  const anyAngle = field("moves").value === "any-angle" || undefined;
  const shape: Query = {
    anyAngle,
    diagonal: field("moves").value === "strict" ? "strict" : undefined,
    radius: length("radius"),
    fewestTurns: field("fewestTurns").checked || undefined,
    turnCost: number("turnCost"),
    facing: (field("facing").value || undefined) as Query["facing"],
    clearance: length("clearance"),
  };
  return anyAngle ? { ...shape, ...Object.fromEntries(FOR_STEPS.map((name) => [name, undefined])) } : shape;
}

export function showShape(query: Query, picture: Picture | undefined): void {
  byId("shaping").hidden = !picture;
  isInMetres = picture?.resolution !== undefined;
  const unit = isInMetres ? "metres" : picture?.isPicture ? "pixels" : "cells";
  for (const label of form.querySelectorAll(".unit")) label.textContent = unit;
  field("moves").value = query.anyAngle ? "any-angle" : (query.diagonal ?? "");
  field("fewestTurns").checked = query.fewestTurns ?? false;
  for (const name of ["turnCost", "facing", "clearance", "radius"] as const) {
    // An answer may arrive while the next value is being typed.
    if (field(name) !== document.activeElement) field(name).value = String(query[name] ?? "").replace(/m$/, "");
  }
  for (const name of [...FOR_STEPS, ...FOR_CELLS]) {
    field(name).disabled = Boolean(
      (query.anyAngle && FOR_STEPS.includes(name)) || (picture?.hasRooms && FOR_CELLS.includes(name)),
    );
  }
}
