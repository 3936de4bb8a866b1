// The stat block and the attack bar: choosing an attack, its targets and its dice.

import { LONGEST_GAP } from "../actions/presses.js";
import { all, create, dispatch, on, one, parse } from "../dom.js";
import { focusFirstOf, rowsAround } from "../live/focus.js";
import { showNotice } from "../messages.js";
import { morph } from "../live/morph.js";
import { fetchOutputs, showHitPreviews } from "./previews.js";
import { clearTargets, dropGoneTargets, showNewestChip } from "./targets.js";

// The attack that the bar is set up for: what its link said of it, the turn, and the ids of those who could make it.
let armed = null;
let lastTarget = null;
// The last target's row and its neighbours, for the focus to go back to.
let lastRows = [];
// An attack that is on its way stays in the bar, in case it is refused.
let sent = false;
let sentAt = -Infinity;
let oddsRequest = null;
// The character whom the GM chose for the stat block in place of the acting one, and the turn in which they did.
// A member of a group is `picked` until they have attacked. After that the server says who is next.
let chosen = null;

function currentTurn() {
  return one("#stat-block-place")?.dataset.turn;
}

export function pressAttackKey(number) {
  one(`#stat-block [data-key="${number}"]`)?.click();
}

function arm(link) {
  disarm();
  clearTargets();
  const form = one("#attack");
  const members = all("#group-member option").map((option) => option.value);
  armed = { ...link.dataset, turn: currentTurn(), attackers: [link.dataset.by, ...members] };
  form.elements.with.value = link.dataset.attack;
  nameAttacker();
  const asks = ["total", "rolls", ...link.dataset.asks.split(" ")];
  for (const box of all("label > [name]", form)) box.closest("label").hidden = !asks.includes(box.name);
  one("[type=submit]", form).firstChild.textContent = "heals" in link.dataset ? "Heal " : "Attack ";
  form.hidden = false;
  dispatch("input", form.elements.total);
}

// Unless the GM has picked a member, this is only who would be next now: the server chooses as the attack arrives.
function nameAttacker() {
  const link = all("#stat-block [data-attack]").find(({ dataset }) => dataset.attack === armed.attack);
  const picked = chosen?.picked && one(`#group-member [value="${chosen.id}"]`);
  const id = picked ? picked.value : link?.dataset.by;
  // The stat block may be someone else's by now.
  if (!armed.attackers.includes(id)) return;
  const { elements } = one("#attack");
  elements.by.value = id;
  elements.any_member.value = picked ? "" : "1";
  one("#attack-name").textContent = `${picked ? picked.textContent : link.dataset.attacker}'s ${armed.attack}`;
}

// Whether the attack that is chosen, if any, is one that heals.
export function isHealingChosen() {
  return Boolean(armed) && "heals" in armed;
}

// Whether to press this HP would turn the chosen attack on whoever makes it, or on their own group.
export function wouldAimAtSelf(hpButton) {
  return Boolean(armed) && !sent && !isHealingChosen() && armed.attackers.includes(hpButton.value);
}

export function disarm() {
  const form = one("#attack");
  oddsRequest?.abort();
  if (armed) showHitPreviews([]);
  armed = null;
  sent = false;
  if (!form) return;
  if (form.contains(document.activeElement)) returnToTarget();
  // Those who join it are ticked in the stat block, perhaps before the attack is chosen.
  const joining = all("[name=joined_by]:checked");
  form.reset();
  for (const box of joining) box.checked = true;
  one("#attack-targets").replaceChildren();
  for (const error of all(".error", form)) error.remove();
  form.hidden = true;
}

export function returnToTarget() {
  document.activeElement.blur();
  focusFirstOf(lastRows);
}

function aim(hpButton) {
  const form = one("#attack");
  const targets = one("#attack-targets");
  lastTarget = hpButton;
  lastRows = rowsAround(hpButton);
  if (!("area" in armed)) targets.replaceChildren();
  if (!one(`[name=who][value="${hpButton.value}"]`, targets)) {
    targets.append(targetChip(hpButton.value, hpButton.closest("[data-character]").dataset.character));
    showNewestChip(targets);
  }
  const first = one("label:not([hidden]) > [name=roll]", form) ?? one("[name^=against]", targets.lastChild);
  const box = first ?? form.elements.total;
  box.focus({ preventScroll: true });
  box.select();
  dispatch("input", form.elements.total);
}

function targetChip(id, name) {
  const chip = create("span");
  const drop = create("button", { type: "button", textContent: name, ariaLabel: `Drop ${name} as a target` });
  drop.dataset.drop = "";
  chip.append(create("input", { type: "hidden", name: "who", value: id }), drop);
  const die = armed.targetsDie;
  if (die) {
    const details = { name: `against${id}`, className: "number", inputMode: "numeric", placeholder: die };
    chip.append(create("input", { ...details, ariaLabel: `${name}'s ${die}` }));
  }
  return chip;
}

