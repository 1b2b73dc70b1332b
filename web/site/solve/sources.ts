/** The ways in which a maze comes to the page: chosen, photographed, dropped, pasted, typed, or as an example. */

import stars from "../../../examples/stars.txt?raw";
import threeDoors from "../../../examples/three-doors.png?url";
import tilted from "../../../examples/tilted.jpg?url";
import worksheet from "../../../examples/worksheet.png?url";
import { byId, element, onClick } from "../dom.js";
import { open } from "./solve.js";

const PICTURES = [
  { label: "A tilted photo", url: tilted, name: "tilted.jpg" },
  { label: "Three ways in", url: threeDoors, name: "three-doors.png" },
  { label: "Two on a page", url: worksheet, name: "worksheet.png" },
];

/** A map names the files that go with it, so it comes first. */
const MAP = /\.(ya?ml|tmx|tmj)$/i;

function openFiles(files: Iterable<File>): void {
  const all = [...files].sort((a, b) => Number(MAP.test(b.name)) - Number(MAP.test(a.name)));
  if (all.length > 0) open(all);
}

function openText(text: string, name = "maze.txt"): void {
  if (text.trim()) open([new File([text], name)]);
}

function receive(data: DataTransfer | null): void {
  if (data?.files.length) openFiles(data.files);
  else openText(data?.getData("text/plain") ?? "");
}

for (const button of document.querySelectorAll<HTMLElement>("[data-picks]")) {
  const input = byId(button.dataset.picks ?? "", HTMLInputElement);
  onClick(button, () => input.click());
  input.addEventListener("change", () => {
    openFiles(input.files ?? []);
    // So that the same file can be chosen again.
    input.value = "";
  });
}

addEventListener("paste", (event) => {
  const isTyping = event.target instanceof HTMLTextAreaElement && !event.clipboardData?.files.length;
  if (!byId("solve").hidden && !isTyping) receive(event.clipboardData);
});
addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("is-dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("is-dropping"));
addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("is-dropping");
  if (event.dataTransfer?.files.length) receive(event.dataTransfer);
});
onClick("solve-typed", () => openText(byId("typed", HTMLTextAreaElement).value));

function addExample(preview: HTMLElement, label: string, choose: () => unknown): void {
  const card = element("button", {}, preview, label);
  onClick(card, choose);
  byId("examples").append(card);
}

for (const { label, url, name } of PICTURES) {
  const choose = async (): Promise<void> => open([new File([await (await fetch(url)).blob()], name)]);
  addExample(element("img", { src: url, alt: "", draggable: false }), label, choose);
}
addExample(element("pre", { ariaHidden: "true" }, stars), "Plain text", () => openText(stars, "stars.txt"));
