// Makes a live element match a fresh one while keeping the nodes that are already there, and with them the focus,
// half-typed values, open folds and the scroll position.

// The page's own scripts set these, not the server.
const OWN_ATTRIBUTES = new Set(["open", "aria-invalid", "aria-pressed", "aria-errormessage", "data-healing"]);

const keyOf = (node) => node.getAttribute?.("id") ?? (node.nodeName === "OPTION" ? `=${node.value}` : "");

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
  const kindOf = (node) => `${node.nodeName} ${keyOf(node)} ${node.getAttribute?.("name")}`;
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
