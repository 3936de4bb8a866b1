// Finds out what became of an action whose answer was lost, also after a reload.

import { fetchWithin } from "../dom.js";

const TIMEOUT = 8000;
const STORAGE_KEY = "scarbook-unanswered";
const STORED_PROPERTIES = ["token", "csrf", "label", "address", "signature"];

export function rememberUnanswered(actions) {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(actions, STORED_PROPERTIES));
  } catch {
    // Some browsers allow no storage. Then only a reload loses track.
  }
}

export function unansweredBeforeReload() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY)) ?? [];
  } catch {
    return [];
  }
}

// Returns { counted, location }, or { signedOut }, or null while the server cannot say. Once it has said that an
// action did not count, it will refuse that action even if it arrives after all.
export async function askOutcome({ token, csrf, answered }) {
  const body = new URLSearchParams({ token, csrfmiddlewaretoken: csrf });
  if (answered) body.set("answered", "1");
  try {
    const response = await fetchWithin(TIMEOUT, document.body.dataset.outcome, {
      method: "POST",
      headers: { "HX-Request": "true" },
      body,
    });
    if (response.status === 401 || response.status === 403) return { signedOut: true };
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}
