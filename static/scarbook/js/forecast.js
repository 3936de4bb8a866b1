// Fetches each part of a forecast apart from the page, and again for as long as its figures are sharpening.
// The admin uses it too, which has neither htmx nor the scripts that send actions.

import { all, fetchWithin, on, one, parse } from "./dom.js";
import { morph } from "./live/morph.js";

// In milliseconds. In a running fight the line waits for a lull, so that a run of hits has the server to itself.
const LULL = 400;
const FIRST_GAP = 250;
const LONGEST_GAP = 1000;
const AFTER_A_FAILURE = 2000;
const TIMEOUT = 8000;

// For each place on the page, what its figures are being fetched for.
const wanted = new WeakMap();

function follow() {
  for (const place of all("[data-forecast] > [data-keep]")) {
    const address = place.parentElement.dataset.forecast;
    if (address === wanted.get(place)?.address) continue;
    const asked = { address, place, fights: 0, gap: FIRST_GAP };
    wanted.set(place, asked);
    const shown = one("[data-fights]", place);
    const stale = shown ? [place, ...outposts(place)] : [];
    for (const each of stale) each.setAttribute("aria-busy", "true");
    setTimeout(ask, shown && place.id === "forecast-line" ? LULL : 0, asked);
  }
}

// Other places that the same answer fills, such as the rows of an adventure.
function outposts(place) {
  return all(`[data-filled-by="${place.id}"]`);
}

function isWanted(asked) {
  return asked.place.isConnected && wanted.get(asked.place) === asked;
}

async function ask(asked) {
  if (!isWanted(asked)) return;
  if (document.hidden || document.body.classList.contains("sending")) {
    setTimeout(ask, FIRST_GAP, asked);
    return;
  }
  const figures = await fetchFigures(asked.address);
  if (!isWanted(asked)) return;
  if (!figures) {
    setTimeout(ask, AFTER_A_FAILURE, asked);
    return;
  }
  show(figures, asked);
  if (figures.hasAttribute("data-finished")) return;
  setTimeout(ask, asked.gap, asked);
  asked.gap = Math.min(asked.gap * 1.3, LONGEST_GAP);
}

async function fetchFigures(address) {
  try {
    const headers = { "HX-Request": "true" };
    const response = await fetchWithin(TIMEOUT, address, { headers });
    return response.ok ? one("[data-fights]", parse(await response.text())) : null;
  } catch {
    return null;
  }
}

function show(figures, asked) {
  const { place } = asked;
  const shown = one("[data-fights]", place);
  const fights = Number(figures.dataset.fights);
  // Old figures stay, marked as such, until there are new ones. Another web worker's may not have come as far.
  if (shown && fights <= asked.fights && !figures.hasAttribute("data-finished")) return;
  asked.fights = fights;
  const pieces = all("[data-into]", figures);
  for (const piece of pieces) piece.remove();
  fill(place, figures);
  for (const outpost of outposts(place)) {
    fill(outpost, pieces.find((piece) => piece.dataset.into === outpost.id));
  }
}

function fill(place, fresh) {
  const shown = place.firstElementChild;
  if (!fresh) place.replaceChildren();
  else if (shown?.tagName === fresh.tagName) morph(shown, fresh.cloneNode(true));
  else place.replaceChildren(fresh.cloneNode(true));
  place.removeAttribute("aria-busy");
  window.htmx?.process(place);
}

on("settled", follow);
follow();
