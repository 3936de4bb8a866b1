// The hit bar: choosing targets, and who takes half or double.

import { all, create, dispatch, on, one } from "./dom.js";
import { stopPreview } from "./previews.js";

// The targets of a hit that is on its way, or that was refused, make room for the next ones chosen.
let sent = false;
let lastTarget = null;

function addTarget(hpButton) {
  if (sent) clearTargets();
  lastTarget = hpButton;
  if (!one(`#targets [name=who][value="${hpButton.value}"]`)) {
    one("#targets").append(targetChip(hpButton.value, hpButton.closest("[data-character]").dataset.character));
  }
  markTargets();
  focusAmount();
  one("#amount").select();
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

function markTargets() {
  const targeted = new Set(all("#targets [name=who]").map((input) => input.value));
  for (const button of all("button.hp")) button.ariaPressed = targeted.has(button.value);
}

export function focusLastTarget() {
  if (!document.activeElement.closest("#hit, #amount")) return;
  document.activeElement.blur();
  lastTarget?.focus({ preventScroll: true });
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

on("submit", ({ target: form, submitter }) => {
  // Targets left with no amount belong to the turn that is ending.
  if (form.id === "next" && !one("#amount")?.value) clearTargets();
  if (!form.matches("#hit, #own-hit")) return;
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

on("settled", markTargets);
