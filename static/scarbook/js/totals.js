// A total in place of a die is typed as "=23". These are the two ways to say so without the "=".

import { create, dispatch, on, one } from "./dom.js";

// The button that last sent each form.
const submitters = new WeakMap();
// The offer that is showing: the box that it is for, and the error that holds it.
let offer = null;

function setTotal(box, isTotal) {
  box.value = box.value.replace(/^\s*=?/, isTotal ? "=" : "");
  dispatch("input", box);
}

// Turns the error for a number that the die cannot show into an offer.
export function offerTotal(box, error) {
  const button = create("button", { type: "button", textContent: "Use it as the total?" });
  button.addEventListener("click", () => {
    setTotal(box, true);
    const submitter = submitters.get(box.form);
    (submitter?.isConnected ? submitter : one("[type=submit]", box.form)).click();
  });
  error.replaceChildren(`${error.dataset.offersTotal} `, button);
  offer = { box, error };
}

on("submit", ({ target, submitter }) => submitters.set(target, submitter), { capture: true });

// Enter then goes on to send the form, as it always does. A key that is held down accepts nothing.
function acceptWithEnter({ key, repeat, target }) {
  if (key !== "Enter" || repeat || !offer?.error.isConnected) return;
  if (target.matches("input") && target.form === offer.box.form) setTotal(offer.box, true);
}

on("keydown", acceptWithEnter, { capture: true });

// The offer was for the number that was there.
on("input", ({ target }) => {
  if (target !== offer?.box) return;
  offer.error.remove();
  target.removeAttribute("aria-invalid");
  target.removeAttribute("aria-errormessage");
  offer = null;
});

// A phone's number pad has no "=", so this key floats over a box while a number is typed in it.
const totalKey = create("button", { type: "button", className: "total-key", textContent: "= total" });
totalKey.dataset.added = "";

function showTotalKey(box) {
  (box.closest("label") ?? box).after(totalKey);
  totalKey.setAttribute("aria-pressed", box.value.startsWith("="));
  totalKey.style.left = `${box.offsetLeft + box.offsetWidth}px`;
  totalKey.style.top = `${box.offsetTop}px`;
  totalKey.onclick = () => setTotal(box, !box.value.startsWith("="));
}

on("input", ({ target }) => {
  const isWanted = target.matches("[data-die]") && target.value && matchMedia("(pointer: coarse)").matches;
  if (isWanted) showTotalKey(target);
  else totalKey.remove();
});

// The box keeps the focus, and so the number pad.
totalKey.addEventListener("mousedown", (event) => event.preventDefault());
totalKey.tabIndex = -1;

for (const name of ["focusout", "submit"]) on(name, () => totalKey.remove(), { capture: true });
