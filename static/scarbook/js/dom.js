// Small helpers for the other scripts.

export function one(selector, root = document) {
  return root.querySelector(selector);
}

export function all(selector, root = document) {
  return [...root.querySelectorAll(selector)];
}

export function on(name, listener, options) {
  document.addEventListener(name, listener, options);
}

export function dispatch(name, target = document) {
  target.dispatchEvent(new Event(name, { bubbles: true }));
}

export function create(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

export function visibleField(form, name) {
  return one(`[name="${CSS.escape(name ?? "")}"]:not([type=hidden])`, form);
}

export function fetchWithin(milliseconds, address, options) {
  // Older phones and televisions have no AbortSignal.timeout.
  const request = new AbortController();
  setTimeout(() => request.abort(), milliseconds);
  return fetch(address, { ...options, signal: request.signal });
}

export function createError(textContent) {
  const error = create("p", { className: "error", textContent });
  error.setAttribute("role", "alert");
  return error;
}
