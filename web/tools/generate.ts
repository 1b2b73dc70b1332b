/** Writes what is made from the WebAssembly modules: the types of the options, and each module as text. */

import { readFileSync, writeFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import { initSync, optionTypes } from "../wasm/reader.js";

initSync({ module: readFileSync("wasm/reader_bg.wasm") });
writeFileSync("library/options.ts", `// Made from the options' declarations in Rust.\n\n${optionTypes()}`);

for (const name of ["engine", "full", "reader", "formats"]) {
  const path = `wasm/${name}_bg.wasm`;
  const packed = name === "engine" ? readFileSync(`${path}.deflate`) : deflateRawSync(readFileSync(path), { level: 9 });
  const text = packed.toString("base64");
  writeFileSync(`wasm/${name}_text.js`, `export default "${text}";\n`);
  writeFileSync(`wasm/${name}_text.d.ts`, "declare const text: string;\nexport default text;\n");
}
