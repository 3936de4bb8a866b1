// Fills a box's suggestions from the server as it is typed in, where there are too many to send with the page.

import { create, on } from "../dom.js";

let request = null;

async function suggest(box) {
  if (!box?.dataset.suggestionsUrl || !box.list) return;
  request?.abort();
  request = new AbortController();
  const address = `${box.dataset.suggestionsUrl}?${new URLSearchParams({ q: box.value })}`;
  try {
    const { suggestions } = await (await fetch(address, { signal: request.signal })).json();
    box.list.replaceChildren(...suggestions.map((value) => create("option", { value })));
  } catch {
    // A whole name can still be typed.
  }
}

on("input", ({ target }) => suggest(target));

// A fresh page brings back the first suggestions.
on("settled", () => document.activeElement?.value && suggest(document.activeElement));
