// Sends forms one at a time, in the order pressed, and says what became of each.
//
// An action is one press of a button. Its form hears "done" if it counted. The document hears "failed" if it did
// not, "ignored" if a press of Next turn, Undo or Redo was taken for a repeat, and "idle" when none is left.

import { closeDialogOf, openDialog } from "./dialogs.js";
import { all, create, dispatch, on, one } from "./dom.js";
import {
  clearMessages,
  errorTextOf,
  expire,
  showError,
  showFailure,
  showLastingError,
  showNews,
  showNotice,
} from "./messages.js";
import { askOutcome, rememberUnanswered, unansweredBeforeReload } from "./receipts.js";
import { askForNewPieces, fetchFreshPage, showPage } from "./render.js";

// In milliseconds. Presses that come closer together than this are a run, and each counts. After a longer gap with no
// answer, pressing again is impatience.
export const LONGEST_GAP = 1000;
const RETRY_DELAY = 1500;

// The first is on its way, or in doubt.
const queue = [];
const timesEdited = new WeakMap();
// The messages about actions that were not applied, by their signature.
const notApplied = new Map();
let lastPress = {};
let endPause = () => {};

export function isBusy() {
  return queue.length > 0;
}

// Whether an answer is on its way, which will bring the new page with it.
export function awaitsAnswer() {
  return isBusy() && !queue[0].inDoubt;
}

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

on("input", ({ target: { form } }) => {
  if (form) timesEdited.set(form, (timesEdited.get(form) ?? 0) + 1);
});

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

function newAction(form, submitter) {
  // The values are read now, so that an action which has to wait sends what was there when it was pressed.
  const values = new FormData(form);
  // Before iOS 16.4, FormData does not take the button.
  if (submitter?.name) values.append(submitter.name, submitter.value);
  const token = `press-${crypto.getRandomValues(new Uint32Array(3)).join("-")}`;
  values.set("token", token);
  const fields = [...values].filter(([name]) => !["token", "csrfmiddlewaretoken", "seen"].includes(name));
  const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  return {
    form,
    address,
    values,
    token,
    csrf: values.get("csrfmiddlewaretoken"),
    label: labelOf(form, submitter ?? one("[type=submit]", form)),
    signature: JSON.stringify([address, fields]),
    timesEdited: timesEdited.get(form),
  };
}

function labelOf(form, button) {
  const name = button.ariaLabel ?? button.firstChild.textContent.trim();
  const title = form.closest("#form")?.querySelector("h1").textContent;
  const targets = all("[data-drop]", form).map((target) => target.textContent);
  const number = one("[data-ask]", form)?.value;
  return `“${[title?.startsWith(name) ? "" : name, title, ...targets, number].filter(Boolean).join(" · ")}”`;
}

