// Draws a graph: links for its nodes, over lines for its edges.
//
// A node is `{ id, width, height, content, class, href, replaces, ondblclick, label, isJoint }`, and an edge
// `{ from, to, kind, isLit }`.

import { replacing } from "./address.js";
import { h } from "./dom.js";
import { layersOf } from "./layers.js";
import { layOut } from "./layout.js";
import { Viewport } from "./viewport.js";

const ruler = document.createElement("canvas").getContext("2d");
const kept = new Map();

export function textWidth(text) {
  ruler.font = "600 13px system-ui, sans-serif";
  return Math.ceil(ruler.measureText(text).width);
}

/** The layout is worked out again only when the shape of the graph changes. */
function viewportOf({ name, nodes, edges }) {
  const shape = JSON.stringify([
    nodes.map(({ id, width }) => [id, width]),
    edges.map(({ from, to, kind }) => [from, to, kind]),
  ]);
  if (kept.get(name)?.shape !== shape) {
    const layered = layersOf(nodes, edges);
    kept.set(name, { shape, viewport: new Viewport(layOut(layered, edges, false), layOut(layered, edges, true)) });
  }
  return kept.get(name).viewport;
}

/** The edges that lead to and from a node, on through joints. */
function edgesAround(id, { nodes, edges }) {
  const joints = new Set(nodes.filter((node) => node.isJoint).map((node) => node.id));
  const follow = (at, near, far) =>
    edges
      .filter((edge) => edge[near] === at)
      .flatMap((edge) => [edge, ...(joints.has(edge[far]) ? follow(edge[far], near, far) : [])]);
  return new Set([...follow(id, "from", "to"), ...follow(id, "to", "from")]);
}

function lines(layout, model) {
  const around = edgesAround(model.selected, model);
  const pieces = layout.pieces.map(({ kind, line, head, edges: indices }, key) => {
    const edges = indices.map((index) => model.edges[index]);
    const isNear = edges.some((edge) => around.has(edge));
    const classes = [kind, edges.some((edge) => edge.isLit ?? true) && "lit", isNear && "near"];
    return {
      isNear,
      shape: h("g.edge", { key, class: classes }, h("path", { d: line }), head && h("path.head", { d: head })),
    };
  });
  const onTopIfNear = pieces.sort((a, b) => a.isNear - b.isNear).map((piece) => piece.shape);
  return h("svg", { width: layout.width, height: layout.height, "aria-hidden": "true" }, onTopIfNear);
}

const pixels = (box) => Object.fromEntries(Object.entries(box).map(([name, value]) => [name, `${value}px`]));

function legendEntry([kind, words]) {
  return h(
    "li",
    h(
      "svg",
      { width: 26, height: 8, "aria-hidden": "true" },
      h("g.edge.lit", { class: kind }, h("path", { d: "M1 4h24" })),
    ),
    words,
  );
}

export function graph(model) {
  const viewport = viewportOf(model);
  const { layout, scale } = viewport;
  const entry = model.selected ?? model.nodes[0].id;
  const box = (node) =>
    h(
      node.href ? "a.node" : "span.node",
      {
        key: node.id,
        class: node.class.filter(Boolean).join(" "),
        style: pixels(layout.boxes.get(node.id)),
        href: node.href,
        title: node.label,
        draggable: "false",
        tabindex: node.href && (node.id === entry ? 0 : -1),
        onclick: node.replaces ? replacing : null,
        ondblclick: node.ondblclick,
        "aria-label": node.label,
        "aria-current": node.id === model.selected && "true",
      },
      node.content,
    );
  const tool = (label, text, onclick) => h("button.button", { onclick, title: label, "aria-label": label }, text);
  return h(
    "section.card.graph",
    { style: { "--wanted-height": `${viewport.wantedHeight}px` } },
    h(
      "div.viewport",
      {
        role: "group",
        "aria-label": `${model.name}. Arrow keys move, plus and minus zoom.`,
        ...viewport.handlers(model.selected),
      },
      h(
        "div.extent",
        { style: pixels({ width: layout.width * scale, height: layout.height * scale }) },
        h("div.canvas", { style: { transform: `scale(${scale})` } }, lines(layout, model), model.nodes.map(box)),
      ),
    ),
    h(
      "footer",
      h("ul.legend", model.legend.map(legendEntry)),
      h(
        "div.actions",
        tool("Zoom out", "−", () => viewport.zoomBy(0.8)),
        tool("Zoom in", "+", () => viewport.zoomBy(1.25)),
        tool("Show all", "Fit", () => viewport.showAll()),
      ),
    ),
  );
}
