import { byId } from "./dom.js";
import { engine } from "./engine/client.js";
import { enterLearn, leaveLearn } from "./learn/learn.js";
import { enterMake } from "./make.js";
import "./solve/sources.js";

const SECTIONS = ["solve", "learn", "make"];

function follow(): void {
  const [name, settings = ""] = location.hash.slice(1).split("?");
  const shown = SECTIONS.includes(name) ? name : "solve";
  for (const section of SECTIONS) byId(section).hidden = section !== shown;
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    link.ariaCurrent = link.hash === `#${shown}` ? "page" : null;
  }
  if (shown === "learn") enterLearn(new URLSearchParams(settings));
  else leaveLearn();
  if (shown === "make") enterMake();
}

addEventListener("hashchange", follow);
follow();

// Only once the engine has come, so that the copy for use offline is taken from the browser's cache.
if (import.meta.env.PROD && "serviceWorker" in navigator) {
  engine
    .start()
    .then(() => navigator.serviceWorker.register("offline.js"))
    .catch(console.warn);
}
