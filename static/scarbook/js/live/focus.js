// Keeps the focus among the rows when the one that has it is slain, leaves or loses its button.

import { all, one } from "../dom.js";

export function focusOnRow(row) {
  const control = one("button.hp", row) ?? one("a[href]", row);
  control?.focus({ preventScroll: true });
  // One that is folded away takes no focus.
  return control === document.activeElement;
}

// Returns the ids of this element's row, then of those after it, and then of those before it, nearest first.
export function rowsAround(element) {
  const rows = all(".row").map((row) => row.id);
  const here = rows.indexOf(element?.closest(".row")?.id);
  return here < 0 ? [] : [...rows.slice(here), ...rows.slice(0, here).reverse()];
}

export function focusFirstOf(ids) {
  for (const id of ids) {
    const row = document.getElementById(id);
    if (row && focusOnRow(row)) return;
  }
}
