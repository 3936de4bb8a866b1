// The console's keyboard.

import { isImpatient, LONGEST_GAP, notePress } from "../actions/presses.js";
import { isBusy } from "../actions/queue.js";
import {
  chooseLegendaryAction,
  chooseStatBlock,
  disarm,
  isHealingChosen,
  pressAttackKey,
  returnToTarget,
  wouldAimAtSelf,
} from "./attacks.js";
import { all, dispatch, on, one } from "../dom.js";
import { focusOnRow } from "../live/focus.js";
import { expire, showFailure, showNotice } from "../messages.js";
import { updatePreview } from "./previews.js";
import { clearTargets, dropTarget, focusLastTarget } from "./targets.js";

const KEYS_NOT_USED = "The keys that you pressed while waiting were not used.";

// What was pressed too soon: while an answer is on its way, the page does not yet show whose turn it is.
let waiting = [];
// Once a key waits for the acting row, so does all that is typed after it.
let holdingKeys = false;
// The keys that follow an ignored press were meant for the page as that press would have left it. They are dropped
// until the answer has come and the typing has paused. This is the time of that press or of the last such key.
let droppingSince = null;
let chosenForCondition = null;

const ROW_KEYS = {
  j: () => focusRow(1),
  k: () => focusRow(-1),
  d: () => targetRow({ healing: false }),
  h: () => targetRow({ healing: true }),
  c: giveCondition,
  s: () => (inRow(".urgent [data-ask]") ?? one(".urgent [data-ask]"))?.focus(),
  e: () => inRow("[data-row-key=e]")?.click(),
  m: () => inRow("[data-row-key=m]")?.click(),
  l: chooseLegendaryAction,
  v: () => chooseStatBlock(inRow("button.hp")?.value),
};
for (const key of "0123456789g") ROW_KEYS[key] = () => pressAttackKey(key);

const OTHER_KEYS = {
  Escape: dropTargets,
  a: () => one("[data-key=a]")?.focus(),
  n: nextTurn,
  "?": () => one("#keys")?.showModal(),
};

function dropTargets() {
  clearTargets();
  disarm();
}

function focusedRow() {
  return document.activeElement.closest(".row");
}

// Returns the first match in the row that has the focus, or else in the acting one.
function inRow(selector) {
  return (focusedRow() ?? one(".row.acting"))?.querySelector(selector);
}

function focusRow(step) {
  const rows = all("#play .row").filter((row) => row.checkVisibility?.() ?? true);
  const here = rows.indexOf(focusedRow());
  const row = here < 0 ? (one(".row.acting") ?? rows[0]) : rows[(here + step + rows.length) % rows.length];
  (row?.querySelector("button.hp") ?? row?.querySelector(".name[href]"))?.focus();
}

function targetRow({ healing }) {
  const button = inRow("button.hp");
  if (!button) return;
  if (healing && !isHealingChosen()) disarm();
  if (wouldAimAtSelf(button)) {
    showNotice("Go to the target with j or k first, or click their HP.");
    return;
  }
  button.click();
  if (one("#targets > *")) setHealing(one("#hit"), healing);
}

function setHealing(form, healing) {
  form.toggleAttribute("data-healing", healing);
  updatePreview(form);
}

function giveCondition() {
  const button = inRow("button.hp");
  disarm();
  // The dialog has its own copy of the targets. One that was chosen only for it must not take the next hit.
  if (button && button.getAttribute("aria-pressed") !== "true") chosenForCondition = button.value;
  button?.click();
  if (one("#targets > *")) one("#condition")?.click();
}

function nextTurn() {
  if (focusedRow()) document.activeElement.blur();
  pressButton("n");
}

// Next turn and Undo name what the page shows, so they wait for an answer that is on its way.
function pressButton(name) {
  const button = () => one(`[data-key="${name}"]`);
  const form = button()?.form;
  if (isBusy() && !isImpatient(form)) {
    notePress(form);
    waiting.push(() => button()?.click());
  } else button()?.click();
}

