/** The buttons that download or copy the answer. */

import { byId, copy, download, element, onClick } from "../dom.js";
import type { Export } from "../engine/jobs.js";

const EXPORTS = [
  { label: "Picture", kind: "png", ending: "solved.png", type: "image/png" },
  { label: "Text", kind: "txt", ending: "solved.txt", type: "text/plain" },
  { label: "Cells", kind: "cells", ending: "cells.csv", type: "text/plain" },
] as const;

export function offerExports(write: (kind: Export) => Promise<Blob>, fileName: () => string): void {
  for (const { label, kind, ending, type } of EXPORTS) {
    const [saving, copying] = ["Download", "Copy"].map((verb) =>
      element("button", { ariaLabel: `${verb} ${label.toLowerCase()}` }, verb),
    );
    onClick(saving, async () => download(await write(kind), `${fileName().replace(/\.\w+$/, "")}-${ending}`));
    onClick(copying, () => copy(write(kind), type));
    byId("exports").append(element("span", {}, label), saving, copying);
  }
  onClick("copy-command", () => copy(byId("command").textContent));
}
