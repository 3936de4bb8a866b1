// Holds the queue while an action's answer is lost, and then says what became of it.

import { editedSince } from "./action.js";
import { create, dispatch, one } from "../dom.js";
import { showFailure, showNews } from "../messages.js";
import { fail, finish, queue, queueChanged, showNotApplied } from "./queue.js";
import { askOutcome } from "./receipts.js";
import { fetchFreshPage, showPage } from "../live/render.js";

// In milliseconds.
const RETRY_DELAY = 1500;

let endPause = () => {};

export function askAgainNow() {
  endPause();
}

addEventListener("online", askAgainNow);

export async function waitForOutcome(action) {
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
