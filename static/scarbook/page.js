// Sends forms and shows the answers: the page morphed into place, a dialog, or errors beside their fields.

import { follow, morph } from "./live.js";

const OFFLINE = "You are offline, so that was not applied. Send it again when you are back.";
const UNANSWERED = "Scarbook did not answer: treat that as not applied. Send it again, and it will count only once.";

const dialog = document.getElementById("dialog");
const toast = document.getElementById("toast");
const on = (name, listener, capture) => document.addEventListener(name, listener, capture);
const field = (form, name) => form.querySelector(`[name="${CSS.escape(name)}"]:not([type=hidden])`);
document.documentElement.classList.add("js");

// A form keeps its token until it succeeds, so a double tap or a retry is one action.
const tokens = new WeakMap();
const unanswered = new WeakSet();
// A dialog with prose or a new character in it that Escape closed comes back as it was. Its × discards it.
const drafts = new Map();

on("input", ({ target, target: { form } }) => {
  // Typing begins the next action, unless it is one that got no answer being typed again.
  if (form && !unanswered.has(form)) tokens.delete(form);
  if (target.matches("#dialog form textarea, #dialog form:has(#preview) *")) drafts.set(form.getAttribute("action"), target.closest("#form"));
  showWhatApplies();
});

// The answer to a first click can come before the second, and bring a fresh token with it.
let lastClick = 0;
on("click", (event) => {
  if (!event.target.closest("button[type=submit]:not(.hp)")) return;
  if (event.detail > 1 && event.timeStamp - lastClick < 300) event.preventDefault();
  lastClick = event.timeStamp;
}, true);

on("submit", (event) => {
  const { target: form, submitter } = event;
  // An upload leaves the page, and has no token to guard it.
  if (form.hasAttribute("data-once")) setTimeout(() => Object.assign(submitter, { disabled: true, textContent: "Working…" }));
  if (!form.hasAttribute("hx-post")) return;
  const asked = form.querySelector("[data-ask]");
  if (asked && !asked.value.trim() && submitter?.name !== "app") {
    event.preventDefault();
    event.stopPropagation();
    return asked.focus();
  }
  if (!tokens.has(form)) tokens.set(form, crypto.getRandomValues(new Uint32Array(3)).join("-"));
  // Read the values now: a request that has to queue must send what was there when the button was pressed.
  event.values = new FormData(form, submitter);
  event.values.set("token", tokens.get(form));
}, true);

on("htmx:configRequest", ({ detail }) => {
  if (detail.triggeringEvent?.values) detail.parameters = detail.triggeringEvent.values;
});

on("htmx:beforeSwap", ({ detail }) => {
  const { xhr, requestConfig: { elt: source, triggeringEvent } } = detail;
  const answer = new DOMParser().parseFromString(xhr.response, "text/html");
  detail.shouldSwap = detail.isError = false;
  if (xhr.status !== 200 && xhr.status !== 422) return fail(source, trouble(xhr, answer));

  const editor = answer.querySelector("[data-into]");
  if (editor) return edit(editor, source.dataset.focus);
  const form = answer.getElementById("form");
  if (form) return source.hasAttribute("data-preview") ? preview(source, form) : open(form);
  const sent = triggeringEvent?.values;
  if (sent) clearErrors();
  if (sent && xhr.status === 200) finish(source, sent);
  unanswered.delete(source);
  catchUp(answer.getElementById("page"));
  for (const error of answer.querySelectorAll("#errors > *")) complain(source, error);
});

for (const name of ["htmx:sendError", "htmx:timeout"]) {
  on(name, ({ target }) => fail(target, navigator.onLine ? UNANSWERED : OFFLINE));
}

function trouble(xhr, answer) {
  if (xhr.status === 401) return "You are signed out, so nothing was changed. Reload the page to sign in.";
  return answer.getElementById("trouble")?.textContent ?? `That failed (error ${xhr.status}), and was not applied.`;
}

