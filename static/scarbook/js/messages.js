// Errors beside their fields, and news in the toast at the top of the page.

import { all, create, createError, on, one, visibleField } from "./dom.js";
import { offerTotal } from "./totals.js";

// In milliseconds.
const NEWS_DURATION = 30_000;
const NOTICE_DURATION = 8000;
const REFUSAL_DURATION = 10_000;

const toast = one("#toast");

function addToToast(message) {
  // The navigation takes from one line to three.
  toast.style.setProperty("--header-height", `${one(".top")?.offsetHeight ?? 0}px`);
  return toast.appendChild(message);
}

export function showNews(text, duration = NEWS_DURATION) {
  const news = addToToast(create("p", { className: "news", textContent: text }));
  setTimeout(() => news.remove(), duration);
  return news;
}

// Brief news that the next action does not clear, since that action may have been pressed before it.
export function showNotice(text) {
  all(".news", toast).find((news) => news.textContent === text)?.remove();
  showNews(text, NOTICE_DURATION).dataset.stays = "";
}

// An error in the toast that the next action does not clear. A click or Enter dismisses it.
export function showLastingError(text) {
  const error = showFailure(null, text);
  error.dataset.stays = "";
  error.title = "Click to dismiss";
  error.tabIndex = 0;
  error.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") error.remove();
  });
  return error;
}

export function showFailure(source, text) {
  const error = createError(text);
  showError(source, error);
  return error;
}

// For an error that leaves nothing to put right. One that is beside its field stays until that is sent again.
export function expire(error) {
  if (toast.contains(error)) setTimeout(() => error.remove(), REFUSAL_DURATION);
}

// `source` is the form or link that failed, if it is still there.
export function showError(source, error) {
  error.dataset.added = "";
  if (!source?.isConnected || source.closest("[hidden]")) {
    addToToast(error);
    return;
  }
  const input = visibleField(source, error.dataset.for);
  if (input) showBeside(input, error);
  else showUnder(source, error);
}

function showBeside(input, error) {
  error.id = `error-${input.name}`;
  input.setAttribute("aria-invalid", "true");
  input.setAttribute("aria-errormessage", error.id);
  input.closest(".field, li:not(.row), form").append(error);
  if (error.dataset.offersTotal) offerTotal(input, error);
  input.closest("details")?.setAttribute("open", "");
  const isFirst = all("[aria-invalid=true]").length === 1;
  if (isFirst) input.focus({ preventScroll: input.form.id === "hit" });
}

function showUnder(source, error) {
  const hasRoom = source.closest("dialog") || one("[data-ask], .field", source);
  if (!hasRoom) addToToast(error);
  else if (source.matches("form")) source.append(error);
  else source.parentElement.append(error);
  one("#amount", source)?.focus({ preventScroll: true });
  if (source.id !== "hit") error.scrollIntoView({ block: "nearest" });
}

export function clearMessages() {
  for (const message of all(".error, .errorlist, .news")) {
    if (!message.hasAttribute("data-stays")) message.remove();
  }
  for (const input of all("[aria-invalid]")) {
    input.removeAttribute("aria-invalid");
    input.removeAttribute("aria-errormessage");
  }
}

// Returns what to say of an answer that is neither a page nor a refusal.
export function errorTextOf(xhr, answer) {
  if (xhr.status === 401) return "You are signed out, so nothing was changed. Reload the page to sign in.";
  return one("#trouble", answer)?.textContent ?? `That failed (error ${xhr.status}).`;
}

on("click", ({ target }) => {
  if (toast.contains(target)) target.closest("p")?.remove();
});
