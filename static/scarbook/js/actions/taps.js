// A double click is one click.

import { on } from "../dom.js";

// In milliseconds. Undo is often clicked several times running, on purpose.
const DOUBLE_CLICK = 300;
const DOUBLE_CLICK_IF_REPEATABLE = 170;
const TIME_TO_LEAVE = 5000;

let lastClick = 0;
let leftAt = -Infinity;

// The answer to a first click can come before the second.
function ignoreDoubleClick(event) {
  const button = event.target.closest("button[type=submit]:not(.hp)");
  if (!button) return;
  const limit = button.form?.hasAttribute("data-repeatable") ? DOUBLE_CLICK_IF_REPEATABLE : DOUBLE_CLICK;
  if (event.detail > 1 && event.timeStamp - lastClick < limit) event.preventDefault();
  else lastClick = event.timeStamp;
}

// A second tap on a form that leaves the page would throw the first one's answer away.
function ignoreSecondSubmit(event) {
  if (!event.target.matches("[method=post]:not([hx-post]):not([enctype])")) return;
  if (event.timeStamp - leftAt < TIME_TO_LEAVE) event.preventDefault();
  else leftAt = event.timeStamp;
}

on("click", ignoreDoubleClick, { capture: true });
on("submit", ignoreSecondSubmit, { capture: true });
addEventListener("pageshow", () => {
  leftAt = -Infinity;
});
