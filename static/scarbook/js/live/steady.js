// Keeps what is about to be tapped under the finger, whatever comes or goes around it.

import { on, one } from "../dom.js";

// In milliseconds: for how long after a tap another is expected.
const RUN = 3000;

let tapped = null;
let tappedAt = -Infinity;

on("pointerdown", ({ target }) => {
  tapped = target.closest("[data-repeatable] button");
  tappedAt = performance.now();
});

// For a change to the page, during a run of taps on one button.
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

// A dialog is centred, so a preview would move all that is in it. After typing, the next tap is on its button.
export function keepingDialogSteady(change) {
  const dialog = one("#dialog");
  const focused = document.activeElement;
  const next = focused.matches("[type=text], textarea") ? one(".primary", dialog) : focused;
  const top = dialog.contains(next) ? topOf(next) : null;
  change();
  if (top === null || !next.isConnected) return;
  centreDialog();
  const box = dialog.getBoundingClientRect();
  const shift = Math.max(-box.top, Math.min(top - topOf(next), innerHeight - box.bottom));
  dialog.style.transform = `translateY(${shift}px)`;
}

export function centreDialog() {
  one("#dialog").style.transform = "";
}

addEventListener("resize", centreDialog);

function topOf(element) {
  return element.getBoundingClientRect().top;
}

// Scrolling would move everything but it.
function isPinned(element) {
  if (element === document.body) return false;
  const { position, display } = getComputedStyle(element);
  return (position === "sticky" && display !== "contents") || isPinned(element.parentElement);
}
