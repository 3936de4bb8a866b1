// Forms that are fetched into the page: in the dialog, or in place on a row.

import { all, create, dispatch, on, one, parse, visibleField } from "./dom.js";
import { errorTextOf, expire, showFailure } from "./messages.js";
import { morph } from "./live/morph.js";
import { refreshPreviews, settle } from "./live/render.js";
import { centreDialog, keepingDialogSteady } from "./live/steady.js";

const dialog = one("#dialog");

// A dialog with real work in it that Escape closed comes back as it was. Its × discards it.
const drafts = new Map();

function addressOf(section) {
  return one("form", section)?.getAttribute("action");
}

function holdsRealWork(box) {
  const form = box.closest("#dialog form");
  return form && (box.matches("textarea") || one("[data-preview=form]", form));
}

export function openDialog(fresh) {
  const draft = drafts.get(addressOf(fresh));
  const section = draft ?? fresh;
  dialog.replaceChildren(section);
  centreDialog();
  settle(dialog);
  if (draft) {
    for (const output of all("output", draft)) output.replaceChildren();
    refreshPreviews(draft);
  }
  if (!dialog.open) {
    // The dialog will give the focus back to whatever has it after this.
    dispatch("opening");
    dialog.showModal();
  }
  const first = one(".field input:not([type=hidden]), .field select, .field textarea", section);
  (first ?? one("[data-close]", section)).focus();
  if (first?.matches("input")) first.select();
}

function openEditor(editor, fieldName) {
  document.getElementById(editor.id)?.remove();
  document.getElementById(editor.dataset.into).append(editor);
  htmx.process(editor);
  const first = visibleField(editor, fieldName) ?? one("input:not([type=hidden])", editor);
  first.focus();
  first.select();
}

function showPreview(source, answer) {
  if (source.dataset.preview !== "sums") {
    const part = `#${source.dataset.preview}`;
    morph(one(part), one(part, answer));
    settle(one(part));
    return;
  }
  const form = source.closest("form");
  for (const output of all("output.becomes", form)) {
    output.textContent = answer.getElementById(output.id)?.textContent ?? "";
  }
  updateUntouchedBoxes(form, answer);
}

// Each box has a hidden twin, which tells the server what the box showed. Both follow the campaign until it is edited.
function updateUntouchedBoxes(form, answer) {
  for (const twin of all("[name^=initial-]", form)) {
    const name = twin.name.replace("initial-", "");
    const box = visibleField(form, name);
    const stored = one(`[name="${twin.name}"]`, answer)?.value ?? twin.value;
    const untouched = box?.value === twin.value && !form.elements[`retyped-${name}`];
    if (!untouched || stored === twin.value) continue;
    // It may be selected, ready to be typed over.
    const selected = box === document.activeElement && box.selectionEnd - box.selectionStart === box.value.length;
    twin.value = stored;
    box.value = stored;
    if (selected) box.select();
  }
}

on("htmx:beforeSwap", ({ detail }) => {
  detail.shouldSwap = false;
  detail.isError = false;
  const { xhr, requestConfig } = detail;
  const source = requestConfig.elt;
  // actions.js deals with the answers to forms.
  if (source.matches("form")) return;
  const answer = parse(xhr.response);
  const editor = one("[data-into]", answer);
  if (source.hasAttribute("data-preview")) {
    if (source.isConnected && xhr.status === 200) keepingDialogSteady(() => showPreview(source, answer));
  } else if (xhr.status !== 200) expire(showFailure(source, errorTextOf(xhr, answer)));
  else if (editor) openEditor(editor, source.dataset.focus);
  else if (one("#form", answer)) openDialog(one("#form", answer));
});

for (const name of ["htmx:sendError", "htmx:timeout"]) {
  on(name, ({ target }) => {
    if (target.matches("[hx-get]")) expire(showFailure(target, "Scarbook did not answer. Try again."));
  });
}

on("input", ({ target }) => {
  if (holdsRealWork(target)) drafts.set(addressOf(dialog), one("#form"));
  // A number that is typed in place is set, even if it is the one that the editor opened with.
  const retyped = `retyped-${target.name}`;
  if (target.matches(".editor [inputmode]") && !target.form.elements[retyped]) {
    target.form.append(create("input", { type: "hidden", name: retyped }));
  }
});

export function closeDialogOf(form) {
  drafts.delete(form.getAttribute("action"));
  if (dialog.contains(form)) dialog.close();
}

on("click", ({ target }) => {
  const closing = target.closest("[data-close]")?.closest("dialog");
  if (!closing) return;
  drafts.delete(addressOf(closing));
  closing.close();
});

dialog.addEventListener("close", () => {
  if (!dialog.open) dialog.replaceChildren();
});
