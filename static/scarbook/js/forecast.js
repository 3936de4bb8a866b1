// Fetches a page's forecast apart from the page, and again for as long as its figures are sharpening.

import { isBusy } from "./actions/queue.js";
import { fetchWithin, on, one, parse } from "./dom.js";
import { morph } from "./live/morph.js";

// In milliseconds. In a running fight the line waits for a lull, so that a run of hits has the server to itself.
const LULL = 400;
const FIRST_GAP = 250;
const LONGEST_GAP = 1000;
const AFTER_A_FAILURE = 2000;
const TIMEOUT = 8000;

// What the figures are being fetched for, and the place where they go.
let wanted = {};
let timer;

function follow() {
  const address = one("[data-forecast]")?.dataset.forecast;
  const place = one("[data-forecast] > [data-keep]");
  if (address === wanted.address && place === wanted.place) return;
  clearTimeout(timer);
  wanted = { address, place, fights: 0, gap: FIRST_GAP };
  if (!place) return;
  const shown = one("#figures", place);
  if (shown) place.ariaBusy = "true";
  timer = setTimeout(ask, shown && place.id === "forecast-line" ? LULL : 0, wanted);
}

async function ask(asked) {
  if (document.hidden || isBusy()) {
    timer = setTimeout(ask, FIRST_GAP, asked);
    return;
  }
  const figures = await fetchFigures(asked.address);
  if (asked !== wanted) return;
  if (!figures) {
    timer = setTimeout(ask, AFTER_A_FAILURE, asked);
    return;
  }
  show(figures, asked);
  if (figures.hasAttribute("data-finished")) return;
  timer = setTimeout(ask, asked.gap, asked);
  asked.gap = Math.min(asked.gap * 1.3, LONGEST_GAP);
}

async function fetchFigures(address) {
  try {
    const headers = { "HX-Request": "true" };
    const response = await fetchWithin(TIMEOUT, address, { headers });
    return response.ok ? one("#figures", parse(await response.text())) : null;
  } catch {
    return null;
  }
}

function show(figures, asked) {
  const { place } = asked;
  const shown = one("#figures", place);
  const fights = Number(figures.dataset.fights);
  // Old figures stay, marked as such, until there are new ones. Another web worker's may not have come as far.
  if (shown && fights <= asked.fights && !figures.hasAttribute("data-finished")) return;
  asked.fights = fights;
  if (shown) morph(shown, figures.cloneNode(true));
  else place.replaceChildren(figures.cloneNode(true));
  place.ariaBusy = null;
  htmx.process(place);
}

on("settled", follow);
follow();
