// The server writes dates in UTC. This puts them in the reader's own time zone.

import { all, on } from "./dom.js";

const FORMATS = {
  long: new Intl.DateTimeFormat("en-GB", { weekday: "long", day: "numeric", month: "long", year: "numeric" }),
  short: new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", year: "numeric" }),
};

function showDates() {
  for (const time of all("time[data-date]")) {
    time.textContent = FORMATS[time.dataset.date].format(new Date(time.dateTime)).replace(",", "");
  }
}

on("settled", showDates);
showDates();
