// Nobody scrolls a television. This makes the order and the dying fit, and turns the pages of a long recap.

import { on, one } from "../dom.js";

// Long enough to read a full page aloud.
const PAGE_TIME = 25_000;
// Smaller could not be read across a room.
const SCALES = [1, 0.93, 0.86, 0.8, 0.74, 0.68, 0.62];

let shown = null;
let page = 0;
let timer = null;

function fit(box, property) {
  if (!box) return;
  for (const scale of SCALES) {
    document.documentElement.style.setProperty(property, scale);
    if (box.scrollHeight <= box.clientHeight + 1) break;
  }
}

function showPage() {
  const pages = one(".pages");
  // Another recap starts from its own first page.
  if (pages !== shown) {
    shown = pages;
    page = 0;
    clearInterval(timer);
    if (pages) timer = setInterval(turnPage, PAGE_TIME);
  }
  if (!pages) return;
  const { width } = pages.getBoundingClientRect();
  const count = Math.round(pages.scrollWidth / width);
  page %= count;
  pages.scrollLeft = page * width;
  one("#page-number").textContent = count > 1 ? `${page + 1} of ${count}` : "";
}

function turnPage() {
  page += 1;
  showPage();
}

function layOut() {
  fit(one(".with-dying .combatants"), "--fit");
  fit(one("#dying"), "--fit-dying");
  showPage();
}

on("settled", layOut);
addEventListener("resize", layOut);
layOut();
