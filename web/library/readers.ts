/** The two modules that read. They have the same bindings, and one also has the formats with large decoders. */

import { formatsModule, readerModule } from "#modules";
import * as formats from "../wasm/formats.js";
import * as reader from "../wasm/reader.js";
import { Heap } from "./heap.js";

export interface Reader {
  Maze: typeof reader.Maze;
  heap: Heap;
}

let light: Reader | undefined;
let full: Reader | undefined;

export function lightReader(): Reader {
  if (!light) reader.initSync({ module: readerModule() });
  return (light ??= { Maze: reader.Maze, heap: new Heap(reader.allocated) });
}

export function readerFor(bytes: Uint8Array): Reader {
  const usual = lightReader();
  if (!reader.needsAllFormats(bytes)) return usual;
  if (!full) formats.initSync({ module: formatsModule() });
  return (full ??= { Maze: formats.Maze, heap: new Heap(formats.allocated) });
}
