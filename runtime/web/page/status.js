// Each status has a shape and a word besides its colour.

import { h } from "./dom.js";

const circle = "M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13z";
const square = "M4 1.5h8A2.5 2.5 0 0 1 14.5 4v8a2.5 2.5 0 0 1-2.5 2.5H4A2.5 2.5 0 0 1 1.5 12V4A2.5 2.5 0 0 1 4 1.5z";
const triangle = "M8 1.8 14.8 14H1.2z";

const looks = {
  green: { word: "Succeeded", solid: circle, mark: "m5 8.2 2.1 2.1L11 6" },
  red: { word: "Failed", solid: square, mark: "m5.5 5.5 5 5m0-5-5 5" },
  held: { word: "Held", solid: triangle, mark: "M8 6.5v3M8 12v.01" },
  running: { word: "Running", outline: "M8 2a6 6 0 1 1-6 6" },
  waiting: { word: "Waiting", outline: `${circle}M8 4.8V8l2 1.5` },
  skipped: { word: "Skipped", outline: "m3.5 4 4 4-4 4m5-8 4 4-4 4" },
  not_run: { word: "Not run", outline: `${circle}M5.5 8h5` },
};

export const wordFor = (status) => looks[status].word;

/** Decoration only: the word must be near it. */
export function icon(status) {
  const { solid, mark, outline } = looks[status];
  return h(
    "svg.icon",
    { class: `is-${status}`, viewBox: "0 0 16 16", "aria-hidden": "true" },
    solid ? [h("path.solid", { d: solid }), h("path.mark", { d: mark })] : h("path", { d: outline }),
  );
}

export function badge(status, word = wordFor(status)) {
  return h("span.badge", { class: `is-${status}` }, icon(status), word);
}

export const runWord = (run) => (run.cut_off ? "Cut off" : wordFor(run.status));
export const runBadge = (run) => badge(run.status, runWord(run));
