// One chain: a run as a graph, a timeline or a log, and its history. With no run in the address, it follows the newest.

import { resumeButton, startButton } from "./actions.js";
import { addressOf, chainAddress, runAddress } from "./address.js";
import { get } from "./api.js";
import { chainGraph } from "./chain_graph.js";
import { h } from "./dom.js";
import { duration, secondsOf } from "./format.js";
import { history } from "./history.js";
import { loadLog, logLines } from "./log.js";
import { empty, firstLines, heading, link, message, notice, pageSize, quiet, time } from "./parts.js";
import { badge, runBadge, wordFor } from "./status.js";
import { loadFaults, stepPanel } from "./step_panel.js";
import { timeline } from "./timeline.js";

const tabs = { graph: "Graph", timeline: "Timeline", log: "Log", history: "History" };

const tabOf = (address) => (Object.hasOwn(tabs, address.tab) ? address.tab : "graph");

/** The script's steps with what the run knows of them, and then those that only the run has. */
function stepsOf(chain, run) {
  const steps = new Map(chain.steps.map((step) => [step.name, { status: "not_run", seconds: null, ...step }]));
  for (const step of run?.steps ?? []) {
    const called = run.called.filter((own) => own.step === step.name);
    steps.set(step.name, { ...steps.get(step.name), ...step, called });
  }
  return [...steps.values()];
}

function stepOfInterest(steps, name) {
  const earliest = (status) =>
    steps.filter((step) => step.status === status).sort((a, b) => Date.parse(a.started) - Date.parse(b.started))[0];
  return steps.find((step) => step.name === name) ?? earliest("red") ?? earliest("running") ?? steps[0];
}

async function load(address) {
  const tab = tabOf(address);
  const [chain, runs] = await Promise.all([
    get("chain", { name: address.name }),
    tab === "history" && get("runs", { chain: address.name, offset: address.offset, limit: pageSize }),
  ]);
  const number = address.run ?? chain.last_run?.run;
  const run = number && (await get("run", { run: number }));
  const steps = stepsOf(chain, run);
  const step = stepOfInterest(steps, address.step);
  const showsStep = step && (tab === "graph" || tab === "timeline");
  const [log, faults] = await Promise.all([
    run && (showsStep || tab === "log") && loadLog(run, showsStep ? step.name : null),
    showsStep && loadFaults(run, step),
  ]);
  return { chain, runs, run, steps, step, log, faults };
}

/** A called run is resumed through the run at the top, so that what waits for it goes on too. */
function actions(chain, run, summary) {
  const top = run && (run.callers.at(-1) ?? run);
  const newestOfTop = summary.chains.find(({ name }) => name === top?.chain)?.last_run;
  const canResume = run?.status === "red" && newestOfTop?.run === top.run && newestOfTop.status === "red";
  return [
    run && chain.last_run?.run > run.run && h("a.button", { href: chainAddress(chain.name) }, "Newest run"),
    startButton(chain.name, chain.last_run),
    canResume && resumeButton(top.chain),
  ];
}

function chainHeading({ chain, run }, summary) {
  const callers = (run?.callers ?? []).toReversed().map((caller) => link(runAddress(caller), caller.chain));
  return heading({
    trail: [link(addressOf(""), "Chains"), ...callers],
    title: chain.name,
    status: run ? runBadge(run) : badge("not_run", "Never run"),
    facts: [
      run && link(runAddress(run), `Run ${run.run}`),
      run && ["Started ", time(run.started), ", ", run.trigger],
      run && duration(secondsOf(run)),
      run?.resumes > 0 && `Resumed ${run.resumes === 1 ? "once" : `${run.resumes} times`}`,
      chain.next_run && ["Next ", time(chain.next_run)],
    ],
    actions: actions(chain, run, summary),
  });
}

function failureNotice(run, failed) {
  if (run?.status !== "red") return null;
  const title = run.cut_off ? "The run was cut off" : "The run has failed";
  // A wide screen has the cause in the panel of the step.
  const isInPanel = failed.length > 0 && !run.cut_off;
  return h(
    "div",
    { class: isInPanel && "narrow" },
    notice({ status: "red", title, body: message(firstLines(run.message, 2)) }),
  );
}

function tally(steps, failed, addressOfStep) {
  const mostNamed = 3;
  const count = (status) => steps.filter((step) => step.status === status).length;
  const others = ["running", "waiting", "green", "skipped", "not_run"].filter((status) => count(status) > 0);
  return h(
    "p.tally",
    failed.slice(0, mostNamed).map((step) => link(addressOfStep(step), badge("red", `${step.name} failed`))),
    failed.length > mostNamed && badge("red", `${failed.length - mostNamed} more`),
    others.map((status) => quiet(`${count(status)} ${wordFor(status).toLowerCase()}`)),
  );
}

function draw(data, address, summary) {
  const { chain, runs, run, steps, step, log } = data;
  const tab = tabOf(address);
  const showsStep = tab === "graph" || tab === "timeline";
  const addressOfStep = ({ name }) =>
    chainAddress(chain.name, { run: run?.run, tab: showsStep ? address.tab : null, step: name });
  const tabLink = ([name, title]) => {
    const href = chainAddress(chain.name, {
      run: address.run,
      tab: name === "graph" ? null : name,
      step: address.step,
    });
    return h("a", { href, "aria-current": name === tab && "page" }, title);
  };
  const failed = steps.filter(({ status }) => status === "red");
  const picture = tab === "graph" ? chainGraph : timeline;
  return [
    chainHeading(data, summary),
    failureNotice(run, failed),
    h(
      "div.strip",
      h("nav.tabs", { "aria-label": "Views of the chain" }, Object.entries(tabs).map(tabLink)),
      run && tally(steps, failed, addressOfStep),
    ),
    showsStep &&
      step &&
      h("div.split", picture(steps, step, addressOfStep, chain.name), stepPanel(data, summary.script)),
    tab === "log" && h("section.card", run ? logLines(log, addressOfStep) : empty("It has never run.")),
    tab === "history" && history(runs, address),
  ];
}

export const chainView = { section: "", load, draw };
