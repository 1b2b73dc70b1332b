import type { Query, ReadOptions } from "./options.js";

export type ErrorKind =
  "ambiguous" | "unsupported" | "damaged" | "too-large" | "off-grid" | "bad-end" | "bad-option" | "out-of-memory";

/** One way to settle an error: `read(file, offer.reading).solve(offer.query)`. */
export interface Offer {
  /** What it takes to be so, in words that follow "if". */
  assumes: string;
  reading: ReadOptions;
  query: Query;
}

/** Why a file, a grid or a query was refused. */
export interface MazewayError extends Error {
  kind: ErrorKind;
  /** Up to four, the likeliest first. */
  offers: Offer[];
}

export function isMazewayError(error: unknown): error is MazewayError {
  return error instanceof Error && error.name === "MazewayError";
}

export function refusal(kind: ErrorKind, cause: string): MazewayError {
  return Object.assign(new Error(cause), { name: "MazewayError", kind, offers: [] });
}
