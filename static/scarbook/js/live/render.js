// Puts what the server sent into the page. The event "settled" follows each change.

import { all, dispatch, fetchWithin, on, one, parse } from "../dom.js";
import { focusFirstOf, rowsAround } from "./focus.js";
import { morph } from "./morph.js";
import { keepingSteady } from "./steady.js";

const PAGE_TIMEOUT = 8000;
// Proxies refuse a header of more than 8 KB.
const MOST_NAMES = 950;

// The name and text of each piece of the last page that came. web/live/pieces.py says how pages are cut up.
let held = [];

// Returns the headers that ask for only what is new, and a function that parses the answer to them.
export function askForNewPieces() {
  const old = held;
  const names = old.slice(0, MOST_NAMES).map(([name]) => name);

  function parseAnswer(text, type) {
    if (type !== "application/json") return parse(text);
    held = JSON.parse(text).flatMap((step) => piecesOf(step, old));
    return parse(held.map(([, piece]) => piece).join(""));
  }
  return { headers: { "Scarbook-Pieces": names.join("") || "none" }, parseAnswer };
}

function piecesOf(step, old) {
  const [first, count] = step;
  return typeof first === "number" ? old.slice(first, first + count) : [step];
}

export function forgetPieces() {
  held = [];
}

// Returns the response, and this page as the server has it now if the response has it.
export async function requestPage() {
  const pieces = askForNewPieces();
  const headers = { "HX-Request": "true", "HX-Current-URL": location.href, ...pieces.headers };
  const response = await fetchWithin(PAGE_TIMEOUT, location.href, { headers });
  const answer = pieces.parseAnswer(await response.text(), response.headers.get("Content-Type"));
  return { response, page: response.ok ? one("#page", answer) : null };
}

// Returns null if it cannot be had.
export async function fetchFreshPage() {
  try {
    return (await requestPage()).page;
  } catch {
    return null;
  }
}

export function showPage(fresh) {
  const page = one("#page");
  // Answers can overtake each other.
  if (!fresh || Number(fresh.dataset.version) < Number(page.dataset.version)) return;
  const changed = fresh.dataset.version !== page.dataset.version;
  const rows = rowsAround(document.activeElement);
  keepingSteady(() => morph(page, fresh));
  if (document.activeElement === document.body) focusFirstOf(rows);
  settle(page);
  if (changed) refreshPreviews(document);
}

export function settle(root) {
  htmx.process(root);
  showFieldsThatApply();
  dispatch("settled");
}

export function refreshPreviews(root) {
  for (const preview of all("[data-preview]", root)) htmx.trigger(preview, "refresh");
}

function showFieldsThatApply() {
  for (const input of all("[data-only-with]")) {
    const chosen = input.form.elements[input.dataset.onlyWith]?.value;
    const field = input.closest(".field") ?? input.closest("label");
    field.hidden = !input.dataset.values.split(" ").includes(chosen);
  }
}

on("input", showFieldsThatApply);
showFieldsThatApply();