function catchUp(fresh) {
  const page = document.getElementById("page");
  // Answers can overtake each other.
  if (!fresh || Number(fresh.dataset.version) < Number(page.dataset.version)) return;
  morph(page, fresh);
  settle(page);
}

function settle(root) {
  htmx.process(root);
  showWhatApplies();
  document.dispatchEvent(new Event("settled"));
}

function open(fresh) {
  const form = drafts.get(fresh.querySelector("form")?.getAttribute("action")) ?? fresh;
  dialog.replaceChildren(form);
  settle(dialog);
  if (!dialog.open) dialog.showModal();
  const first = form.querySelector(".field :is(input:not([type=hidden]), select, textarea)");
  (first ?? form.querySelector("[data-close]")).focus();
  if (first?.matches("input")) first.select();
}

function edit(editor, name) {
  document.getElementById(editor.id)?.remove();
  document.getElementById(editor.dataset.into).append(editor);
  htmx.process(editor);
  const first = field(editor, name ?? "") ?? editor.querySelector("input:not([type=hidden])");
  first.focus();
  first.select();
}

function preview(source, form) {
  if (!source.isConnected) return;
  morph(document.getElementById("form"), form);
  settle(document.getElementById("form"));
}

function finish(form, sent) {
  // Typing since it was sent has begun the next action, and stays.
  if (tokens.get(form) !== sent.get("token")) return;
  tokens.delete(form);
  drafts.delete(form.getAttribute("action"));
  form.reset();
  form.dispatchEvent(new Event("done", { bubbles: true }));
  if (dialog.contains(form)) dialog.close();
}

function fail(source, message) {
  if (source.hasAttribute("data-preview")) return;
  unanswered.add(source);
  clearErrors();
  const error = Object.assign(document.createElement("p"), { className: "error", role: "alert", textContent: message });
  complain(source, error);
}

function complain(form, error) {
  error.dataset.added = "";
  const input = form.isConnected && field(form, error.dataset.for ?? "");
  if (!input) {
    const hasRoom = form.isConnected && (dialog.contains(form) || form.querySelector("[data-ask], .field"));
    if (hasRoom) (form.matches("form") ? form : form.parentElement).append(error);
    else toast.append(error);
    form.querySelector("#amount")?.focus({ preventScroll: true });
    return form.id === "hit" || error.scrollIntoView({ block: "nearest" });
  }
  error.id = `error-${input.name}`;
  input.setAttribute("aria-invalid", "true");
  input.setAttribute("aria-errormessage", error.id);
  input.closest(".field, li:not(.row), form").append(error);
  input.closest("details")?.setAttribute("open", "");
  if (document.querySelectorAll("[aria-invalid=true]").length === 1) input.focus({ preventScroll: form.id === "hit" });
}

function clearErrors() {
  for (const error of document.querySelectorAll(".error, .errorlist")) error.remove();
  for (const input of document.querySelectorAll("[aria-invalid]")) {
    input.removeAttribute("aria-invalid");
    input.removeAttribute("aria-errormessage");
  }
}

function showWhatApplies() {
  for (const input of document.querySelectorAll("[data-only-with]")) {
    const applies = input.dataset.values.split(" ").includes(field(input.form, input.dataset.onlyWith)?.value);
    (input.closest(".field") ?? input.closest("label")).hidden = !applies;
  }
}

on("click", ({ target }) => {
  const closing = target.closest("[data-close]")?.closest("dialog");
  drafts.delete(closing?.querySelector("form")?.getAttribute("action"));
  closing?.close();
  if (toast.contains(target)) toast.replaceChildren();
  if (target.dataset.copy) {
    // The clipboard API needs HTTPS, which a table's own network does not have.
    document.getElementById(target.dataset.copy).select();
    if (document.execCommand("copy")) target.textContent = "Copied";
  }
});
dialog.addEventListener("close", () => dialog.open || dialog.replaceChildren());
showWhatApplies();
follow(catchUp);
