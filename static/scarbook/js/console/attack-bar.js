// The attack bar's boxes. `attack` is what an attack's link says of it: see combat/cards/attack_lines.py.

import { all, create, on, one } from "../dom.js";

// In milliseconds.
const OUTCOME_DURATION = 8000;
// In letters: the most that the box for the total is sure to show.
const LONGEST_HINT = 18;

let outcomeTimer = null;

export function setUpBar(form, attack) {
  form.elements.with.value = attack.attack;
  form.elements.all.value = attack.all ?? "";
  one("#attack-about").textContent = attack.about ?? "";
  one("[type=submit]", form).firstChild.textContent = `${attack.verb} `;
  const asks = [...(attack.asks ?? "").split(" "), attack.conditions && "conditions_roll"];
  for (const box of all("label > [name]", form)) box.closest("label").hidden = !asks.includes(box.name);
  one(".options", form).hidden = !one(".options label:not([hidden])", form);
  const { roll, total, conditions_roll: conditionsRoll } = form.elements;
  if (roll) setLabel(roll, `To hit, ${attack.bonus}`);
  setLabel(total, attack.total);
  showDice(form, attack.dice ?? "");
  setLabel(conditionsRoll, attack.conditions);
  conditionsRoll.placeholder = attack.conditionsDice ?? "";
  showChoices(attack);
}

export function showDice(form, dice) {
  form.elements.total.placeholder = dice;
  one("#attack-dice").textContent = dice.length > LONGEST_HINT ? dice : "";
}

function setLabel(box, text) {
  one("span", box.closest("label")).textContent = text ?? "";
}

// What was chosen stays so, if it is still on offer.
export function showChoices({ riders = "[]", levels }) {
  const place = one("#attack-choices");
  if (place.dataset.shown === riders + levels) return;
  place.dataset.shown = riders + levels;
  const wasTicked = new Map(all("input", place).map((box) => [box.name + box.value, box.checked]));
  const choice = (type, name, value, text, atFirst) => {
    const label = create("label", { className: "switch" });
    label.append(create("input", { type, name, value, checked: wasTicked.get(name + value) ?? atFirst }), text);
    return label;
  };
  place.replaceChildren(
    ...JSON.parse(riders).map(([name, isFree]) => choice("checkbox", "adding", name, name, isFree)),
    // Left empty, each takes the lowest slot that it can.
    ...(levels?.split(" ") ?? []).map((level, index) =>
      choice("radio", "level", index ? level : "", `Level ${level}`, !index)),
  );
}

export function emptyBar(form) {
  form.reset();
  for (const place of all("#attack-targets, #attack-choices, #attack-note")) place.replaceChildren();
  delete one("#attack-choices").dataset.shown;
  for (const error of all(".error", form)) error.remove();
}

export function targetChip(id, name, { targetsDie, saves }) {
  const chip = create("span");
  const drop = create("button", { type: "button", textContent: name, ariaLabel: `Drop ${name} as a target` });
  drop.dataset.drop = "";
  chip.append(create("input", { type: "hidden", name: "who", value: id }), drop);
  if (targetsDie) {
    const label = create("label");
    const details = { name: `against${id}`, className: "number", inputMode: "numeric", placeholder: targetsDie };
    const box = create("input", details);
    box.dataset.die = "";
    label.append(create("span", { textContent: `${name}'s ${saves ? "save" : targetsDie}` }), box);
    chip.append(label);
  }
  return chip;
}

export function offerResistance(form, { saves }) {
  const resisters = one("#stat-block").dataset.resisters.split(" ");
  const { resist } = form.elements;
  const isOffered = Boolean(saves) && all("[name=who]", form).some(({ value }) => resisters.includes(value));
  resist.closest("label").hidden = !isOffered;
  if (!isOffered) resist.value = "";
}

// With no box to type in, Enter still sends it.
export function focusFirstBox(form) {
  const shown = (name) => one(`label:not([hidden]) > [name=${name}]`, form);
  const targetsDie = one("#attack-targets > :last-child [name^=against]");
  const box = shown("roll") ?? targetsDie ?? shown("total") ?? one("[type=submit]", form);
  box.focus({ preventScroll: true });
  box.select?.();
}

// Where the bar was, if the log is out of sight. Taps go through it.
export function showOutcome() {
  const [newest, place] = [one("#entries li"), one("#attack-outcome")];
  if (!newest || !place) return;
  const { top, bottom } = newest.getBoundingClientRect();
  if (top > 0 && bottom < innerHeight) return;
  place.replaceChildren(...all("p", newest).map((sentence) => sentence.cloneNode(true)));
  place.hidden = false;
  clearTimeout(outcomeTimer);
  outcomeTimer = setTimeout(hideOutcome, OUTCOME_DURATION);
}

export function showWhoIsAsked() {
  all(".check").pop()?.scrollIntoView({ block: "center" });
}

function newestEntryId() {
  return Number(one("#entries li")?.id.replace("entry-", "")) || 0;
}

// Under a long order the log is out of sight, and the GM would miss what a player has just done.
let seenEntryId = newestEntryId();
on("settled", () => {
  const isNew = newestEntryId() > seenEntryId;
  seenEntryId = newestEntryId();
  const isBusy = one("#attack:not([hidden]), #hit .targets > *");
  const isWide = one(".log-apart") && getComputedStyle(one("#side")).position === "sticky";
  if (isNew && isWide && !isBusy) showOutcome();
});

function hideOutcome() {
  const place = one("#attack-outcome");
  place?.replaceChildren();
  place?.setAttribute("hidden", "");
}

for (const name of ["pointerdown", "keydown"]) on(name, hideOutcome);

// Not every browser gives the focus to a tick that is clicked, and Enter must still send the attack.
on("click", ({ target, detail }) => {
  if (detail && target.matches("#attack-choices input") && one("#attack-targets > *")) focusFirstBox(target.form);
});
