/** The WebAssembly modules for bundlers. As text they need no plugin, and one that isn't used is left out. */

import { inflateSync } from "fflate";
import * as small from "../wasm/engine.js";
import smallText from "../wasm/engine_text.js";
import * as full from "../wasm/full.js";
import fullText from "../wasm/full_text.js";
import reader from "../wasm/reader_text.js";
import { refusal } from "./errors.js";

export type Engine = Pick<typeof small, "Grid" | "allocated" | "reserve">;

/** Base 64 hides from a server's compression the bytes that repeat, so they were deflated first. */
export function unpacked(text: string): BufferSource {
  return inflateSync(Uint8Array.fromBase64(text));
}

let hasFullStarted = false;

export function fullEngine(): typeof full {
  if (!hasFullStarted) full.initSync({ module: unpacked(fullText) });
  hasFullStarted = true;
  return full;
}

/** Starts the module for grids. The small one lacks the options for a route's shape. */
export function gridEngine(): Engine {
  if (added.engine) return added.engine();
  small.initSync({ module: unpacked(smallText) });
  return small;
}

export const readerModule = (): BufferSource => unpacked(reader);

/** Set by importing `mazeway/formats` and `mazeway/shapes`. */
export const added: { formats?: WebAssembly.Module; engine?: () => Engine } = {};

export function formatsModule(): WebAssembly.Module {
  if (added.formats) return added.formats;
  const cause =
    'to read WebP, SVG, PDF, TIFF, NumPy, Excel, Tiled or ROS files in a bundle, first import "mazeway/formats"';
  throw refusal("unsupported", cause);
}
