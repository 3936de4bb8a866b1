// Tells a new action from a second tap.
//
// The document hears "ignored" if a press of Next turn, Undo or Redo was taken for a repeat.

import { dependsOnPage, newAction } from "./action.js";
import { dispatch, on, one } from "../dom.js";
import { showNotice } from "../messages.js";
import { isBusy, queue } from "./queue.js";

// In milliseconds. Presses that come closer together than this are a run, and each counts. After a longer gap with no
// answer, pressing again is impatience.
export const LONGEST_GAP = 1000;

let lastPress = {};

export function notePress(form) {
  lastPress = { address: form?.getAttribute("action"), time: performance.now() };
}

// Whether to press this form's button now would only repeat a press that has had no answer.
export function isImpatient(form) {
  if (!form || !isBusy()) return false;
  const address = form.getAttribute("action");
  if (lastPress.address === address) return performance.now() - lastPress.time > LONGEST_GAP;
  return queue.some((action) => action.inDoubt && action.address === address);
}

on("submit", onSubmit, { capture: true });

function onSubmit(event) {
  const { target: form, submitter } = event;
  if (!form.hasAttribute("hx-post")) return;
  const asked = one("[data-ask]", form);
  const needsNone = submitter?.name === "app" || one("[data-replaces-die]:checked", form);
  const lacksNumber = asked && !asked.value.trim() && !needsNone;
  const action = newAction(form, submitter);
  if (lacksNumber) {
    cancel(event);
    asked.focus();
  } else if (isSecondTap(action)) {
    cancel(event);
    showNotice(`${action.label} was already on its way, so pressing it again was ignored.`);
    if (dependsOnPage(action)) dispatch("ignored");
  } else {
    action.repeats = doubtRepeatedBy(action);
    if (!action.repeats) notePress(form);
    else if (dependsOnPage(action)) dispatch("ignored");
    event.action = action;
  }
}

function cancel(event) {
  event.preventDefault();
  event.stopPropagation();
}

function continuesRun({ form }) {
  return form.hasAttribute("data-repeatable") && !isImpatient(form);
}

function earlierPressOf(action) {
  return queue.filter(({ signature }) => signature === action.signature).pop();
}

// Returns the action in doubt that this one repeats, if any. A repeat is sent only if that one did not count.
function doubtRepeatedBy(action) {
  const earlier = earlierPressOf(action);
  return earlier?.inDoubt && !continuesRun(action) ? earlier : null;
}

function isSecondTap(action) {
  if (continuesRun(action) || doubtRepeatedBy(action)) return false;
  if (dependsOnPage(action) && isImpatient(action.form)) return true;
  const earlier = earlierPressOf(action);
  return Boolean(earlier) && earlier.timesEdited === action.timesEdited;
}
