// Keeps the page current. The stream says only which version the campaign is at; the page then fetches itself.

const SILENCE = 35_000;
const busy = () => document.querySelector("form.htmx-request");
const page = () => document.getElementById("page");

export function follow(show) {
  if (!page().dataset.stream) return;
  let socket, watchdog, retry, fetching, leaving;
  let newest = 0;
  let failures = 0;

  function report(state, words) {
    const light = document.getElementById("connection");
    light.className = `connection ${state}`;
    if (light.textContent !== words) light.textContent = words;
  }

  async function fetchPage() {
    const headers = { "HX-Request": "true", "HX-Current-URL": location.href };
    const response = await fetch(location.href, { headers, signal: AbortSignal.timeout(8000) });
    if (response.headers.has("HX-Redirect")) return location.assign(response.headers.get("HX-Redirect"));
    // What the page showed is gone, or is no longer ours to see.
    if ([401, 403, 404].includes(response.status) && !leaving && !busy()) {
      const typed = [...document.querySelectorAll("dialog[open] textarea")].find((box) => box.value !== box.defaultValue);
      if (typed) return warnOfLoss(typed.form);
      return location.replace(document.querySelector("nav a")?.href ?? location.pathname);
    }
    if (!response.ok) throw new Error(response.statusText);
    document.getElementById("gone")?.remove();
    show(new DOMParser().parseFromString(await response.text(), "text/html").getElementById("page"));
  }

  // It counts as a failure, so that the page is asked for again until it is back or the dialog is closed.
  function warnOfLoss(form) {
    const textContent = "This page is gone, so this cannot be saved. Copy what you have typed before you close it.";
    if (!form.querySelector("#gone")) {
      form.prepend(Object.assign(document.createElement("p"), { id: "gone", className: "error", role: "alert", textContent }));
    }
    throw new Error(textContent);
  }

  async function catchUp() {
    // The answer to an action of our own is the new page already.
    if (fetching || newest <= page().dataset.version || busy()) return;
    const wanted = newest;
    fetching = true;
    await fetchPage().catch(drop);
    fetching = false;
    if (newest > wanted) catchUp();
  }

  function connect() {
    hangUp();
    socket = new WebSocket(location.origin.replace("http", "ws") + page().dataset.stream);
    socket.onclose = drop;
    socket.onmessage = ({ data }) => {
      failures = 0;
      newest = Math.max(newest, Number(data));
      report("live", "Live");
      expectNewsWithin(SILENCE);
      catchUp();
    };
    expectNewsWithin(8000);
  }

  function expectNewsWithin(time) {
    clearTimeout(watchdog);
    watchdog = setTimeout(drop, time);
  }

  function hangUp() {
    clearTimeout(watchdog);
    clearTimeout(retry);
    if (socket) socket.onclose = socket.onmessage = null;
    socket?.close();
    newest = 0;
  }

  // The first try is at once and unannounced: a stream also ends when someone else loses access.
  function drop() {
    hangUp();
    if (failures) report("lost", "Offline: reconnecting");
    retry = setTimeout(reconnect, Math.min(failures++ * 500, 2500));
  }

  // The page comes first, since it carries the stream's current address. A restored backup has an older version.
  function reconnect() {
    hangUp();
    page().dataset.version = 0;
    fetchPage().then(connect, drop);
  }

  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    leaving = detail.xhr.getResponseHeader("HX-Redirect");
    setTimeout(catchUp);
  });
  document.addEventListener("htmx:sendError", reconnect);
  document.addEventListener("visibilitychange", () => document.hidden || reconnect());
  addEventListener("pageshow", ({ persisted }) => persisted && reconnect());
  for (const name of ["online", "offline"]) addEventListener(name, reconnect);
  connect();
}

// The page's own scripts set these, not the server.
const OWN_ATTRIBUTES = new Set(["open", "aria-invalid", "aria-pressed", "aria-errormessage", "data-healing"]);

const keyOf = (node) => node.getAttribute?.("id") ?? (node.nodeName === "OPTION" ? `=${node.value}` : "");
// htmx keeps its listeners on a link or form, so one of its own must never be turned into a plain one.
const kindOf = (node) => [node.nodeName, keyOf(node), node.getAttribute?.("name"), node.matches?.("[hx-get], [hx-post]")].join();

// Makes a live element match a fresh one while keeping the nodes that are already there, and with them the focus,
// half-typed values, open folds and the scroll position.
export function morph(live, fresh) {
  const focused = document.activeElement;
  update(live, fresh);
  // Moving a row in the order drops the focus.
  if (focused !== document.activeElement && focused.isConnected) focused.focus({ preventScroll: true });
}

function update(live, fresh) {
  if (live.nodeType !== Node.ELEMENT_NODE) {
    if (live.nodeValue !== fresh.nodeValue) live.nodeValue = fresh.nodeValue;
    return;
  }
  if (live.hasAttribute("data-keep") || live.isEqualNode(fresh)) return;
  for (const name of live.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !OWN_ATTRIBUTES.has(name)) live.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (live.getAttribute(name) !== value) live.setAttribute(name, value);
  }
  updateChildren(live, fresh);
}

function updateChildren(live, fresh) {
  // Children pair up by kind and key, in order. Those that a script added stay where they are.
  const spare = new Map();
  const ours = (node) => node.hasAttribute?.("data-added");
  for (const node of live.childNodes) {
    if (!ours(node)) spare.set(kindOf(node), [...(spare.get(kindOf(node)) ?? []), node]);
  }
  const pairs = [...fresh.childNodes].map((node) => [spare.get(kindOf(node))?.shift(), node]);
  for (const node of [...spare.values()].flat()) node.remove();

  let cursor = live.firstChild;
  for (const [old, node] of pairs) {
    // Text is cheap to move, and an element is not: step over text to reach one that is in its place already.
    while (cursor && (ours(cursor) || (old?.tagName && !cursor.tagName))) cursor = cursor.nextSibling;
    if (old === cursor) cursor = cursor.nextSibling;
    else live.insertBefore(old ?? node, cursor);
    if (old) update(old, node);
  }
}
