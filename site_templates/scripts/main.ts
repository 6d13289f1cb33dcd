// Runs from the page's head, so that Python is on its way while the rest of the page is being read and laid out.

import { EMBEDDED_FROM, ONLINE_ADDRESS } from "./dom";
import { dropDoubleTaps } from "./page/double-taps";
import { enableInstantNavigation } from "./page/instant-navigation";
import { mount } from "./page/mount";
import { Python } from "./runtime/python";

const python = new Python();
const root = document.documentElement;
// For the note that a copy shows where no script runs.
root.dataset.scripts = "";
// Material would do this once the page is laid out, and so have it styled again.
root.classList.replace("no-js", "js");
if (location.protocol === "file:") document.querySelector("link[rel=manifest]")?.remove();

/** A reader who is saving data gets Python at the first input instead. */
function startPython(): void {
  if (!Reflect.get(navigator, "connection")?.saveData) python.start();
}
if (document.getElementById("lr-runtime")) startPython();

dropDoubleTaps();

// The page sends this from just below its widgets. DOMContentLoaded would wait for the theme's script.
// Instant navigation sends it again for each new page, and the last page's listeners and jobs are then aborted.
let mounted: AbortController | undefined;
document.addEventListener("longrun-parsed", () => {
  if (mounted && document.querySelector("[data-calculator]")) startPython();
  mounted?.abort();
  mounted = new AbortController();
  mount(document.body, mounted.signal, { python, remembers: root.dataset.storage !== "off" });
});

if (/^https?:/.test(window.origin) && ONLINE_ADDRESS === undefined && !EMBEDDED_FROM)
  enableInstantNavigation(() => mounted?.abort());
