// Choosing targets for the hit bar, and the keyboard.

const $ = (selector) => document.querySelector(selector);
const on = (name, listener) => document.addEventListener(name, listener);
const hpButtons = () => [...document.querySelectorAll("button.hp")];
const chips = () => [...document.querySelectorAll("#targets > *")];

// The targets of a hit that is on its way, or that was refused, make room for the next ones chosen.
let spent = false;
let lastAimed = null;

function aim(button) {
  if (spent) clear();
  lastAimed = button;
  if (!chips().some((chip) => chip.dataset.id === button.value)) {
    const name = button.closest("[data-character]").dataset.character;
    const chip = document.createElement("span");
    chip.dataset.id = button.value;
    chip.append(
      Object.assign(document.createElement("input"), { type: "hidden", name: "who", value: button.value }),
      Object.assign(document.createElement("button"), { type: "button", textContent: name, ariaLabel: `Drop ${name} as a target` }),
    );
    $("#targets").append(chip);
  }
  mark();
  $("#amount").dispatchEvent(new Event("input", { bubbles: true }));
  $("#amount").focus();
  $("#amount").select();
}

function clear() {
  spent = false;
  $("#targets")?.replaceChildren();
  $("#hit")?.reset();
  mark();
}

function mark() {
  const aimed = new Set(chips().map((chip) => chip.dataset.id));
  for (const button of hpButtons()) button.ariaPressed = aimed.has(button.value);
}

function leave() {
  const inBar = $("#hit")?.contains(document.activeElement);
  clear();
  if (inBar) lastAimed?.focus({ preventScroll: true });
  if (document.activeElement.id === "amount") document.activeElement.blur();
}

on("settled", mark);
on("submit", ({ target }) => (spent ||= target.id === "hit"));
on("done", ({ target }) => target.id === "hit" && leave());

on("click", (event) => {
  const button = event.target.closest("button");
  if (button?.matches(".hp")) {
    event.preventDefault();
    aim(button);
  } else if (button?.matches("#targets button")) {
    button.parentElement.remove();
    mark();
    $("#amount").focus();
  }
});

function step(by) {
  const buttons = hpButtons();
  const here = buttons.findIndex((button) => button.closest(".row").contains(document.activeElement));
  const start = buttons.findIndex((button) => button.closest(".acting"));
  buttons.at(here < 0 ? Math.max(start, 0) : (here + by) % buttons.length)?.focus();
}

function command(event) {
  const { key, target } = event;
  const typing = target.matches("input:not([type=checkbox]), textarea");
  const press = (name) => () => $(`[data-key=${name}]`)?.click();
  if ($("dialog[open]") || event.altKey) return null;
  if (event.ctrlKey || event.metaKey) {
    return key.toLowerCase() === "z" && !(typing && target.value) && press(event.shiftKey ? "redo" : "undo");
  }
  if (key === "Escape") return leave;
  if (target.id === "amount" && key === "h" && /^\d+$/.test(target.value)) {
    return () => target.form.querySelector("[value=heal]")?.click();
  }
  if (typing || target.matches("select")) return null;
  const aimHere = () => target.closest(".row")?.querySelector("button.hp")?.click();
  return { n: press("n"), j: () => step(1), k: () => step(-1), d: aimHere }[key];
}

on("keydown", (event) => {
  const run = command(event);
  if (!run) return;
  event.preventDefault();
  run();
});