// Next turn, Undo and Redo name the turn or the entry that the page shows.
function dependsOnPage(action) {
  return Boolean(action.values?.has("seen"));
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

on("htmx:confirm", (event) => {
  const action = event.detail.triggeringEvent?.action;
  if (!action) return;
  event.preventDefault();
  action.issueRequest = event.detail.issueRequest;
  action.waited = isBusy();
  clearMessages();
  notApplied.get(action.signature)?.shift()?.remove();
  enqueue(action);
});

on("htmx:configRequest", ({ detail }) => {
  const action = detail.triggeringEvent?.action;
  if (!action) return;
  detail.path = action.address;
  detail.parameters = action.values;
  Object.assign(detail.headers, action.pieces.headers);
});

function enqueue(action) {
  queue.push(action);
  queueChanged();
  if (queue.length === 1) processQueue();
  else endPause();
}

function queueChanged() {
  // A repeat that is still waiting has no outcome of its own.
  rememberUnanswered(queue.filter((action) => action === queue[0] || !action.repeats));
  document.body.classList.toggle("sending", isBusy());
}

async function processQueue() {
  while (isBusy()) {
    const action = queue[0];
    try {
      if (!action.inDoubt) await send(action);
      if (action.inDoubt) await waitForOutcome(action);
    } finally {
      queue.shift();
      queueChanged();
    }
  }
  dispatch("idle");
}

async function send(action) {
  if (action.waited && dependsOnPage(action)) {
    // The actions before it have changed what the page shows.
    const seen = action.form.isConnected && one("[name=seen]", action.form).value;
    if (!seen) return;
    action.values.set("seen", seen);
  }
  action.pieces = askForNewPieces();
  const xhr = await request(action);
  const answer = action.pieces.parseAnswer(xhr.response, xhr.getResponseHeader("Content-Type"));
  if (xhr.status === 200) {
    finish(action);
    if (one("#page", answer)) showPage(one("#page", answer));
    else if (one("#form", answer)) openDialog(one("#form", answer));
  } else if (xhr.status === 422) {
    showRefusal(action, all("#errors > *", answer));
    fail();
  } else if (xhr.status >= 400 && xhr.status < 500) {
    expire(showFailure(action.form, errorTextOf(xhr, answer)));
    fail();
  } else {
    action.inDoubt = true;
    action.cause = one("#trouble", answer)?.textContent;
    action.answered = Boolean(action.cause);
  }
}

function request(action) {
  const { form } = action;
  // htmx sends only what is in the page, and a dialog may have been closed while its form waited.
  const holder = create("div", { hidden: true });
  if (!form.isConnected) document.body.appendChild(holder).append(form.closest("#form") ?? form);
  return new Promise((resolve) => {
    const watch = ({ detail: { xhr } }) => xhr.addEventListener("loadend", () => resolve(xhr));
    form.addEventListener("htmx:beforeSend", watch, { once: true });
    action.issueRequest(true);
    holder.remove();
  });
}

function showRefusal(action, errors) {
  for (const error of errors) {
    if (editedSince(action)) {
      // The form holds the next action by now.
      error.prepend(`${action.label} was refused: `);
      showLastingError(error.textContent);
    } else {
      showError(action.form, error);
      expire(error);
    }
  }
}

async function waitForOutcome(action) {
  const cause = action.cause ?? (navigator.onLine ? "Scarbook did not answer." : "You are offline.");
  const doubt = showFailure(action.form, `${cause} Finding out whether ${action.label} counted…`);
  doubt.dataset.stays = "";
  let outcome = await askOutcome(action);
  while (!outcome) {
    giveUpWaitingActions();
    await pause();
    outcome = await askOutcome(action);
  }
  if (outcome.counted) await showCounted(action, outcome.location);
  else if (outcome.signedOut) showSignedOut(action);
  else if (!repeatOf(action)) showNotCounted(action);
  doubt.remove();
}

function repeatOf(action) {
  return queue.find(({ repeats }) => repeats === action);
}

function showSignedOut({ form, label }) {
  showFailure(form, `You are signed out. Sign in, and look in the log to see whether ${label} counted.`);
  fail();
}

function showNotCounted(action) {
  const text = `${action.cause ?? ""} ${action.label} was not applied, and can be sent again.`;
  if (action.form && !editedSince(action)) showFailure(action.form, text);
  else showNotApplied(action, text);
  fail();
}

// No form holds this action any more, so the message stays until it is dismissed or the action is sent again.
function showNotApplied({ signature }, text) {
  const earlier = notApplied.get(signature)?.filter((message) => message.isConnected) ?? [];
  notApplied.set(signature, [...earlier, showLastingError(text)]);
}

function pause() {
  return new Promise((resolve) => {
    endPause = resolve;
    setTimeout(resolve, RETRY_DELAY);
  });
}

// Nothing is sent behind the GM's back when the server returns, minutes later.
function giveUpWaitingActions() {
  for (const action of queue.splice(1)) {
    if (action.inDoubt) queue.push(action);
    else if (!action.repeats) showNotApplied(action, `${action.label} was not applied: Scarbook cannot be reached.`);
  }
  queueChanged();
  dispatch("failed");
}

// `address` is where its answer led. An answer that showed a new link led nowhere, and the server keeps no copy of it.
async function showCounted(action, address) {
  const leadsHere = address === location.pathname + location.search;
  const leadsAway = Boolean(address) && !leadsHere;
  const leaves = leadsAway && Boolean(action.form);
  // What was pressed behind this action must wait for the page as this action left it.
  const needsPage = !leaves && (leadsHere || Boolean(one("#page").dataset.stream));
  const page = needsPage ? await fetchFreshPage() : null;

  const repeat = repeatOf(action);
  const news = showNews(`${action.label} counted, though its answer was lost.`);
  if (address) {
    if (repeat) {
      queue.splice(queue.indexOf(repeat), 1);
      news.append(" Pressing it again was ignored.");
    }
    if (repeat || action.form) finish(repeat ?? action);
  } else if (!repeat) {
    news.append(" Press it again for a new link.");
    if (action.form) finish(action);
  }

  if (leaves) {
    dispatch("leaving");
    location.assign(address);
    return;
  }
  if (leadsAway) news.append(" ", create("a", { href: address, textContent: "Go there" }));
  if (page) showPage(page);
  else if (needsPage) {
    fail("the page is out of date");
    dispatch("outdated");
  }
}

function editedSince(action) {
  return timesEdited.get(action.form) !== action.timesEdited;
}

function finish(action) {
  // Typing since it was pressed has begun the next action, and stays.
  if (editedSince(action)) return;
  action.form.reset();
  dispatch("done", action.form);
  closeDialogOf(action.form);
}

// After a failure, Undo would take back something else, and Next turn would end a turn that is not over.
function fail(reason = "what you pressed before it failed") {
  for (const action of queue.splice(1)) {
    if (dependsOnPage(action)) showNotApplied(action, `${action.label} was not applied: ${reason}.`);
    else queue.push(action);
  }
  dispatch("failed");
}

addEventListener("online", () => endPause());
for (const action of unansweredBeforeReload()) enqueue({ ...action, inDoubt: true });
