// Keeps the page current. The stream says which version the campaign is at, and the page then fetches itself.

import { awaitsAnswer, isBusy } from "../actions/queue.js";
import { all, createError, on, one } from "../dom.js";
import { forgetPieces, requestPage, showPage } from "./render.js";

// In milliseconds. The server speaks every 15 seconds, even with no news.
const LONGEST_SILENCE = 35_000;
const LONGEST_WAIT = 8000;
// In pixels, from the top of the page.
const LIGHT_TOP = 12;

let socket, silenceTimer, retryTimer;
let newestVersion = 0;
let failures = 0;
let fetching = false;
let leaving = false;
let connection = ["", "Connecting"];

export function follow() {
  on("htmx:afterRequest", ({ detail }) => {
    leaving = Boolean(detail.xhr.getResponseHeader("HX-Redirect"));
    setTimeout(catchUp);
  });
  on("leaving", () => {
    leaving = true;
  });
  for (const name of ["htmx:sendError", "outdated"]) on(name, reconnect);
  for (const name of ["online", "offline"]) addEventListener(name, reconnect);
  on("visibilitychange", () => {
    if (!document.hidden) reconnect();
  });
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    // The form that left this page has used up its token.
    forgetPieces();
    reconnect();
  });
  // A page with a new layout brings a new light.
  on("settled", () => showConnection(...connection));
  addEventListener("scroll", keepLightInView, { passive: true });
  keepLightInView();
  connect();
}

function keepLightInView() {
  document.documentElement.classList.toggle("scrolled", scrollY > LIGHT_TOP);
}

function showConnection(state, words) {
  connection = [state, words];
  const light = one("#connection");
  light.className = `connection ${state}`;
  if (light.textContent !== words) light.textContent = words;
}

async function fetchPage() {
  const { response, page } = await requestPage();
  if (response.headers.has("HX-Redirect")) {
    location.assign(response.headers.get("HX-Redirect"));
  } else if ([401, 403, 404].includes(response.status) && !leaving && !isBusy()) {
    leaveGonePage();
  } else if (response.ok) {
    one("#gone")?.remove();
    showPage(page);
  } else throw new Error(response.statusText);
}

// What the page showed is gone, or is no longer ours to see.
function leaveGonePage() {
  const typed = all("dialog[open] textarea").find((box) => box.value !== box.defaultValue);
  if (!typed) {
    location.replace(one("nav a")?.href ?? location.pathname);
    return;
  }
  const textContent = "This page is gone, so this cannot be saved. Copy what you have typed before you close it.";
  if (!one("#gone")) typed.form.prepend(Object.assign(createError(textContent), { id: "gone" }));
  // It counts as a failure, so that the page is asked for again until it is back or the dialog is closed.
  throw new Error(textContent);
}

async function catchUp() {
  if (fetching || newestVersion <= one("#page").dataset.version || awaitsAnswer()) return;
  const wanted = newestVersion;
  fetching = true;
  await fetchPage().catch(retryLater);
  fetching = false;
  if (newestVersion > wanted) catchUp();
}

function connect() {
  disconnect();
  socket = new WebSocket(location.origin.replace("http", "ws") + one("#page").dataset.stream);
  socket.onclose = retryLater;
  socket.onmessage = ({ data }) => {
    failures = 0;
    const [version, only, ...heroes] = data.split(" ");
    if (only) skipUnlessConcerned(Number(version), heroes);
    newestVersion = Math.max(newestVersion, Number(version));
    showConnection("live", "Live");
    resetSilenceTimer(LONGEST_SILENCE);
    catchUp();
  };
  resetSilenceTimer(LONGEST_WAIT);
}

// A sheet can say which heroes it depends on. It is then as good as new after a blow on anyone else.
function skipUnlessConcerned(version, heroes) {
  const page = one("#page");
  const mine = one("[data-only]")?.dataset.only.split(" ");
  const concerned = !mine || mine.some((id) => heroes.includes(id)) || one("dialog[open]");
  if (!concerned && Number(page.dataset.version) === version - 1) page.dataset.version = version;
}

function resetSilenceTimer(time) {
  clearTimeout(silenceTimer);
  silenceTimer = setTimeout(retryLater, time);
}

function disconnect() {
  clearTimeout(silenceTimer);
  clearTimeout(retryTimer);
  newestVersion = 0;
  if (!socket) return;
  socket.onclose = null;
  socket.onmessage = null;
  socket.close();
}

// The first try is at once and unannounced: a stream also ends when someone else loses access.
function retryLater() {
  disconnect();
  if (failures) showConnection("lost", "Offline: reconnecting");
  retryTimer = setTimeout(reconnect, Math.min(failures * 500, 2500));
  failures += 1;
}

// The page comes first, since it carries the stream's current address. A restored backup has an older version.
function reconnect() {
  disconnect();
  one("#page").dataset.version = 0;
  fetchPage().then(connect, retryLater);
}
