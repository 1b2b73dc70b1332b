/** The little that the page needs of the document. Text only ever goes in as text. */

export function byId<T extends HTMLElement>(id: string, kind: new () => T): T;
export function byId(id: string): HTMLElement;
export function byId(id: string, kind: new () => HTMLElement = HTMLElement): HTMLElement {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${kind.name} #${id}`);
}

export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Whatever goes wrong in the `action` is told to the user. */
export function onClick(target: string | HTMLElement, action: () => unknown): void {
  (typeof target === "string" ? byId(target) : target).addEventListener("click", () => {
    new Promise((resolve) => resolve(action())).catch(report);
  });
}

/** The value of the radio button that is checked in a group. */
export function checkedIn(id: string): string {
  return byId(id).querySelector<HTMLInputElement>(":checked")?.value ?? "";
}

const TOLD_FOR_MS = 3000;
let untell: ReturnType<typeof setTimeout> | undefined;

/** Shows a passing message. */
export function tell(message: string): void {
  const toast = Object.assign(byId("told"), { hidden: false, textContent: message });
  clearTimeout(untell);
  untell = setTimeout(() => (toast.hidden = true), TOLD_FOR_MS);
}

export function report(error: unknown): void {
  tell(sentence(error instanceof Error ? error.message : String(error)));
}

export function sentence(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1) + (/[.?]$/.test(words) ? "" : ".");
}

export function counted(count: number, thing: string): string {
  return `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;
}

/** Long enough for the slowest browser to begin saving. */
const DOWNLOAD_KEPT_MS = 60_000;

export function download(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_KEPT_MS);
}

/** Takes a promise, since Safari lets only the click itself begin a copy. */
export async function copy(content: string | Promise<Blob>, type = "text/plain"): Promise<void> {
  await navigator.clipboard.write([new ClipboardItem({ [type]: content })]);
  tell("Copied");
}

/** Runs `work` one at a time. Calls that come meanwhile make it run once more, so it always ends up to date. */
export function coalesced(work: () => Promise<void>): () => void {
  let [isRunning, isWanted] = [false, false];
  const run = async (): Promise<void> => {
    for (isRunning = true; isWanted;) {
      isWanted = false;
      await work().catch(report);
    }
    isRunning = false;
  };
  return () => {
    isWanted = true;
    if (!isRunning) void run();
  };
}
