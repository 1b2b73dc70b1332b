/** The WebAssembly modules for Node.js, each read when it is first needed. */

import { readFileSync } from "node:fs";
import * as full from "../wasm/full.js";

const load = (name: string): BufferSource => readFileSync(new URL(`../wasm/${name}_bg.wasm`, import.meta.url));

let hasStarted = false;

export function fullEngine(): typeof full {
  if (!hasStarted) full.initSync({ module: load("full") });
  hasStarted = true;
  return full;
}

export const gridEngine = fullEngine;
export const readerModule = (): BufferSource => load("reader");
export const formatsModule = (): BufferSource => load("formats");
