// The data flow: stores with their rows, and DTPs with what waits for them.

import { errorsAddress, objectAddress } from "./address.js";
import { get } from "./api.js";
import { h } from "./dom.js";
import { counted, grouped, relative } from "./format.js";
import { graph, textWidth } from "./graph.js";
import { empty, heading, link, quiet, table, timeAndDistance } from "./parts.js";
import { badge, icon } from "./status.js";

export function waitingWork({ to_activate, held, queued }) {
  const parts = [
    to_activate > 0 && `${counted(to_activate, "request")} to activate`,
    held > 0 && `${counted(held, "request")} held`,
    queued > 0 && `${counted(queued, "record")} queued`,
  ];
  return parts.filter(Boolean).join(", ");
}

const troubleOf = (object) => (object.last_request?.status === "red" ? "red" : object.held > 0 ? "held" : null);

function objectNode(object) {
  const trouble = troubleOf(object);
  const note = trouble === "red" ? "last request failed" : waitingWork(object);
  return {
    id: `object ${object.name}`,
    width: Math.max(textWidth(object.name) + 46, 184),
    height: 66,
    href: objectAddress(object.name),
    class: ["store", trouble && `is-${trouble}`, object.rows === null && "virtual"],
    content: [
      h("span.line", trouble && icon(trouble), h("b", object.name)),
      h("span.line.small", quiet(object.kind), object.rows !== null && h("span", counted(object.rows, "row"))),
      h(
        "span.line.small.note",
        note || (object.last_request && quiet(`loaded ${relative(object.last_request.started)}`)),
      ),
    ],
  };
}

function dtpNode(dtp) {
  const status = dtp.stacked > 0 ? "held" : dtp.backlog > 0 ? "waiting" : null;
  const words =
    dtp.stacked > 0 ? `${grouped(dtp.stacked)} stacked` : dtp.backlog > 0 ? `${grouped(dtp.backlog)} due` : dtp.mode;
  return {
    id: `dtp ${dtp.name}`,
    isJoint: true,
    width: 96,
    height: 22,
    href: errorsAddress(dtp.name),
    label: `DTP ${dtp.name}: ${words}`,
    class: ["transfer", status && `is-${status}`],
    content: [status && icon(status), words],
  };
}

function flowGraph({ objects, dtps }) {
  const edges = [
    ...dtps.flatMap((dtp) => [
      { from: `object ${dtp.source}`, to: `dtp ${dtp.name}`, kind: "succeeded" },
      { from: `dtp ${dtp.name}`, to: `object ${dtp.target}`, kind: "succeeded" },
    ]),
    ...objects.flatMap(({ name, reads }) =>
      reads.map((read) => ({ from: `object ${read}`, to: `object ${name}`, kind: "ended" })),
    ),
  ];
  const legend = [
    ["succeeded", "DTP"],
    ["ended", "reads"],
  ];
  return graph({ name: "Data flow", nodes: [...objects.map(objectNode), ...dtps.map(dtpNode)], edges, legend });
}

const objectColumns = [
  { title: "Object", class: "name", cell: ({ name }) => link(objectAddress(name), name) },
  { title: "Kind", cell: ({ kind }) => kind },
  { title: "Rows", class: "number", cell: ({ rows }) => rows !== null && grouped(rows) },
  { title: "Last request", cell: ({ last_request: last }) => last && badge(last.status) },
  { title: "Started", cell: ({ last_request: last }) => timeAndDistance(last?.started) },
  { title: "Waiting", cell: waitingWork },
];

const dtpColumns = [
  { title: "DTP", class: "name", cell: ({ name }) => link(errorsAddress(name), name) },
  { title: "From", cell: ({ source }) => source },
  { title: "To", cell: ({ target }) => target },
  { title: "Mode", cell: ({ mode }) => mode },
  { title: "On errors", cell: ({ errors }) => errors },
  { title: "Backlog", cell: ({ backlog }) => backlog > 0 && badge("waiting", counted(backlog, "request")) },
  {
    title: "Error stack",
    cell: ({ name, stacked }) => stacked > 0 && link(errorsAddress(name), badge("held", counted(stacked, "record"))),
  },
];

export const flowView = {
  section: "flow",
  load: () => get("flow"),
  draw(flow) {
    const { objects, dtps } = flow;
    const keyed = ({ name }) => ({ key: name });
    const behind = dtps.filter((dtp) => dtp.backlog > 0).length;
    return [
      heading({
        title: "Data flow",
        facts: [
          counted(objects.length, "object"),
          counted(dtps.length, "DTP"),
          behind > 0 && `${behind} with a backlog`,
        ],
      }),
      objects.length === 0 && h("section.card", empty("The script has no objects.")),
      objects.length > 0 && [flowGraph(flow), h("section.card", table("Objects", objectColumns, objects, keyed))],
      dtps.length > 0 && h("section.card", table("DTPs", dtpColumns, dtps, keyed)),
    ];
  },
};
