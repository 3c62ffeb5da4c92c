// The log of a run or step. Each poll asks only for the lines that are new.

import { get } from "./api.js";
import { h } from "./dom.js";
import { timeOfDay } from "./format.js";
import { reload } from "./loop.js";
import { empty, link, linked } from "./parts.js";

const linesAtOnce = 500;

let known = {};

export async function loadLog({ run }, step) {
  if (known.run !== run || known.step !== step) known = { run, step, lines: [], wanted: linesAtOnce, more: false };
  const log = known;
  const after = log.lines.at(-1)?.number ?? 0;
  const limit = log.wanted - log.lines.length;
  const answer = await get("log", { run, step, after, limit: Math.min(Math.max(limit, 1), linesAtOnce) });
  const newest = log.lines.at(-1)?.number ?? 0;
  if (limit > 0) log.lines.push(...answer.lines.filter((line) => line.number > newest));
  log.more = limit > 0 ? answer.more : answer.lines.length > 0;
  return log;
}

/** With `addressOfStep`, each line names its step. */
export function logLines(log, addressOfStep) {
  if (log.lines.length === 0) return empty("Nothing has been logged.");
  const showMore = () => {
    log.wanted = log.lines.length + linesAtOnce;
    reload();
  };
  const entry = ({ number, time, step, level, text }) =>
    h(
      "li",
      { key: number, class: level },
      h("time", { datetime: time }, timeOfDay(time)),
      addressOfStep && link(addressOfStep({ name: step }), step),
      h("pre", (level === "error" || level === "warning") && h("b", `${level}: `), linked(text)),
    );
  return [
    h("ol.log", { class: addressOfStep && "of-run" }, log.lines.map(entry)),
    log.more && h("div.pager", h("button.button", { onclick: showMore }, "Show more lines")),
  ];
}
