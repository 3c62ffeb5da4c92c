// A chain's steps and links as the nodes and edges of a graph.

import { chainAddress, runAddress } from "./address.js";
import { h } from "./dom.js";
import { duration, secondsOf } from "./format.js";
import { graph, textWidth } from "./graph.js";
import { icon, wordFor } from "./status.js";

const firing = { succeeded: ["green", "skipped"], failed: ["red"], ended: ["green", "skipped", "red"] };
const legend = [
  ["succeeded", "on success"],
  ["failed", "on failure"],
  ["ended", "always"],
];

const addressOfCalled = ({ called, calls }) =>
  called?.length > 0 ? runAddress(called.at(-1)) : chainAddress(calls[0]);

function stepNode(step, href) {
  const calls = step.calls?.length > 0;
  const length = step.status === "skipped" ? "" : duration(secondsOf(step));
  return {
    id: `step ${step.name}`,
    width: Math.min(Math.max(textWidth(step.name), 72), 260) + 44,
    height: 42,
    href,
    replaces: true,
    ondblclick: calls ? () => (location.hash = addressOfCalled(step)) : null,
    label: `${step.name}: ${wordFor(step.status)}${calls ? `, calls ${step.calls.join(", ")}` : ""}`,
    class: ["step", `is-${step.status}`, calls && "calls"],
    content: [
      icon(step.status),
      h(
        "span.lines",
        h("b", step.name),
        h("span.small", step.status === "green" || step.status === "running" ? length : wordFor(step.status)),
      ),
    ],
  };
}

export function chainGraph(steps, selected, addressOfStep, name) {
  const statusOf = new Map(steps.map((step) => [step.name, step.status]));
  const collectors = new Map();
  const edges = [];

  const hasFired = (link) =>
    link.step
      ? firing[link.kind].includes(statusOf.get(link.step))
      : link.parts[link.kind === "all" ? "every" : "some"](hasFired);

  // Steps with the same condition share its collector.
  const connect = (link, to) => {
    if (link.step) return edges.push({ from: `step ${link.step}`, to, kind: link.kind, isLit: hasFired(link) });
    const id = JSON.stringify(link);
    if (!collectors.has(id)) {
      const content = link.kind === "all" ? "and" : "or";
      collectors.set(id, {
        id,
        isJoint: true,
        width: 32,
        height: 20,
        class: ["collector", content, hasFired(link) && "lit"],
        content,
      });
      for (const part of link.parts) connect(part, id);
    }
    return edges.push({ from: id, to, kind: "succeeded", isLit: hasFired(link) });
  };
  for (const step of steps) if (step.after) connect(step.after, `step ${step.name}`);

  const nodes = [...steps.map((step) => stepNode(step, addressOfStep(step))), ...collectors.values()];
  return graph({ name: `Steps of ${name}`, nodes, edges, legend, selected: `step ${selected.name}` });
}