async function showOdds() {
  const form = one("#attack");
  const body = new URLSearchParams(new FormData(form));
  body.set("preview", "1");
  oddsRequest?.abort();
  const request = (oddsRequest = new AbortController());
  one("#attack-prompt").hidden = body.has("who");
  const options = { method: "POST", body, signal: request.signal };
  const outputs = body.has("who") ? await fetchOutputs(form.dataset.oddsUrl, options) : [];
  if (request.signal.aborted) return;
  one("#attack-note").textContent = outputs.find((each) => each.dataset.for === "note")?.textContent ?? "";
  showHitPreviews(outputs);
}

export function chooseStatBlock(id) {
  if (!one("#stat-block-place") || !id) return;
  chosen = { id, turn: currentTurn(), picked: true };
  showMember();
  fetchStatBlock();
}

async function fetchStatBlock() {
  const wanted = chosen;
  const address = `${one("#stat-block-place").dataset.url}${wanted.id}/${wanted.picked ? "" : "?any_member=1"}`;
  const response = await fetch(address).catch(() => null);
  const fresh = response?.ok ? one("#stat-block", parse(await response.text())) : null;
  if (chosen !== wanted) return;
  if (fresh) chosen.block = fresh;
  else chosen = null;
  showStatBlock();
}

// Each fresh page brings the acting combatant's. A chosen one takes its place again until the turn passes.
function showStatBlock() {
  const live = one("#stat-block");
  if (!live) return;
  if (chosen?.block) morph(live, chosen.block.cloneNode(true));
  for (const select of all("select", live)) select.value = one("[selected]", select)?.value ?? "";
  showMember();
}

// A member who is picked is the attacker at once, even while their stat block is on its way.
function showMember() {
  const option = chosen?.picked && one(`#group-member [value="${chosen.id}"]`);
  if (option) option.selected = true;
  if (!armed || sent) return;
  nameAttacker();
  showOdds();
}

// Stat blocks differ in height. While the pointer is on the log below, Undo must stay under it.
on("pointerover", ({ target }) => {
  const place = target.closest("#side .log") && one("#stat-block-place");
  document.body.style.setProperty("--held-height", place ? `${place.getBoundingClientRect().height}px` : "auto");
});

on("settled", () => {
  if (chosen?.turn !== currentTurn()) chosen = null;
  if (!one("#attack")) disarm();
  if (armed && !sent && armed.turn !== currentTurn()) {
    showNotice(`The turn has passed, so ${one("#attack-name").textContent} is no longer chosen.`);
    disarm();
  }
  showStatBlock();
  if (chosen) fetchStatBlock();
  if (armed && !sent) forgetTheGone();
});

function forgetTheGone() {
  const form = one("#attack");
  const chips = one("#attack-targets");
  const wasAiming = form.contains(document.activeElement);
  const isTyping = wasAiming && Boolean(document.activeElement.value);
  if (!one(`#order #row-${form.elements.by.value}`)) disarm();
  else if (dropGoneTargets(chips, { quietly: false })) {
    if (wasAiming && !isTyping) returnToTarget();
    showOdds();
  }
}

// Sending an attack puts the focus back on its target's HP, where another Enter would begin a hit.
function isSecondEnter(event) {
  const byKey = event.isTrusted && event.detail === 0;
  return byKey && event.target === lastTarget && (sent || (!armed && performance.now() - sentAt < LONGEST_GAP));
}

on("click", (event) => {
  if (isSecondEnter(event)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  const link = event.target.closest("[data-attack]");
  const hpButton = armed && !sent && event.target.closest("button.hp");
  const drop = event.target.closest("#attack [data-drop]");
  if (event.target.closest("button.hp") && sent) disarm();
  if (event.target.closest("[data-disarm]")) disarm();
  if (!link && !hpButton && !drop) return;
  event.preventDefault();
  event.stopPropagation();
  if (link) arm(link);
  else if (hpButton) aim(hpButton);
  else {
    drop.parentElement.remove();
    sent = false;
    dispatch("input", one("#attack").elements.total);
  }
}, { capture: true });

on("input", ({ target }) => {
  if (target.matches("#stat-block select")) chooseStatBlock(target.value);
  if (armed && target.form?.id === "attack") showOdds();
});

on("submit", ({ target: form }) => {
  if (form.matches("#next, [id^=wait-]")) disarm();
  if (form.id !== "attack") return;
  sent = true;
  sentAt = performance.now();
  if (chosen?.id === form.elements.by.value) chosen = { ...chosen, picked: false };
  oddsRequest?.abort();
  showHitPreviews([]);
  returnToTarget();
});

on("failed", () => {
  sent = false;
});

on("done", ({ target: form }) => {
  if (form.id !== "attack") return;
  for (const box of all("[name=joined_by]")) box.checked = false;
  if (sent) disarm();
});
