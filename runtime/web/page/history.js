// A chain's runs, and how long they took.

import { chainAddress, runAddress } from "./address.js";
import { h } from "./dom.js";
import { duration, moment, secondsOf } from "./format.js";
import { empty, firstLines, link, pager, quiet, table, timeAndDistance } from "./parts.js";
import { runBadge, runWord } from "./status.js";

/** A resumed run has mostly waited for a person, so it does not set the scale. */
function usualSeconds(runs) {
  const unbroken = runs.filter((run) => run.resumes === 0);
  return (unbroken.length > 0 ? unbroken : runs).map((run) => secondsOf(run) ?? 0).sort((a, b) => a - b);
}

export function durationBars(chain, runs, size) {
  const longest = usualSeconds(runs).at(-1) || 1;
  const bar = (run) => {
    const title = `Run ${run.run}: ${runWord(run)}, ${moment(run.started)}, ${duration(secondsOf(run)) || "length unknown"}`;
    const style = { "--share": Math.min((secondsOf(run) ?? 0) / longest, 1) };
    const href = chainAddress(chain, { run: run.run });
    return h(
      "a",
      { key: run.run, class: `is-${run.status}`, href, title, "aria-label": title, tabindex: -1, style },
      h("i"),
    );
  };
  return h("div.bars", { class: size }, runs.toReversed().map(bar));
}

const columns = [
  { title: "Run", class: "name", cell: (run) => link(runAddress(run), `Run ${run.run}`) },
  { title: "Status", cell: (run) => [runBadge(run), run.resumes > 0 && [" ", quiet("resumed")]] },
  { title: "Started", cell: (run) => timeAndDistance(run.started) },
  { title: "Duration", class: "number", cell: (run) => duration(secondsOf(run)) },
  { title: "Trigger", cell: (run) => run.trigger },
  { title: "Message", class: "words", cell: (run) => firstLines(run.message, 2) },
];

export function history(page, address) {
  const { runs } = page;
  if (page.total === 0) return h("section.card", empty("It has never run."));
  const seconds = usualSeconds(runs.filter((run) => run.seconds !== null));
  const figure = (name, value) => h("div", h("dt", name), h("dd", value));
  return [
    seconds.length > 0 &&
      h(
        "section.card.durations",
        h(
          "dl.figures",
          figure("Runs shown", runs.length),
          figure("Failed", runs.filter((run) => run.status === "red").length),
          figure("Median", duration(seconds[Math.floor(seconds.length / 2)])),
          figure("Longest", duration(seconds.at(-1))),
        ),
        durationBars(address.name, runs, "large"),
      ),
    h(
      "section.card",
      table("Runs", columns, runs, (run) => ({ key: run.run })),
      pager(address, page),
    ),
  ];
}
