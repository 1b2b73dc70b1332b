/** The form that gives a maze the rules of its game. Its fields are named as the options are. */

import type { ReadOptions } from "../../library/options.js";
import { byId } from "../dom.js";

const form = byId("rules", HTMLFormElement);
const fields = [...form.querySelectorAll<HTMLInputElement>("[name]")];

/** What is left at its default is undefined, so that the command doesn't show it. */
export function onRules(apply: (rules: ReadOptions) => void): void {
  const value = (field: HTMLInputElement): unknown =>
    (field.type === "checkbox" ? field.checked : field.value.trim()) || undefined;
  form.addEventListener("submit", (event) => event.preventDefault());
  // The other fields may not yet show an offer that was just taken.
  for (const field of fields) field.addEventListener("change", () => apply({ [field.name]: value(field) }));
}

export function showRules(reading: ReadOptions, isOffered: boolean): void {
  byId("ruling").hidden = !isOffered;
  for (const field of fields) {
    const value = reading[field.name as keyof ReadOptions];
    if (field.type === "checkbox") field.checked = value === true;
    else if (field !== document.activeElement) field.value = typeof value === "string" ? value : "";
  }
}
