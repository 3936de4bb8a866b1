// An action is one press of a button, with the values that its form held then.

import { all, on, one } from "../dom.js";

const timesEdited = new WeakMap();

on("input", ({ target: { form } }) => {
  if (form) timesEdited.set(form, (timesEdited.get(form) ?? 0) + 1);
});

export function newAction(form, submitter) {
  // The values are read now, so that an action which has to wait sends what was there when it was pressed.
  const values = new FormData(form);
  // Before iOS 16.4, FormData does not take the button.
  if (submitter?.name) values.append(submitter.name, submitter.value);
  const token = `press-${crypto.getRandomValues(new Uint32Array(3)).join("-")}`;
  values.set("token", token);
  const fields = [...values].filter(([name]) => !["token", "csrfmiddlewaretoken", "seen"].includes(name));
  const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  return {
    form,
    address,
    values,
    token,
    csrf: values.get("csrfmiddlewaretoken"),
    label: labelOf(form, submitter ?? one("[type=submit]", form)),
    signature: JSON.stringify([address, fields]),
    timesEdited: timesEdited.get(form),
  };
}

function labelOf(form, button) {
  const name = button.ariaLabel ?? button.firstChild.textContent.trim();
  const title = form.closest("#form")?.querySelector("h1").textContent;
  const targets = all("[data-drop]", form).map((target) => target.textContent);
  const number = one("[data-ask]", form)?.value;
  return `“${[title?.startsWith(name) ? "" : name, title, ...targets, number].filter(Boolean).join(" · ")}”`;
}

// Next turn, Undo and Redo name the turn or the entry that the page shows.
export function dependsOnPage(action) {
  return Boolean(action.values?.has("seen"));
}

export function editedSince(action) {
  return timesEdited.get(action.form) !== action.timesEdited;
}
