// One step: why it has failed, the records at fault, what it runs, and its log.

import { chainAddress, errorsAddress, objectAddress, runAddress } from "./address.js";
import { get } from "./api.js";
import { h } from "./dom.js";
import { counted, duration, secondsOf } from "./format.js";
import { logLines } from "./log.js";
import { firstLines, link, message, quiet, time } from "./parts.js";
import { recordCard, repairHint } from "./records.js";
import { badge, runBadge } from "./status.js";

const recordsShown = 3;
const faultsKeptFor = 10_000;

let known = {};

/** Finding the records can take a scan, so it is not done at each poll. */
export async function loadFaults(run, step) {
  if (step.status !== "red") return [];
  const key = `${run.run} ${step.name} ${step.attempts}`;
  if (known.key !== key || Date.now() - known.time > faultsKeptFor) {
    known = { key, faults: (await get("faults", { run: run.run, step: step.name })).faults, time: Date.now() };
  }
  return known.faults;
}

const section = (title, ...body) => h("section", h("h3", title), body);

function faultyRecords(fault, script) {
  const { dtp, source, stacked, columns, rows } = fault;
  const card = (row) => {
    const href = row.record && !stacked && objectAddress(source, { request: row.request, record: row.record });
    return recordCard(columns, row, href);
  };
  const [first, rest] = [rows.slice(0, recordsShown), rows.slice(recordsShown)];
  return h(
    "section.faults",
    h("h3", stacked ? `In the error stack of ${dtp}` : `Faulty in ${source}`),
    first.map(card),
    rest.length > 0 && h("details", h("summary", `${rest.length} more`), rest.map(card)),
    stacked > 0 && h("p", link(errorsAddress(dtp), `Open the error stack, with ${counted(stacked, "record")}`)),
    repairHint(script, fault),
  );
}

function calledChains(step) {
  const runs = step.called ?? [];
  const unrun = (step.calls ?? []).filter((name) => !runs.some((called) => called.chain === name));
  const entries = [
    ...runs.map((called) => h("li", link(runAddress(called), `${called.chain}, run ${called.run}`), runBadge(called))),
    ...unrun.map((name) => h("li", link(chainAddress(name), name))),
  ];
  return entries.length > 0 && section("Calls", h("ul.calls", entries));
}

function conditionText(after, isNested) {
  if (after.step) return after.kind === "succeeded" ? after.step : `${after.kind}(${after.step})`;
  const text = after.parts.map((part) => conditionText(part, true)).join(after.kind === "all" ? " and " : " or ");
  return isNested ? `(${text})` : text;
}

function definition(step) {
  if (!step.statements) return section("Statements", quiet("The script no longer has this step."));
  // The journal has only the program of an `exec`, since its arguments may be secret.
  const isAt = (text) => text.replace(/^exec\s*\[\s*([^,\]]*)[^]*/, "exec $1").split("\n")[0] === step.statement;
  const setting = (name, value) => value && [h("dt", name), h("dd", value)];
  return section(
    ["Statements ", quiet(step.place.split("/").at(-1))],
    h(
      "ol.statements",
      step.statements.map((text) =>
        h("li", { class: isAt(text) && `at is-${step.status}` }, h("pre", firstLines(text, 12))),
      ),
    ),
    h(
      "dl.fields",
      setting("after", step.after && conditionText(step.after) + (step.each ? ", each time" : "")),
      setting("when", step.when),
      setting("retries", step.retries || null),
      setting("timeout", step.timeout && duration(step.timeout)),
    ),
  );
}

export function stepPanel({ step, log, faults }, script) {
  const facts = [
    step.started && ["Started ", time(step.started)],
    duration(secondsOf(step)),
    step.attempts > 1 && `Attempt ${step.attempts}`,
  ];
  // The cards below have the lines that name records.
  const hasCards = faults.some((fault) => !fault.stacked);
  const cause = hasCards ? step.message.replace(/\n {2}(record \d+ of request|a row of) .*/g, "") : step.message;
  return h(
    "aside.card.panel",
    { key: step.name, "aria-label": `Step ${step.name}` },
    h(
      "header",
      h("div.title", h("h2", step.name), badge(step.status)),
      h(
        "p.facts",
        facts.map((fact) => fact && h("span", fact)),
      ),
    ),
    (step.message || step.statement) &&
      h(
        "section.cause",
        { class: `is-${step.status}` },
        step.statement && h("p", step.status === "red" ? "Failed at " : "At ", h("code", step.statement)),
        message(cause),
      ),
    calledChains(step),
    faults.map((fault) => faultyRecords(fault, script)),
    definition(step),
    log && section("Log", logLines(log)),
  );
}
