// Puts what the server sent into the page. The event "settled" follows each change.

import { all, announce, on, one, visibleField } from "./dom.js";
import { morph } from "./morph.js";

export function showPage(fresh) {
  const page = one("#page");
  // Answers can overtake each other.
  if (!fresh || Number(fresh.dataset.version) < Number(page.dataset.version)) return;
  const changed = fresh.dataset.version !== page.dataset.version;
  morph(page, fresh);
  settle(page);
  if (changed) refreshPreviews(document);
}

export function settle(root) {
  htmx.process(root);
  showFieldsThatApply();
  announce("settled");
}

export function refreshPreviews(root) {
  for (const preview of all("[data-preview]", root)) htmx.trigger(preview, "refresh");
}

function showFieldsThatApply() {
  for (const input of all("[data-only-with]")) {
    const chosen = visibleField(input.form, input.dataset.onlyWith)?.value;
    const field = input.closest(".field") ?? input.closest("label");
    field.hidden = !input.dataset.values.split(" ").includes(chosen);
  }
}

on("input", showFieldsThatApply);
showFieldsThatApply();
