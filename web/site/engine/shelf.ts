/** The worker's store of modules and of mazes that were read, so that moving an end reads nothing again. */

import { XzReadableStream } from "xz-decompress";
import { isMazewayError } from "../../library/errors.js";
import type { ReadOptions } from "../../library/options.js";
import * as page from "../../wasm/page.js";
import pageUrl from "../../wasm/page_bg.wasm.xz?url";

/** A maze's file, and any others that came with it. */
export interface Source {
  id: string;
  file: File;
  companions: File[];
}

/** Such a file and its pixels would not fit in a phone's memory. */
const MAX_MEGABYTES = 250;
/** A reading, its painted copy and a rival. A photo takes some 50 MB each. */
const KEPT = 3;
/** The words with which the engine refuses what its build leaves out. */
const NOT_BUILT_IN = "a build without";

let light: typeof page | undefined;
const mazes = new Map<string, page.Maze>();

export function progress(stage: string): void {
  postMessage({ stage });
}

async function loaded<T>(what: string, load: () => Promise<T>): Promise<T> {
  progress("Getting ready");
  return load().catch(() => {
    throw new Error(`${what} could not be loaded; check your connection and try again`);
  });
}

async function started(module: typeof page, url: string): Promise<typeof page> {
  const packed = await (await fetch(url)).blob();
  await module.default({ module_or_path: await new Response(new XzReadableStream(packed.stream())).arrayBuffer() });
  return module;
}

export async function lightReader(): Promise<typeof page> {
  light ??= await loaded("the solver", () => started(page, pageUrl));
  return light;
}

/** Does `work`. The module of the first load has no shapes or rules, so if it refuses one, the next takes over. */
export async function withAllOptions<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (light !== page || !isMazewayError(error) || !error.message.includes(NOT_BUILT_IN)) throw error;
  }
  light = await loaded("this part of the solver", async () => {
    const [module, url] = await Promise.all([
      import("../../wasm/reader.js"),
      import("../../wasm/reader_bg.wasm.xz?url"),
    ]);
    return started(module, url.default);
  });
  for (const maze of mazes.values()) maze.free();
  mazes.clear();
  return work();
}

function fullReader(): Promise<typeof page> {
  return loaded("the reader for this kind of file", async () => {
    const [formats, url] = await Promise.all([
      import("../../wasm/formats.js"),
      import("../../wasm/formats_bg.wasm?url"),
    ]);
    await formats.default({ module_or_path: url.default });
    return formats;
  });
}

export function mazeOf(source: Source, { paint = [], ...reading }: ReadOptions): Promise<page.Maze> {
  const plain = (): Promise<page.Maze> => kept([source.id, reading], () => read(source, reading));
  if (paint.length === 0) return plain();
  return kept([source.id, reading, paint], async () => (await plain()).painted({ paint }));
}

async function kept(identity: unknown, make: () => Promise<page.Maze>): Promise<page.Maze> {
  const key = JSON.stringify(identity);
  const maze = mazes.get(key) ?? (await make());
  mazes.delete(key);
  mazes.set(key, maze);
  for (const [older, unused] of [...mazes].slice(0, -KEPT)) {
    mazes.delete(older);
    unused.free();
  }
  return maze;
}

async function read({ file, companions }: Source, options: ReadOptions): Promise<page.Maze> {
  const files = [file, ...companions];
  if (files.reduce((sum, each) => sum + each.size, 0) > MAX_MEGABYTES * 1e6) {
    throw new Error(`this page opens files of up to ${MAX_MEGABYTES} MB; the mazeway command opens larger ones`);
  }
  const contents = await Promise.all(files.map(async (each) => new Uint8Array(await each.arrayBuffer())));
  const usual = await lightReader();
  const { Maze } = usual.needsAllFormats(contents[0]) ? await fullReader() : usual;
  progress("Reading the maze");
  // A browser tells no folders.
  const open = (path: string): Uint8Array | undefined =>
    contents[files.findIndex(({ name }) => name === path.split(/[/\\]/).at(-1))];
  return Maze.read(contents[0], options, open);
}
