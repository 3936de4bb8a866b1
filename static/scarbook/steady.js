// Keeps a button that is tapped several times running under the finger, whatever comes or goes above it.

import { on } from "./dom.js";

// In milliseconds: for how long after a tap another is expected.
const RUN = 3000;

let tapped = null;
let tappedAt = -Infinity;

on("pointerdown", ({ target }) => {
  tapped = target.closest("[data-repeatable] button");
  tappedAt = performance.now();
});

export function keepingSteady(change) {
  const inRun = tapped?.isConnected && performance.now() - tappedAt < RUN;
  const top = inRun && topOf(tapped);
  document.body.style.removeProperty("--slack");
  change();
  if (!inRun || !tapped.isConnected || isPinned(tapped)) return;
  scrollBy(0, topOf(tapped) - top);
  // A page that is at its top cannot scroll back, so a gap stands in for what has gone.
  document.body.style.setProperty("--slack", `${Math.max(top - topOf(tapped), 0)}px`);
}

function topOf(element) {
  return element.getBoundingClientRect().top;
}

// Scrolling would move everything but it.
function isPinned(element) {
  if (element === document.body) return false;
  const { position, display } = getComputedStyle(element);
  return (position === "sticky" && display !== "contents") || isPinned(element.parentElement);
}
