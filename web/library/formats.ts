/** Importing this lets a bundle's `read` take WebP, SVG, PDF, TIFF, NumPy, Excel, Tiled and ROS files. */

import start from "../wasm/formats.js";
import text from "../wasm/formats_text.js";
import { added, unpacked } from "./inline.js";

added.formats = await WebAssembly.compile(unpacked(text));
// A browser's main thread won't start so large a module synchronously.
await start({ module_or_path: added.formats });
