// Sends the forms that carry a file. If the browser sent them itself, a server that is away would cost the page.

import { all, create, on, one, parse } from "../dom.js";
import { clearMessages, showFailure } from "../messages.js";
import { settle } from "../live/render.js";

on("submit", async (event) => {
  const { target: form, submitter } = event;
  if (form.enctype !== "multipart/form-data") return;
  event.preventDefault();
  if (one("[aria-busy=true]", form)) return;
  const button = submitter ?? one("[type=submit]", form);
  clearMessages();
  button.setAttribute("aria-busy", "true");
  const leaves = await upload(form, button);
  if (!leaves) button.removeAttribute("aria-busy");
});

// Returns whether the answer leads to another page.
async function upload(form, button) {
  const body = new FormData(form);
  if (button.name) body.append(button.name, button.value);
  try {
    const response = await fetch(form.action, { method: "POST", body });
    if (response.redirected) location.assign(response.url);
    else showAnswer(form, response.status, parse(await response.text()));
    return response.redirected;
  } catch {
    // The form's token makes it count once, even if only the answer was lost.
    showFailure(form, "Scarbook did not answer. Try again.");
    return false;
  }
}

function showAnswer(form, status, answer) {
  if (status !== 200 && status !== 422) {
    showFailure(form, one("#trouble", answer)?.textContent ?? `That failed (error ${status}). Try again.`);
  } else if (form.closest("dialog")) {
    for (const error of all(".errorlist, .error", answer)) showFailure(form, error.textContent);
  } else {
    one("main").replaceWith(one("main", answer));
    settle(one("main"));
    scrollTo(0, 0);
  }
}

function formForDropped({ dataTransfer }) {
  return dataTransfer.types.includes("Files") && !one("dialog[open]") && one("#dropped-pdfs");
}

on("dragover", (event) => {
  if (formForDropped(event)) event.preventDefault();
});

on("drop", (event) => {
  const form = formForDropped(event);
  if (!form) return;
  event.preventDefault();
  one("[type=file]", form)?.remove();
  form.append(create("input", { type: "file", name: "pdfs", multiple: true, files: event.dataTransfer.files }));
  // The browser sends this one itself, since a live page would morph the preview away.
  form.submit();
});

// The Back button can bring the page back as it was left.
addEventListener("pageshow", () => one("button[aria-busy]")?.removeAttribute("aria-busy"));
