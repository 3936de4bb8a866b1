// What every page loads.

import "./actions/sending.js";
import "./actions/presses.js";
import { on, one } from "./dom.js";
import { follow } from "./live/live.js";
import "./actions/taps.js";
import "./actions/uploads.js";

document.documentElement.classList.add("js");
if (one("#page").dataset.stream) follow();

on("click", ({ target }) => {
  if (!target.dataset.copy) return;
  // The clipboard API needs HTTPS, which a table's own network does not have.
  document.getElementById(target.dataset.copy).select();
  if (document.execCommand("copy")) target.textContent = "Copied";
});
