// Sends actions one at a time, in the order pressed. The document hears "idle" when none is left.

import { dependsOnPage, editedSince } from "./action.js";
import { openDialog } from "../dialogs.js";
import { all, create, dispatch, on, one } from "../dom.js";
import { askAgainNow, waitForOutcome } from "./lost-answers.js";
import { clearMessages, errorTextOf, expire, showError, showFailure, showLastingError } from "../messages.js";
import { fail, finish, forgetNotApplied, isBusy, queue, queueChanged } from "./queue.js";
import { unansweredBeforeReload } from "./receipts.js";
import { askForNewPieces, showPage } from "../live/render.js";

on("htmx:confirm", (event) => {
  const action = event.detail.triggeringEvent?.action;
  if (!action) return;
  event.preventDefault();
  action.issueRequest = event.detail.issueRequest;
  action.waited = isBusy();
  clearMessages();
  forgetNotApplied(action);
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
  else askAgainNow();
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

for (const action of unansweredBeforeReload()) enqueue({ ...action, inDoubt: true });