function amountCommand(key, { form, value }) {
  const heal = () => one("[value=heal]", form)?.click();
  const healing = form.hasAttribute("data-healing");
  // With no amount yet, it is Enter that will heal.
  if (key === "h" && !value) return () => setHealing(form, !healing);
  if (key === "h" && /^[\ddx%+\-*/()\s]*$/i.test(value)) return heal;
  if (key === "Enter" && healing) return heal;
  return key === "Escape" ? focusLastTarget : null;
}

function leaveBox(box) {
  box.blur();
  if (box.closest(".row")) focusOnRow(box.closest(".row"));
}

// Returns what a key does where the focus now is, if it is one of ours.
function commandFor({ key, ctrlKey, metaKey, shiftKey, altKey }) {
  const target = document.activeElement;
  const typing = target.matches("input:not([type=checkbox]), textarea");
  if (one("dialog[open]") || altKey) return null;
  if (ctrlKey || metaKey) {
    const undoes = key.toLowerCase() === "z" && !(typing && target.value);
    return undoes ? () => pressButton(shiftKey ? "redo" : "undo") : null;
  }
  if (target.id === "amount") return amountCommand(key, target);
  if (key === "Escape" && target.form?.id === "attack") return returnToTarget;
  if (key === "Escape" && target.closest(".editor")) return () => one("[data-cancel]", target.form).click();
  if (typing || target.matches("select")) return key === "Escape" ? () => leaveBox(target) : null;
  return ROW_KEYS[key] ?? OTHER_KEYS[key];
}

function mustWait(event) {
  return isBusy() && !focusedRow() && event.key in ROW_KEYS && commandFor(event) === ROW_KEYS[event.key];
}

function followsIgnoredPress() {
  return droppingSince !== null && (isBusy() || performance.now() - droppingSince <= LONGEST_GAP);
}

on("keydown", (event) => {
  const isBrowserShortcut = (event.ctrlKey || event.metaKey || event.altKey) && event.key.toLowerCase() !== "z";
  if (isBrowserShortcut || /^(Shift|Tab|F\d+)$/.test(event.key)) return;
  if (followsIgnoredPress()) {
    event.preventDefault();
    droppingSince = performance.now();
    showNotice(KEYS_NOT_USED);
    return;
  }
  droppingSince = null;
  if (holdingKeys || mustWait(event)) {
    holdingKeys = true;
    event.preventDefault();
    if (!event.repeat) waiting.push(() => replay(event));
    return;
  }
  const command = commandFor(event);
  if (!command) return;
  event.preventDefault();
  // A key that is held down moves along the rows, but passes no turns and undoes nothing more.
  if (!event.repeat || "jk".includes(event.key)) command();
});

function replay(event) {
  const command = commandFor(event);
  const box = document.activeElement;
  if (command) command();
  else if (event.key === "Enter" && box.matches("#attack [type=submit]")) box.click();
  else if (box.matches("input:not([type=checkbox], [type=radio])")) typeInto(box, event.key);
}

function typeInto(box, key) {
  const { selectionStart: start, selectionEnd: end } = box;
  if (key === "Enter") {
    one("[type=submit]", box.form)?.click();
    return;
  }
  if (key === "Backspace") box.setRangeText("", start === end ? Math.max(start - 1, 0) : start, end, "end");
  else if (key.length === 1) box.setRangeText(key, start, end, "end");
  dispatch("input", box);
}

function runWaiting() {
  // A key may have asked for a form, in which the keys after it belong.
  while (waiting.length && !isBusy() && !one("[hx-get].htmx-request")) waiting.shift()();
  if (!waiting.length) holdingKeys = false;
}

function dropWaiting() {
  if (waiting.length) expire(showFailure(null, KEYS_NOT_USED));
  waiting = [];
  holdingKeys = false;
}

on("idle", runWaiting);
on("htmx:afterRequest", ({ detail }) => {
  if (detail.requestConfig.verb === "get") setTimeout(runWaiting);
});
on("opening", () => {
  if (chosenForCondition) dropTarget(chosenForCondition);
  chosenForCondition = null;
});
on("failed", dropWaiting);
on("ignored", () => {
  droppingSince = performance.now();
});
on("pointerdown", () => {
  droppingSince = null;
  if (holdingKeys) dropWaiting();
});
on("click", ({ target }) => {
  if (target.closest('[data-key="?"]')) one("#keys").showModal();
});
