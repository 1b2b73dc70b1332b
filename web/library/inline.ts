/** The WebAssembly modules for bundlers. As text they need no plugin, and one that isn't used is left out. */

import { inflateSync } from "fflate";
import engine from "../wasm/engine_text.js";
import index from "../wasm/index_text.js";
import reader from "../wasm/reader_text.js";
import { refusal } from "./errors.js";

/** Base 64 hides from a server's compression the bytes that repeat, so they were deflated first. */
export function unpacked(text: string): BufferSource {
  return inflateSync(Uint8Array.fromBase64(text));
}

export const engineModule = (): BufferSource => unpacked(engine);
export const indexModule = (): BufferSource => unpacked(index);
export const readerModule = (): BufferSource => unpacked(reader);

/** Set by importing `mazeway/formats`. */
export const added: { formats?: WebAssembly.Module } = {};

export function formatsModule(): WebAssembly.Module {
  if (added.formats) return added.formats;
  const cause =
    'to read WebP, SVG, PDF, TIFF, NumPy, Excel, Tiled or ROS files in a bundle, first import "mazeway/formats"';
  throw refusal("unsupported", cause);
}
