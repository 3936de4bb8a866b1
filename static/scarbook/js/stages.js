// Moves an adventure's stages by their grips: with a mouse, a finger or the arrow keys. It presses the row's own form.

import { isBusy } from "./actions/queue.js";
import { all, create, on, one } from "./dom.js";

// In pixels: how near the window's edge a drag scrolls it, and by how much at each move.
const EDGE = 60;
const SCROLL = 14;

let drag = null;
// Arrow keys that wait for an answer, which says who the stage's new neighbours are.
const waiting = [];

function moveBeside(row, side, other) {
  const button = create("button", { type: "submit", name: side, value: other.dataset.stage, hidden: true });
  button.textContent = "Move";
  one(`#change-${row.dataset.stage}`).append(button);
  button.click();
  button.remove();
}

function pressWaiting() {
  while (waiting.length && !isBusy()) {
    const [row, side] = waiting.shift();
    one(`button[name=${side}]`, row)?.click();
  }
}

// Returns the side of the row on which the dragged one would land, and that row. Returns nothing for its own place.
function landing(y) {
  const rows = all("[data-stage]");
  const here = rows.indexOf(drag.row);
  const middleOf = (row) => row.getBoundingClientRect().top + row.offsetHeight / 2;
  const above = rows.slice(0, here).find((row) => y < middleOf(row) + row.offsetHeight / 4);
  const below = rows.slice(here + 1).filter((row) => y > middleOf(row) - row.offsetHeight / 4);
  if (above) return ["before", above];
  return below.length ? ["after", below.pop()] : [];
}

function clearMarks() {
  for (const row of all("[data-lands]")) delete row.dataset.lands;
}

function endDrag() {
  clearMarks();
  drag?.row.classList.remove("dragged");
  drag?.row.style.removeProperty("transform");
  drag = null;
}

on("pointerdown", (event) => {
  if (!event.target.matches(".grip") || event.button !== 0) return;
  event.target.setPointerCapture(event.pointerId);
  drag = { row: event.target.closest("[data-stage]"), from: event.pageY };
});

on("pointermove", ({ clientY, pageY }) => {
  if (!drag) return;
  if (clientY < EDGE) scrollBy(0, -SCROLL);
  if (clientY > innerHeight - EDGE) scrollBy(0, SCROLL);
  drag.row.classList.add("dragged");
  drag.row.style.transform = `translateY(${pageY - drag.from}px)`;
  clearMarks();
  const [side, other] = landing(clientY);
  if (other) other.dataset.lands = side;
});

on("pointerup", ({ clientY }) => {
  if (!drag) return;
  const { row } = drag;
  const [side, other] = row.isConnected ? landing(clientY) : [];
  endDrag();
  if (other) moveBeside(row, side, other);
});

on("pointercancel", endDrag);

on("keydown", (event) => {
  if (event.key === "Escape") endDrag();
  const side = { ArrowUp: "before", ArrowDown: "after" } [event.key];
  if (!side || !event.target.matches(".grip")) return;
  event.preventDefault();
  waiting.push([event.target.closest("[data-stage]"), side]);
  pressWaiting();
});

on("idle", pressWaiting);
on("failed", () => waiting.splice(0));
