// What needs attention, and then all chains.

import { errorDtpButton, resumeButton, startButton } from "./actions.js";
import { chainAddress, errorsAddress, objectAddress, runAddress } from "./address.js";
import { get } from "./api.js";
import { h } from "./dom.js";
import { counted, duration, relative, secondsOf } from "./format.js";
import { durationBars } from "./history.js";
import { empty, firstLines, heading, link, message, notice, quiet, table, time, timeAndDistance } from "./parts.js";
import { badge, runBadge } from "./status.js";

const isRunning = (chain) => chain.last_run?.status === "running";

/** A chain that has failed its caller counts as part of that. */
export function failedChains(summary) {
  const red = summary?.chains.filter((chain) => chain.last_run?.status === "red") ?? [];
  return red.filter((chain) => !red.some((other) => other.last_run.run === chain.last_run.parent));
}

function failureNotice({ name, last_run: run }) {
  return notice({
    key: name,
    status: "red",
    title: [
      `${name} ${run.cut_off ? "was cut off" : "has failed"} `,
      quiet(`run ${run.run}, ${relative(run.ended ?? run.started)}`),
    ],
    body: message(firstLines(run.message, 4)),
    actions: [h("a.button", { href: runAddress(run) }, "See why"), !run.parent && resumeButton(name)],
  });
}

function stackNotice(dtp) {
  return notice({
    key: dtp.name,
    status: "held",
    title: `${counted(dtp.stacked, "record")} in the error stack of ${dtp.name}`,
    body: h("p.quiet", `What is stacked does not reach ${dtp.target} until the error DTP takes it.`),
    actions: [h("a.button", { href: errorsAddress(dtp.name) }, "See records"), errorDtpButton(dtp.name)],
  });
}

function heldNotice(object) {
  return notice({
    key: object.name,
    status: "held",
    title: `${counted(object.held, "request")} held in ${object.name}`,
    body: h(
      "p.quiet",
      "Held data stays unseen until ",
      h("code", `${object.kind === "DataSource" ? "adopt" : "release"} ${object.name}`),
      ".",
    ),
    actions: h("a.button", { href: objectAddress(object.name) }, "See requests"),
  });
}

function lastRun({ last_run: run }) {
  if (!run) return "";
  if (run.status !== "running") return timeAndDistance(run.started);
  const progress = h("progress", {
    max: run.step_count,
    value: run.steps_ended,
    "aria-label": "Steps that have ended",
  });
  return [time(run.started), " ", progress, " ", quiet(`${run.steps_ended} of ${run.step_count}`)];
}

function startedBy({ name, schedule }, chains) {
  if (schedule.length > 0) return h("code", schedule.join(", "));
  const callers = chains.filter((chain) => chain.calls.includes(name)).map((chain) => chain.name);
  return quiet(`by ${callers.join(", ") || "hand"}`);
}

const columnsOf = (chains) => [
  { title: "Chain", class: "name", cell: ({ name }) => link(chainAddress(name), name) },
  { title: "Status", cell: ({ last_run: run }) => (run ? runBadge(run) : badge("not_run", "Never run")) },
  { title: "Last run", class: "last", cell: lastRun },
  { title: "Duration", class: "number wide", cell: ({ last_run: run }) => run && duration(secondsOf(run)) },
  { title: "Recent runs", class: "wide", cell: ({ name, recent }) => durationBars(name, recent, "small") },
  { title: "Next run", class: "next", cell: (chain) => timeAndDistance(chain.next_run) },
  { title: "Starts", class: "wide wraps", cell: (chain) => startedBy(chain, chains) },
  {
    title: h("span.unseen", "Action"),
    class: "number",
    cell: (chain) => startButton(chain.name, chain.last_run),
  },
];

export const overview = {
  section: "",
  load: () => get("flow"),
  draw(flow, address, { chains, problem }) {
    const notices = [
      failedChains({ chains }).map(failureNotice),
      flow.dtps.filter((dtp) => dtp.stacked > 0).map(stackNotice),
      flow.objects.filter((object) => object.held > 0).map(heldNotice),
    ];
    const count = notices.flat().length + (problem ? 1 : 0);
    const running = chains.filter(isRunning).length;
    return [
      heading({
        title:
          count > 0
            ? `${counted(count, "thing")} ${count === 1 ? "needs" : "need"} attention`
            : "Nothing needs attention",
        facts: [counted(chains.length, "chain"), running > 0 && `${running} running`],
      }),
      h("div.notices", notices),
      h(
        "section.card.chains",
        chains.length > 0
          ? table("Chains", columnsOf(chains), chains, ({ name }) => ({ key: name }))
          : empty("The script has no chains."),
      ),
    ];
  },
};
