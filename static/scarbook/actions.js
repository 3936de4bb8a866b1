// Sends forms one at a time, in the order pressed, and says what became of each.
//
// An action is one press of a button. Its form hears "done" if it counted. The document hears "failed" if it did
// not, and "idle" when none is left.

import { closeDialogOf, openDialog } from "./dialogs.js";
import { all, announce, create, on, one, parse } from "./dom.js";
import { clearMessages, showError, showFailure, showNews, troubleIn } from "./messages.js";
import { askOutcome, rememberUnanswered, unansweredBeforeReload } from "./receipts.js";
import { showPage } from "./render.js";

// After this many milliseconds without an answer, pressing again is impatience and not a second action.
const SLOW = 1000;
const ASK_AGAIN_AFTER = 1500;

// The first is on its way, or in doubt.
const queue = [];
const timesEdited = new WeakMap();
let askNow = () => {};

export function isBusy() {
  return queue.length > 0;
}

// Whether an answer is on its way, which will bring the new page with it.
export function awaitsAnswer() {
  return isBusy() && !queue[0].inDoubt;
}

export function isOverdue(form) {
  const first = queue[0];
  return Boolean(form) && first?.form === form && (first.inDoubt || performance.now() - first.sentAt > SLOW);
}

on("input", ({ target: { form } }) => {
  if (form) timesEdited.set(form, (timesEdited.get(form) ?? 0) + 1);
});

on("submit", onSubmit, { capture: true });

function onSubmit(event) {
  const { target: form, submitter } = event;
  if (!form.hasAttribute("hx-post")) return;
  const asked = one("[data-ask]", form);
  const lacksNumber = asked && !asked.value.trim() && submitter?.name !== "app";
  const action = newAction(form, submitter);
  if (lacksNumber || isSecondTap(action)) {
    event.preventDefault();
    event.stopPropagation();
    if (lacksNumber) asked.focus();
    return;
  }
  event.action = action;
}

function newAction(form, submitter) {
  // The values are read now, so that an action which has to wait sends what was there when it was pressed.
  const values = new FormData(form, submitter);
  const token = `press-${crypto.getRandomValues(new Uint32Array(3)).join("-")}`;
  values.set("token", token);
  const meant = [...values].filter(([name]) => !["token", "csrfmiddlewaretoken", "seen"].includes(name));
  return {
    form,
    values,
    token,
    csrf: values.get("csrfmiddlewaretoken"),
    label: labelOf(form, submitter ?? one("[type=submit]", form)),
    meaning: JSON.stringify([form.getAttribute("action"), meant]),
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

function isSecondTap(action) {
  const earlier = queue.findLast(({ meaning }) => meaning === action.meaning);
  if (!earlier) return false;
  if (earlier.inDoubt) {
    // It goes only if the first turns out not to have counted.
    action.repeats = earlier;
    return false;
  }
  if (action.form.hasAttribute("data-repeatable")) return isOverdue(action.form);
  return earlier.timesEdited === action.timesEdited;
}

on("htmx:confirm", (event) => {
  const action = event.detail.triggeringEvent?.action;
  if (!action) return;
  event.preventDefault();
  action.issueRequest = event.detail.issueRequest;
  action.waited = isBusy();
  clearMessages();
  enqueue(action);
});

on("htmx:configRequest", ({ detail }) => {
  const action = detail.triggeringEvent?.action;
  if (action) detail.parameters = action.values;
});

function enqueue(action) {
  queue.push(action);
  queueChanged();
  if (queue.length === 1) workThroughQueue();
  else askNow();
}

function queueChanged() {
  rememberUnanswered(queue);
  document.body.classList.toggle("sending", isBusy());
}

async function workThroughQueue() {
  while (isBusy()) {
    const action = queue[0];
    try {
      if (!action.inDoubt) await send(action);
      if (action.inDoubt) await findOut(action);
    } finally {
      queue.shift();
      queueChanged();
    }
  }
  announce("idle");
}

async function send(action) {
  if (action.repeats?.counted) return;
  if (action.waited && action.values.has("seen")) {
    // Undo and Next turn name what the page shows, which the actions before them have changed.
    const seen = action.form.isConnected && one("[name=seen]", action.form).value;
    if (!seen) return;
    action.values.set("seen", seen);
  }
  const xhr = await request(action);
  const answer = parse(xhr.response);
  if (xhr.status === 200) {
    finish(action);
    if (one("#page", answer)) showPage(one("#page", answer));
    else if (one("#form", answer)) openDialog(one("#form", answer));
  } else if (xhr.status === 422) {
    showRefusal(action, all("#errors > *", answer));
    fail();
  } else if (xhr.status >= 400 && xhr.status < 500) {
    showFailure(action.form, troubleIn(xhr, answer));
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
  action.sentAt = performance.now();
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
      showError(null, error);
    } else showError(action.form, error);
  }
}

async function findOut(action) {
  const cause = action.cause ?? (navigator.onLine ? "Scarbook did not answer." : "You are offline.");
  const doubt = showFailure(action.form, `${cause} Finding out whether ${action.label} counted…`);
  doubt.dataset.stays = "";
  let outcome = await askOutcome(action);
  while (!outcome) {
    giveUpWaitingActions();
    await pause();
    outcome = await askOutcome(action);
  }
  doubt.remove();
  action.counted = outcome.counted;
  if (outcome.counted) {
    showCounted(action, outcome.location);
  } else if (outcome.signedOut) {
    showFailure(action.form, `You are signed out. Sign in, and look in the log to see whether ${action.label} counted.`);
    fail();
  } else if (!queue.some(({ repeats }) => repeats === action)) {
    showFailure(action.form, `${action.cause ?? ""} ${action.label} was not applied, and can be sent again.`);
    fail();
  }
}

function pause() {
  return new Promise((resolve) => {
    askNow = resolve;
    setTimeout(resolve, ASK_AGAIN_AFTER);
  });
}

// Nothing is sent behind the GM's back when the server returns, minutes later.
function giveUpWaitingActions() {
  for (const action of queue.splice(1)) {
    if (action.inDoubt) queue.push(action);
    else if (!action.repeats) showFailure(null, `${action.label} was not applied: Scarbook cannot be reached.`);
  }
  queueChanged();
  announce("failed");
}

function showCounted(action, address) {
  const news = showNews(`${action.label} counted, though its answer was lost.`);
  const leadsAway = address && address !== location.pathname + location.search;
  if (action.form) finish(action);
  if (leadsAway && action.form) {
    announce("leaving");
    location.assign(address);
    return;
  }
  if (leadsAway) news.append(" ", create("a", { href: address, textContent: "Go there" }));
  announce("outdated");
}

function editedSince(action) {
  return timesEdited.get(action.form) !== action.timesEdited;
}

function finish(action) {
  // Typing since it was pressed has begun the next action, and stays.
  if (editedSince(action)) return;
  action.form.reset();
  announce("done", action.form);
  closeDialogOf(action.form);
}

function fail() {
  // After a failure, Undo would take back something else.
  const rest = queue.splice(1).filter((action) => !action.values?.has("seen"));
  queue.push(...rest);
  announce("failed");
}

addEventListener("online", () => askNow());
for (const action of unansweredBeforeReload()) enqueue({ ...action, inDoubt: true });
