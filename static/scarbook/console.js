// The console's hands: choosing targets, previews, and the keyboard. It works nothing out: the server does.

const $ = (selector) => document.querySelector(selector);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const on = (name, listener) => document.addEventListener(name, listener);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const changed = (input) => input.dispatchEvent(new Event("input", { bubbles: true }));

// Targets

// The targets of a hit that is on its way, or that was refused, make room for the next ones chosen.
let spent = false;
let lastAimed = null;

function aim(button) {
  if (spent) clear();
  lastAimed = button;
  if (!$(`#targets [name=who][value="${button.value}"]`)) {
    $("#targets").append(chip(button.value, button.closest("[data-character]").dataset.character));
  }
  mark();
  backToAmount();
  $("#amount").select();
}

function chip(id, name) {
  const button = (text, label, data) => {
    const made = make("button", { type: "button", textContent: text, ariaLabel: label });
    Object.assign(made.dataset, data);
    return made;
  };
  const made = make("span");
  made.append(
    make("input", { type: "hidden", name: "who", value: id }),
    make("input", { type: "hidden", name: `share${id}` }),
    button(name, `Drop ${name} as a target`, { drop: "" }),
    button("half", `half for ${name}`, { share: "half" }),
    button("double", `double for ${name}`, { share: "double" }),
  );
  return made;
}

function share(button) {
  const input = button.parentElement.querySelector("[name^=share]");
  input.value = input.value === button.dataset.share ? "" : button.dataset.share;
  for (const each of all("[data-share]", button.parentElement)) each.ariaPressed = each.dataset.share === input.value;
}

function backToAmount() {
  changed($("#amount"));
  $("#amount").focus({ preventScroll: true });
}

function clear() {
  spent = false;
  $("#targets")?.replaceChildren();
  $("#hit")?.reset();
  $("[data-healing]")?.removeAttribute("data-healing");
  mark();
  showPreviews([]);
}

function mark() {
  const aimed = new Set(all("#targets [name=who]").map((input) => input.value));
  for (const button of all("button.hp")) button.ariaPressed = aimed.has(button.value);
}

function backToRow() {
  if (!$("#hit")?.contains(document.activeElement) && document.activeElement.id !== "amount") return;
  document.activeElement.blur();
  lastAimed?.focus({ preventScroll: true });
}

function closeEditor(editor) {
  editor.closest(".row").querySelector(".pencil").focus();
  editor.remove();
}

function showWhoIsNext() {
  if (document.activeElement.matches("input, textarea, select")) return;
  $("#initiative [inputmode]")?.focus();
  $(".row.acting")?.scrollIntoView({ block: "nearest" });
}

// The hands move on at once. A refusal brings the focus back.
on("submit", ({ target: form }) => {
  spent ||= form.id === "hit";
  // Targets left with no amount belong to the turn that is ending.
  if (form.id === "next" && !$("#amount")?.value) clear();
  if (form.id === "hit") backToRow();
  else if (form.matches(".row .urgent > *")) form.closest(".row").querySelector("button.hp")?.focus({ preventScroll: true });
});
on("done", ({ target: form }) => {
  edited.delete(form);
  if (form.matches(".editor")) closeEditor(form);
  if (form.matches("#next, #initiative")) document.addEventListener("settled", showWhoIsNext, { once: true });
  if (form.id === "spawn") document.activeElement.blur();
  if (form.matches("#hit, #own-hit")) clear();
  if (form.elements.do?.value === "condition") {
    // The dialog gives the focus back to the bar as it closes.
    queueMicrotask(backToRow);
    clear();
  }
});

on("input", ({ target }) => {
  // A number that is typed is set, even if it is the one that the editor opened with.
  if (target.matches(".editor [inputmode]")) target.form.elements[`initial-${target.name}`].value = "retyped";
  if (target.matches(".entrant [inputmode]")) target.closest(".entrant").querySelector("[type=checkbox]").checked = true;
});

on("click", (event) => {
  const button = event.target.closest("button");
  if (button?.matches(".hp")) {
    event.preventDefault();
    aim(button);
  } else if (button?.matches("#targets button")) {
    if (button.dataset.share) share(button);
    else button.parentElement.remove();
    spent = false;
    mark();
    backToAmount();
  } else if (button?.matches("[data-cancel]")) closeEditor(button.form);
  else if (button?.dataset.key === "?") $("#keys").showModal();
});

// Previews: what a hit would do, and the odds of a roll as it has been set up.

const edited = new Map();

