/** Calls the jobs of the worker as if they were here, and shows their progress with a way to cancel. */

import type { Offer } from "../../library/errors.js";
import { byId, onClick } from "../dom.js";
import type { Jobs, Reply } from "./worker.js";

/** A job that is over sooner than this needs no sign of progress. */
const UNNOTICED_MS = 250;

/** Why a job gave no result. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly kind: string,
    readonly offers: Offer[] = [],
  ) {
    super(message);
  }
}

let worker: Worker | undefined;
let showBusy: ReturnType<typeof setTimeout> | undefined;
/** The worker answers in order. */
const waiting: { resolve(result: unknown): void; reject(refusal: Refusal): void }[] = [];

function started(): Worker {
  const fresh = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  fresh.onerror = () => stop(new Refusal("the solver could not start; check your connection and try again", "crashed"));
  fresh.onmessage = ({ data }: MessageEvent<Reply>) => {
    if ("stage" in data) byId("stage-name").textContent = `${data.stage}…`;
    else if ("result" in data) waiting.shift()?.resolve(data.result);
    // After a crash its memory can't be trusted.
    else if (data.kind === "crashed") stop(new Refusal(data.message, data.kind));
    else waiting.shift()?.reject(new Refusal(data.message, data.kind, data.offers));
    if (waiting.length === 0) idle();
  };
  return fresh;
}

function idle(): void {
  clearTimeout(showBusy);
  showBusy = undefined;
  byId("busy").hidden = true;
}

/** Ends the worker, which is the only way to stop it in the midst of a job. The next job starts another. */
function stop(why: Refusal): void {
  worker?.terminate();
  worker = undefined;
  for (const job of waiting.splice(0)) job.reject(why);
  idle();
}

/** Drops the jobs that are under way, if there are any. */
export function cancel(): void {
  if (waiting.length > 0) stop(new Refusal("cancelled", "cancelled"));
}

function call(job: string, given: unknown[]): Promise<unknown> {
  (worker ??= started()).postMessage({ job, given });
  if (job !== "start") showBusy ??= setTimeout(() => (byId("busy").hidden = false), UNNOTICED_MS);
  return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
}

export const engine = new Proxy({} as Jobs, {
  get:
    (_, job: string) =>
    (...given: unknown[]) =>
      call(job, given),
});

onClick("cancel", cancel);
