// The actions that have no outcome yet, and what follows one that counted or failed.
//
// An action's form hears "done" if it counted, and the document hears "failed" if it did not.

import { dependsOnPage, editedSince } from "./action.js";
import { closeDialogOf } from "../dialogs.js";
import { dispatch } from "../dom.js";
import { showLastingError } from "../messages.js";
import { rememberUnanswered } from "./receipts.js";

// The first is on its way, or in doubt.
export const queue = [];
// The messages about actions that were not applied, by their signature.
const notApplied = new Map();

export function isBusy() {
  return queue.length > 0;
}

// Whether an answer is on its way, which will bring the new page with it.
export function awaitsAnswer() {
  return isBusy() && !queue[0].inDoubt;
}

export function queueChanged() {
  // A repeat that is still waiting has no outcome of its own.
  rememberUnanswered(queue.filter((action) => action === queue[0] || !action.repeats));
  document.body.classList.toggle("sending", isBusy());
}

export function finish(action) {
  // Typing since it was pressed has begun the next action, and stays.
  if (editedSince(action)) return;
  action.form.reset();
  dispatch("done", action.form);
  closeDialogOf(action.form);
}

// After a failure, Undo would take back something else, and Next turn would end a turn that is not over.
export function fail(reason = "what you pressed before it failed") {
  for (const action of queue.splice(1)) {
    if (dependsOnPage(action)) showNotApplied(action, `${action.label} was not applied: ${reason}.`);
    else queue.push(action);
  }
  dispatch("failed");
}

// No form holds this action any more, so the message stays until it is dismissed or the action is sent again.
export function showNotApplied({ signature }, text) {
  const earlier = notApplied.get(signature)?.filter((message) => message.isConnected) ?? [];
  notApplied.set(signature, [...earlier, showLastingError(text)]);
}

export function forgetNotApplied({ signature }) {
  notApplied.get(signature)?.shift()?.remove();
}