async function foresee(form) {
  const asked = new URLSearchParams(new FormData(form));
  const isHit = !asked.has("do");
  for (const name of ["csrfmiddlewaretoken", "token", "roll"]) asked.delete(name);
  for (const helper of all("[name=by] option, input[name=by]", form)) asked.append("helpers", helper.value);
  if (isHit) asked.set("do", form.matches("[data-healing]") ? "heal" : "damage");
  const request = new AbortController();
  edited.get(form)?.abort();
  edited.set(form, request);
  if (isHit && (!asked.get("amount") || !asked.has("who"))) return showPreviews([]);

  const html = await fetch(`${form.dataset.foresee}?${asked}`, { signal: request.signal })
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  if (edited.get(form) !== request) return;
  const outputs = all("output", new DOMParser().parseFromString(html, "text/html"));
  if (!isHit) form.querySelector(".odds").textContent = outputs[0]?.textContent ?? "";
  else showPreviews(form.elements.amount.value ? outputs : []);
}

function showPreviews(outputs) {
  const byId = new Map(outputs.map((output) => [`preview-${output.dataset.for}`, output]));
  for (const place of all(".preview")) {
    const output = byId.get(place.id);
    if (!output && !place.textContent) continue;
    place.textContent = output?.textContent ?? "";
    place.className = `preview ${output?.className ?? ""}`;
    for (const line of all(`#${place.id.replace("preview", "loss")} line`)) {
      line.setAttribute("x1", `${output?.dataset.from ?? 0}%`);
      line.setAttribute("x2", `${output?.dataset.to ?? 0}%`);
    }
  }
}

on("input", ({ target }) => target.form?.dataset.foresee && target.name !== "roll" && foresee(target.form));
on("settled", () => {
  mark();
  for (const form of [...edited.keys()]) form.isConnected ? foresee(form) : edited.delete(form);
});

// Keys

// "Next turn" and "Undo" name what the page shows, so they wait for an answer that is on its way.
let waiting = [];

function pressWhenFree(name) {
  if ($("form.htmx-request")) waiting.push(name);
  else $(`[data-key="${name}"]`)?.click();
}

on("htmx:afterRequest", ({ detail }) => {
  // After a refusal, Undo would take back something else.
  if (detail.xhr.status !== 200) waiting = [];
  setTimeout(() => waiting.length && pressWhenFree(waiting.shift()));
});

function step(by) {
  const rows = all("#play .row").filter((row) => row.checkVisibility?.() ?? true);
  const here = rows.findIndex((row) => row.contains(document.activeElement));
  const row = rows.at(here < 0 ? Math.max(rows.indexOf($(".row.acting")), 0) : (here + by) % rows.length);
  (row?.querySelector("button.hp") ?? row?.querySelector(".name[href]"))?.focus();
}

function heal(form) {
  if (form.elements.amount.value) return form.querySelector("[value=heal]")?.click();
  // With no amount yet, it is Enter that will heal.
  form.toggleAttribute("data-healing");
}

function inAmount({ key, target: { form, value } }) {
  if (key === "h" && /^[\dd+\-\s]*$/i.test(value)) return () => heal(form);
  if (key === "Enter" && form.matches("[data-healing]")) return () => form.querySelector("[value=heal]")?.click();
  return key === "Escape" && backToRow;
}

function command(event) {
  const { key, target } = event;
  const typing = target.matches("input:not([type=checkbox]), textarea");
  const press = (name) => () => event.repeat || pressWhenFree(name);
  if ($("dialog[open]") || event.altKey) return null;
  if (event.ctrlKey || event.metaKey) {
    return key.toLowerCase() === "z" && !(typing && target.value) && press(event.shiftKey ? "redo" : "undo");
  }
  if (target.id === "amount") return inAmount(event);
  if (key === "Escape" && target.closest(".editor")) return () => closeEditor(target.closest(".editor"));
  if (typing || target.matches("select")) return key === "Escape" && (() => target.blur());

  const row = target.closest(".row") ?? $(".row.acting");
  const aimHere = () => row?.querySelector("button.hp")?.click();
  const pressHere = () => row?.querySelector(`[data-row-key=${key}]`)?.click();
  const keys = {
    Escape: clear,
    j: () => step(1),
    k: () => step(-1),
    d: () => ($("#hit")?.removeAttribute("data-healing"), aimHere()),
    h: () => (aimHere(), $("#hit")?.toggleAttribute("data-healing", true)),
    c: () => (aimHere(), $("#targets > *") && $("#condition")?.click()),
    s: () => (row?.querySelector(".urgent [data-ask]") ?? $(".urgent [data-ask]"))?.focus(),
    e: pressHere,
    m: pressHere,
    a: () => $("[data-key=a]")?.focus(),
    n: () => (target.closest(".row") && target.blur(), press("n")()),
    "?": press("?"),
  };
  return keys[key];
}

on("keydown", (event) => {
  const run = command(event);
  if (!run) return;
  event.preventDefault();
  run();
});
