// What the pages of play load: the hit bar, the keys, and where the focus goes next.

import { all, on, one } from "../dom.js";
import "./keys.js";
import { showNotice } from "../messages.js";
import { fetchFreshPage } from "../live/render.js";
import "./suggestions.js";

// Most pages have no forecast, and do without its script.
function loadForecast() {
  if (one("[data-forecast]")) import("../forecast.js");
}

function closeEditor(editor) {
  one(".pencil", editor.closest(".row")).focus();
  editor.remove();
}

function showWhoIsNext() {
  if (document.activeElement.matches("input, textarea, select")) return;
  one("#initiative [inputmode]")?.focus();
  one(".row.acting")?.scrollIntoView({ block: "nearest" });
}

on("settled", loadForecast);
loadForecast();
// The page's pieces come while the first amount is typed, so that even that hit has a small answer.
one("#amount")?.addEventListener("focus", fetchFreshPage, { once: true });

on("submit", ({ target: form }) => {
  if (form.matches(".row .urgent > *")) one("button.hp", form.closest(".row"))?.focus({ preventScroll: true });
});

on("done", ({ target: form }) => {
  if (form.matches(".editor")) closeEditor(form);
  if (form.matches("#spawn")) document.activeElement.blur();
  if (form.matches("#next, #initiative, #run")) on("settled", showWhoIsNext, { once: true });
});

// The app would roll in the place of a die that was typed and not entered.
on("click", (event) => {
  const check = event.target.matches("[value=deal], [value=roll]") && event.target.closest(".check");
  const typed = check && all("[name=roll]", check).find((box) => box.value.trim());
  if (!typed) return;
  event.preventDefault();
  typed.focus();
  showNotice("Enter the roll that you typed first, or empty its box.");
});

on("input", ({ target }) => {
  if (target.matches(".entrant [inputmode]")) one("[type=checkbox]", target.closest(".entrant")).checked = true;
});

on("click", ({ target }) => {
  const cancel = target.closest("[data-cancel]");
  if (cancel) closeEditor(cancel.form);
});
