/** The WebAssembly modules for Node.js, each read when it is first needed. */

import { readFileSync } from "node:fs";

const load = (name: string): BufferSource => readFileSync(new URL(`../wasm/${name}_bg.wasm`, import.meta.url));

export const engineModule = (): BufferSource => load("engine");
export const indexModule = (): BufferSource => load("index");
export const readerModule = (): BufferSource => load("reader");
export const formatsModule = (): BufferSource => load("formats");
