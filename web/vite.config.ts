import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { transformSync } from "esbuild";
import { defineConfig, type Plugin } from "vite";

/** Writes the service worker with the list of the files that it keeps from the start. */
function offline(): Plugin {
  return {
    name: "offline",
    enforce: "post",
    generateBundle(_, bundle) {
      // The names hold hashes of the content, except that of the page itself.
      const files = ["./", "icon.svg", ...Object.keys(bundle).filter((name) => !/formats|reader/.test(name))];
      const page = bundle["index.html"];
      const hash = createHash("sha256").update(Object.keys(bundle).join());
      const name = `mazeway-${hash
        .update("source" in page ? page.source : "")
        .digest("hex")
        .slice(0, 12)}`;
      const define = { BUILD: JSON.stringify({ files, name }) };
      const { code } = transformSync(readFileSync("site/offline.ts", "utf8"), { loader: "ts", define, minify: true });
      this.emitFile({ type: "asset", fileName: "offline.js", source: code });
    },
  };
}

export default defineConfig({
  root: "site",
  base: "./",
  plugins: [offline()],
  worker: { format: "es" },
  build: { outDir: "../dist", emptyOutDir: true, assetsInlineLimit: 0, modulePreload: false },
  preview: { host: "127.0.0.1" },
});
