// The stat block and the attack bar: choosing an attack, its targets and its dice.

import { LONGEST_GAP } from "../actions/presses.js";
import {
  emptyBar,
  focusFirstBox,
  offerResistance,
  setUpBar,
  showChoices,
  showDice,
  showOutcome,
  showWhoIsAsked,
  targetChip
} from "./attack-bar.js";
import { all, dispatch, on, one, parse } from "../dom.js";
import { focusFirstOf, rowsAround } from "../live/focus.js";
import { showNotice } from "../messages.js";
import { morph } from "../live/morph.js";
import { fetchOutputs, showHitPreviews } from "./previews.js";
import { clearTargets, dropGoneTargets, markTargets, showNewestChip } from "./targets.js";

// The attack that the bar is set up for: what its link said of it, the turn, and the ids of those who could make it.
let armed = null;
let lastTarget = null;
// The last target's row and its neighbours, for the focus to go back to.
let lastRows = [];
// An attack that is on its way stays in the bar, in case it is refused.
let sent = false;
let sentAt = -Infinity;
// Whether it was sent with "Ask them".
let isAsking = false;
let oddsRequest = null;
// The character whom the GM chose for the stat block in place of the acting one, and the turn in which they did.
// A member of a group is `picked` until they have attacked. After that the server says who is next.
let chosen = null;

function currentTurn() {
  return one("#stat-block-place")?.dataset.turn;
}

export function pressAttackKey(key) {
  one(`#stat-block [data-key="${key}"]`)?.click();
}

// Each press chooses the next that is on offer.
export function chooseLegendaryAction() {
  const links = all("#legends [data-attack]");
  const here = links.findIndex(({ dataset }) => !sent && dataset.attack === armed?.attack && dataset.by === armed.by);
  links[(here + 1) % links.length]?.click();
}

function arm(link) {
  disarm();
  clearTargets();
  const form = one("#attack");
  const isOffer = Boolean(link.closest("#legends"));
  const members = isOffer ? [] : all("#group-member option").map((option) => option.value);
  armed = { ...link.dataset, isOffer, turn: currentTurn(), attackers: [link.dataset.by, ...members] };
  setUpBar(form, armed);
  one("#ask-them").hidden = !armed.saves || Boolean(armed.all);
  nameAttacker();
  form.hidden = false;
  // On a narrow screen the order is above the stat block.
  if (getComputedStyle(one("#side")).position !== "sticky") one("#turn-order").scrollIntoView();
  if (armed.side === "self") {
    lastRows = [];
    one("[type=submit]", form).focus({ preventScroll: true });
  }
  dispatch("input", form.elements.total);
}

// Unless the GM has picked a member, this is only who would be next now: the server chooses as the attack arrives.
function nameAttacker() {
  const links = all(armed.isOffer ? "#legends [data-attack]" : "#stat-block [data-attack]");
  // The stat block may be someone else's by now.
  const link = links.find(({ dataset }) => dataset.attack === armed.attack && armed.attackers.includes(dataset.by));
  const picked = armed.all !== "group" && chosen?.picked && one(`#group-member [value="${chosen.id}"]`);
  const member = picked && armed.attackers.includes(picked.value) ? picked : null;
  if (!member && !link) return;
  const { elements } = one("#attack");
  elements.by.value = member ? member.value : link.dataset.by;
  elements.any_member.value = member || armed.isOffer ? "" : "1";
  const name = member ? member.textContent : link.dataset.attacker;
  one("#attack-name").textContent = armed.all === "group" ? name : `${name}'s ${armed.attack}`;
  if (link) showChoices(link.dataset);
}

// Whether the attack that is chosen, if any, is one that helps.
export function isHealingChosen() {
  return armed?.side === "friends";
}

// Whether to press this HP would turn the chosen attack on whoever makes it, or on their own group.
export function wouldAimAtSelf(hpButton) {
  return armed?.side === "foes" && !sent && armed.attackers.includes(hpButton.value);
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
  emptyBar(form);
  markTargets();
  one("#ask-them").disabled = true;
  for (const box of joining) box.checked = true;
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
    targets.append(targetChip(hpButton.value, hpButton.closest("[data-character]").dataset.character, armed));
    showNewestChip(targets);
  }
  focusFirstBox(form);
  dispatch("input", form.elements.total);
}

async function showOdds() {
  const form = one("#attack");
  markTargets();
  offerResistance(form, armed);
  const body = new URLSearchParams(new FormData(form));
  body.set("preview", "1");
  oddsRequest?.abort();
  const request = (oddsRequest = new AbortController());
  const isAimed = body.has("who") || armed.side === "self";
  one("#attack-prompt").hidden = isAimed;
  const options = { method: "POST", body, signal: request.signal };
  const outputs = isAimed || one("#attack-choices > *") ? await fetchOutputs(form.dataset.oddsUrl, options) : [];
  if (request.signal.aborted) return;
  const textFor = (name) => outputs.find((each) => each.dataset.for === name)?.textContent;
  one("#attack-note").textContent = textFor("note") ?? "";
  one("#ask-them").disabled = !textFor("ask");
  showDice(form, textFor("dice") ?? form.elements.total.placeholder);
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
  if (event.target.closest("button.hp") && armed?.side === "self") disarm();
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

// Following the link would add a step to the browser's history each time.
on("click", (event) => {
  if (!event.target.closest("#to-attacks")) return;
  event.preventDefault();
  one("#side").scrollIntoView();
  one("#stat-block-text").focus({ preventScroll: true });
});

on("input", ({ target }) => {
  if (target.matches("#stat-block select")) chooseStatBlock(target.value);
  if (armed && target.form?.id === "attack") showOdds();
});

on("submit", ({ target: form, submitter }) => {
  if (form.matches("#next, [id^=wait-]")) disarm();
  if (form.id !== "attack") return;
  sent = true;
  sentAt = performance.now();
  isAsking = submitter?.id === "ask-them";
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
  on("settled", isAsking ? showWhoIsAsked : showOutcome, { once: true });
});
