// What every page loads.

import "./actions.js";
import { on, one } from "./dom.js";
import { follow } from "./live.js";
import "./taps.js";
import "./uploads.js";

document.documentElement.classList.add("js");
if (one("#page").dataset.stream) follow();

on("click", ({ target }) => {
  if (!target.dataset.copy) return;
  // The clipboard API needs HTTPS, which a table's own network does not have.
  document.getElementById(target.dataset.copy).select();
  if (document.execCommand("copy")) target.textContent = "Copied";
});
