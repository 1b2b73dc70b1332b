/** The command that gives what the page shows. */

import type { Settings } from "../engine/jobs.js";

export function commandFor(name: string, { reading, query }: Settings): string {
  const flags = Object.entries({ ...reading, ...query }).flatMap(([option, value]) => {
    const flag = `--${option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
    if (value === true) return [flag];
    return values(value).map((text) => (text.startsWith("-") ? `${flag}=${quoted(text)}` : `${flag} ${quoted(text)}`));
  });
  const output = name === "solved.png" ? "solved-again.png" : "solved.png";
  return ["mazeway solve", quoted(name.startsWith("-") ? `./${name}` : name), ...flags, "-o", output].join(" ");
}

/** What follows the flag, for each time that it is given. */
function values(value: unknown): string[] {
  if (Array.isArray(value)) return typeof value[0] === "number" ? [value.join(",")] : value.flatMap(values);
  if (value && typeof value === "object") return Object.entries(value).map(([key, cost]) => `${key}=${String(cost)}`);
  return typeof value === "string" || typeof value === "number" ? [String(value)] : [];
}

function quoted(word: string): string {
  return /^[\w,.:/=%+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
