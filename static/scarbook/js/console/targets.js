// The hit bar: choosing targets, and who takes half or double.

import { all, create, dispatch, on, one } from "../dom.js";
import { focusFirstOf, rowsAround } from "../live/focus.js";
import { showNotice } from "../messages.js";
import { showForeseenHp, stopPreview } from "./previews.js";

// The targets of a hit that is on its way, or that was refused, make room for the next ones chosen.
let sent = false;
// The last target's row and its neighbours, for the focus to go back to.
let lastRows = [];

function addTarget(hpButton) {
  if (sent) clearTargets();
  lastRows = rowsAround(hpButton);
  if (!one(`#targets [name=who][value="${hpButton.value}"]`)) {
    one("#targets").append(targetChip(hpButton.value, hpButton.closest("[data-character]").dataset.character));
    showNewestChip(one("#targets"));
  }
  markTargets();
  focusAmount();
  one("#amount").select();
}

// On a phone the chips share one line, which scrolls.
export function showNewestChip(chips) {
  chips.classList.toggle("several", chips.children.length > 1);
  chips.scrollLeft = chips.scrollWidth;
}

// Drops the chips of those whom the page no longer offers as targets. Returns whether there were any.
export function dropGoneTargets(chips, { quietly }) {
  const gone = all("[name=who]", chips).filter((input) => !one(`button.hp[value="${input.value}"]`));
  for (const { parentElement: chip } of gone) {
    if (!quietly) showNotice(`${one("[data-drop]", chip).textContent} is no longer a target.`);
    chip.remove();
  }
  return gone.length > 0;
}

export function dropTarget(id) {
  one(`#targets [name=who][value="${id}"]`)?.parentElement.remove();
  markTargets();
}

function targetChip(id, name) {
  const chip = create("span");
  chip.append(
    create("input", { type: "hidden", name: "who", value: id }),
    create("input", { type: "hidden", name: `share${id}` }),
    chipButton(name, `Drop ${name} as a target`, { drop: "" }),
    chipButton("half", `half for ${name}`, { share: "half" }),
    chipButton("double", `double for ${name}`, { share: "double" }),
  );
  return chip;
}

function chipButton(textContent, ariaLabel, data) {
  const button = create("button", { type: "button", textContent, ariaLabel });
  Object.assign(button.dataset, data);
  return button;
}

function toggleShare(button) {
  const chip = button.parentElement;
  const input = one("[name^=share]", chip);
  input.value = input.value === button.dataset.share ? "" : button.dataset.share;
  for (const each of all("[data-share]", chip)) each.ariaPressed = each.dataset.share === input.value;
}

function focusAmount() {
  one("#amount").focus({ preventScroll: true });
  dispatch("input", one("#amount"));
}

export function clearTargets() {
  sent = false;
  one("#targets")?.replaceChildren();
  one("#hit")?.reset();
  one("[data-healing]")?.removeAttribute("data-healing");
  markTargets();
  stopPreview(one("#hit, #own-hit"));
}

export function markTargets() {
  const targeted = new Set(all("#targets [name=who], #attack-targets [name=who]").map((input) => input.value));
  for (const button of all("button.hp")) button.ariaPressed = targeted.has(button.value);
}

export function focusLastTarget() {
  if (!document.activeElement.closest("#hit, #amount")) return;
  document.activeElement.blur();
  focusFirstOf(lastRows);
}

// A phone's number pad has no d and no signs.
function toggleKeyboard(button) {
  const amount = button.form.elements.amount;
  amount.inputMode = amount.inputMode === "numeric" ? "text" : "numeric";
  button.ariaPressed = amount.inputMode === "text";
  amount.blur();
  amount.focus({ preventScroll: true });
}

on("click", (event) => {
  const button = event.target.closest("button");
  if (button?.matches(".hp")) {
    event.preventDefault();
    addTarget(button);
  } else if (button?.matches("#targets button")) {
    if (button.dataset.share) toggleShare(button);
    else button.parentElement.remove();
    sent = false;
    markTargets();
    focusAmount();
  } else if (button?.matches(".keyboard")) toggleKeyboard(button);
});

on("submit", ({ target: form, submitter, action }) => {
  // Targets left with no amount belong to the turn that is ending.
  if (form.id === "next" && !one("#amount")?.value) clearTargets();
  if (!form.matches("#hit, #own-hit")) return;
  // The preview knew nothing of an action that is still on its way.
  if (!action.waited) showForeseenHp(form, action.values.get("do"));
  stopPreview(form);
  if (form.id === "hit") {
    form.toggleAttribute("data-healing", submitter?.value === "heal");
    sent = true;
    // The focus leaves the bar at once, ready for the next key. A refusal brings the focus back.
    focusLastTarget();
  }
});

on("done", ({ target: form }) => {
  stopPreview(form);
  if (form.matches("#hit, #own-hit")) clearTargets();
  // A lost answer brought the focus back.
  if (form.id === "hit") focusLastTarget();
  if (form.elements.do?.value === "condition") {
    // The dialog gives the focus back to the bar as it closes.
    queueMicrotask(focusLastTarget);
    clearTargets();
  }
});

// In the amount, letters are text: the keys would seem dead once the dialog had closed.
on("opening", () => {
  if (document.activeElement.matches("#hit #amount")) focusLastTarget();
});

on("settled", () => {
  const chips = one("#targets");
  const dropped = chips && dropGoneTargets(chips, { quietly: sent });
  // Whoever has begun an amount stays in it, or the rest of it would be taken for keys.
  if (dropped && !chips.children.length && !one("#amount").value) focusLastTarget();
  markTargets();
});
