/** Runs jobs off the main thread, one after another. */

import { isMazewayError, type Offer } from "../../library/errors.js";
import * as jobs from "./jobs.js";
import { withAllOptions } from "./shelf.js";

export type Jobs = typeof jobs;
export type Reply = { stage: string } | { result: unknown } | { message: string; kind: string; offers?: Offer[] };

let queue = Promise.resolve();

onmessage = ({ data: { job, given } }: MessageEvent<{ job: keyof Jobs; given: unknown[] }>) => {
  const run = jobs[job] as (...given: unknown[]) => Promise<unknown>;
  queue = queue
    .then(() => withAllOptions(() => run(...given)))
    .then((result) => postMessage({ result }, { transfer: bitmapsOf(result) }))
    .catch((error: unknown) => postMessage(failure(error)));
};

function bitmapsOf(result: unknown): ImageBitmap[] {
  return Object.values(result ?? {}).filter((part) => part instanceof ImageBitmap);
}

function failure(error: unknown): Reply {
  if (isMazewayError(error)) return { message: error.message, kind: error.kind, offers: error.offers };
  if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) {
    return { message: "it is damaged, or too large for this device's memory", kind: "crashed" };
  }
  return { message: error instanceof Error ? error.message : String(error), kind: "unsupported" };
}
