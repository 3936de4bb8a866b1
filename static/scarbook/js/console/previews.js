// What a hit would do, and the odds of a roll as it has been set up. The server works both out.

import { all, on, one, parse } from "../dom.js";

// For each form that is being filled in, the controller of its newest request.
const requests = new Map();
// Damage or Heal, if the pointer has moved onto one since the last key.
let pointedAt = null;
// The outputs of each hit that has been previewed since the page last changed, by its query.
const foreseen = new Map();
// The elements that show a number ahead of the server, and what each showed before.
const unconfirmed = new Map();

// `action` is for a form that has a button for each.
function queryOf(form, action) {
  const asked = new URLSearchParams(new FormData(form));
  for (const name of ["csrfmiddlewaretoken", "token", "roll"]) asked.delete(name);
  for (const helper of all("[name=by] option, input[name=by]", form)) asked.append("helpers", helper.value);
  if (action) asked.set("do", action);
  return asked;
}

export async function updatePreview(form) {
  const isHit = !new FormData(form).has("do");
  const asked = queryOf(form, isHit && (aboutToHeal(form) ? "heal" : "damage"));

  const request = new AbortController();
  requests.get(form)?.abort();
  requests.set(form, request);
  if (isHit && (!asked.get("amount") || !asked.has("who"))) {
    showHitPreviews([]);
    return;
  }
  const outputs = await fetchOutputs(`${form.dataset.previewUrl}?${asked}`, { signal: request.signal });
  if (requests.get(form) !== request) return;
  if (isHit) foreseen.set(String(asked), outputs);
  if (isHit) showHitPreviews(form.elements.amount.value ? outputs : []);
  else one(".odds", form).textContent = outputs[0]?.textContent ?? "";
}

function aboutToHeal(form) {
  const button = pointedAt ?? document.activeElement;
  if (button.matches("[name=do]") && button.form === form) return button.value === "heal";
  return form.hasAttribute("data-healing");
}

export async function fetchOutputs(address, options) {
  try {
    const response = await fetch(address, options);
    return response.ok ? all("output", parse(await response.text())) : [];
  } catch {
    return [];
  }
}

export function stopPreview(form) {
  requests.get(form)?.abort();
  requests.delete(form);
  if (!form?.elements.amount) return;
  foreseen.clear();
  showHitPreviews([]);
}

// Shows at once the HP that the preview said this action would leave. The server's page then takes their place.
export function showForeseenHp(form, action) {
  for (const { dataset } of foreseen.get(String(queryOf(form, action))) ?? []) {
    const number = one(`#left-${dataset.for}`);
    if (!number || !dataset.left) continue;
    unconfirmed.set(number, number.textContent);
    number.textContent = dataset.left;
    number.classList.add("unconfirmed");
  }
}

function takeBackUnconfirmed() {
  for (const [number, was] of unconfirmed) {
    if (!number.matches(".unconfirmed")) continue;
    number.textContent = was;
    number.removeAttribute("class");
  }
  unconfirmed.clear();
}

for (const name of ["failed", "idle"]) on(name, takeBackUnconfirmed);

export function showHitPreviews(outputs) {
  const shown = [];
  for (const place of all(".preview")) {
    const id = place.id.replace("preview-", "");
    const output = outputs.find((each) => each.dataset.for === id);
    if (!output && !place.textContent) continue;
    if (output && place.matches(".row > .who > *")) shown.push(place);
    place.textContent = output?.textContent ?? "";
    place.className = `preview ${output?.className ?? ""}`;
    for (const line of all(`#loss-${id} line`)) {
      line.setAttribute("x1", `${output?.dataset.from ?? 0}%`);
      line.setAttribute("x2", `${output?.dataset.to ?? 0}%`);
    }
  }
  keepRowsStill(shown);
}

// A preview that would make its row taller floats over it, so the next target stays where it was.
function keepRowsStill(previews) {
  const heights = () => previews.map((each) => each.closest(".row").offsetHeight);
  const inLine = heights();
  for (const each of previews) each.classList.add("afloat");
  const afloat = heights();
  previews.forEach((each, index) => each.classList.toggle("afloat", inLine[index] > afloat[index]));
}

on("input", ({ target }) => {
  pointedAt = null;
  if (target.form?.dataset.previewUrl && target.name !== "roll") updatePreview(target.form);
});

on("settled", () => {
  foreseen.clear();
  for (const form of [...requests.keys()]) {
    if (form.isConnected) updatePreview(form);
    else requests.delete(form);
  }
});

// The preview is of the button that is under the pointer or has the focus.
function previewButton(event) {
  const button = event.target.closest?.("[data-preview-url] button[name=do]");
  if (!button) return;
  if (event.type === "pointermove" && pointedAt === button) return;
  pointedAt = event.type === "pointermove" || event.type === "pointerdown" ? button : null;
  if (!requests.has(button.form)) return;
  if (button.value === "heal") showHitPreviews([]);
  updatePreview(button.form);
}

for (const name of ["pointermove", "pointerdown", "pointerout", "focusin"]) on(name, previewButton);
