// Makes a live element match a fresh one while keeping the nodes that are already there, and with them the focus,
// half-typed values, open folds and the scroll position.

// The page's own scripts set these, not the server.
const OWN_ATTRIBUTES = new Set(["open", "aria-invalid", "aria-pressed", "aria-errormessage", "data-healing"]);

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
  updateAttributes(live, fresh);
  updateChildren(live, fresh);
}

function updateAttributes(live, fresh) {
  for (const name of live.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !OWN_ATTRIBUTES.has(name)) live.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    // The keyboard that was chosen for a box stays.
    if (live.getAttribute(name) !== value && name !== "inputmode") live.setAttribute(name, value);
  }
}

// Children with the same key pair up, in order. Those that a script added stay where they are.
function updateChildren(live, fresh) {
  const unpaired = new Map();
  for (const node of live.childNodes) {
    if (addedByScript(node)) continue;
    const key = keyOf(node);
    if (!unpaired.has(key)) unpaired.set(key, []);
    unpaired.get(key).push(node);
  }
  const pairs = [...fresh.childNodes].map((node) => [unpaired.get(keyOf(node))?.shift(), node]);
  for (const node of [...unpaired.values()].flat()) node.remove();

  let cursor = live.firstChild;
  for (const [old, node] of pairs) {
    // Text is cheap to move, and an element is not: step over text to reach one that is in its place already.
    while (cursor && (addedByScript(cursor) || (old?.tagName && !cursor.tagName))) cursor = cursor.nextSibling;
    if (old === cursor) cursor = cursor.nextSibling;
    else live.insertBefore(old ?? node, cursor);
    if (old) update(old, node);
  }
}

function addedByScript(node) {
  return node.hasAttribute?.("data-added");
}

function keyOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const id = node.nodeName === "OPTION" ? node.value : node.getAttribute("id");
  // htmx keeps its listeners on a link or form, so one of its own must never be turned into a plain one.
  const usesHtmx = node.matches("[hx-get], [hx-post]");
  return [node.nodeName, id, node.getAttribute("name"), usesHtmx].join();
}
