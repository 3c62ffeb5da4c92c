// Puts the nodes of a graph into layers, and orders each layer so that few edges cross.
//
// Joints (collectors, DTPs) get odd ranks and all other nodes even ones, so joints have narrow layers of their own. An
// edge that passes a layer gets a waypoint there. Long edges of one kind with a common end share their waypoints.

/** Gives the layers, each a list of places `{ node, before, after }`, and for each edge the places that it visits. */
export function layersOf(nodes, edges) {
  const places = new Map(nodes.map((node) => [node.id, { node, inputs: [], outputs: [], before: [], after: [] }]));
  const arcs = edges.map((edge) => ({ edge, from: places.get(edge.from), to: places.get(edge.to) }));
  const proper = arcs.filter((arc) => arc.from && arc.to && arc.from !== arc.to);
  const layers = rank(inForwardOrder([...places.values()], proper));
  const routes = route(proper, layers);
  return { layers: untangle(layers), routes };
}

/** Turns the arcs around that close a loop. */
function inForwardOrder(places, arcs) {
  const arriving = Map.groupBy(arcs, (arc) => arc.to);
  const order = new Map();
  const entered = new Set();
  for (const start of places) {
    const path = entered.has(start) ? [] : [start];
    while (path.length > 0) {
      entered.add(path.at(-1));
      const earlier = arriving.get(path.at(-1))?.find((arc) => !entered.has(arc.from));
      if (earlier) path.push(earlier.from);
      else order.set(path.pop(), order.size);
    }
  }
  for (const arc of arcs) {
    if (order.get(arc.from) > order.get(arc.to)) Object.assign(arc, { from: arc.to, to: arc.from, isReversed: true });
    arc.from.outputs.push(arc.to);
    arc.to.inputs.push(arc.from);
  }
  return [...order.keys()];
}

function rank(places) {
  const misfit = (place, rank) => Math.abs(rank % 2) ^ Boolean(place.node.isJoint);
  for (const place of places) {
    const earliest = Math.max(-1, ...place.inputs.map((input) => input.rank)) + 1;
    place.rank = earliest + misfit(place, earliest);
  }
  // A node moves up to its successors where that shortens more edges than it stretches.
  for (const place of places.toReversed()) {
    if (place.outputs.length <= place.inputs.length) continue;
    const latest = Math.min(...place.outputs.map((output) => output.rank)) - 1;
    place.rank = latest - misfit(place, latest);
  }
  const layers = [...Map.groupBy(places, (place) => place.rank)].sort(([a], [b]) => a - b).map(([, layer]) => layer);
  layers.forEach((layer, index) => layer.forEach((place) => (place.rank = index)));
  return layers;
}

function route(arcs, layers) {
  const waypoints = new Map();
  return arcs.map(({ edge, from, to, isReversed }) => {
    const bundle = to.inputs.length >= from.outputs.length ? `to ${to.node.id}` : `from ${from.node.id}`;
    const visited = [from];
    for (let rank = from.rank + 1; rank < to.rank; rank++) {
      const key = `${rank} ${edge.kind} ${bundle}`;
      if (!waypoints.has(key)) {
        waypoints.set(key, { rank, before: [], after: [] });
        layers[rank].push(waypoints.get(key));
      }
      visited.push(waypoints.get(key));
    }
    visited.push(to);
    visited.slice(1).forEach((place, index) => {
      if (place.before.includes(visited[index])) return;
      place.before.push(visited[index]);
      visited[index].after.push(place);
    });
    return { edge, isReversed, places: visited };
  });
}

const renumber = (layer) => layer.forEach((place, index) => (place.index = index));

/** Between the edges of two places, if `upper` stays before `lower`. */
function crossingsOf(upper, lower, side) {
  let count = 0;
  for (const a of upper[side]) for (const b of lower[side]) count += a.index > b.index;
  return count;
}

function crossings(layers) {
  let count = 0;
  for (const layer of layers) {
    layer.forEach((upper, index) => {
      for (let lower = index + 1; lower < layer.length; lower++) count += crossingsOf(upper, layer[lower], "after");
    });
  }
  return count;
}

function sortByNeighbours(layer, side) {
  const movable = layer.filter((place) => place[side].length > 0);
  for (const place of movable)
    place.pull = place[side].reduce((sum, other) => sum + other.index, 0) / place[side].length;
  const slots = movable.map((place) => place.index);
  movable.sort((a, b) => a.pull - b.pull).forEach((place, index) => (layer[slots[index]] = place));
  renumber(layer);
}

/** Swaps that gain nothing let a long edge work its way out, a layer at a time. */
function swapNeighbours(layer, takesTies) {
  const cost = (upper, lower) => crossingsOf(upper, lower, "before") + crossingsOf(upper, lower, "after");
  for (let index = 1; index < layer.length; index++) {
    const [upper, lower] = [layer[index - 1], layer[index]];
    const [kept, swapped] = [cost(upper, lower), cost(lower, upper)];
    if (swapped > kept || (swapped === kept && !(takesTies && kept > 0))) continue;
    [layer[index - 1], layer[index], lower.index, upper.index] = [lower, upper, index - 1, index];
  }
}

function shuffle(layer, random) {
  for (const place of layer) place.pull = random();
  renumber(layer.sort((a, b) => a.pull - b.pull));
}

/** Sweeps get stuck, so a small graph has many tries. Its drawing is always the same, because the seed is. */
function untangle(layers) {
  const sweepsOfTry = 8;
  const effortOfSweep = layers.reduce((sum, layer) => sum + layer.length ** 2 + 40 * layer.length, 0);
  const sweeps = Math.min(Math.max(3e6 / effortOfSweep, 2), 40 * sweepsOfTry);
  let seed = 1;
  const random = () => (seed = (seed * 16_807) % 2_147_483_647);
  let best = { count: Infinity };
  layers.forEach(renumber);
  for (let sweep = 0; sweep < sweeps && best.count > 0; sweep++) {
    if (sweep > 0 && sweep % sweepsOfTry === 0) for (const layer of layers) shuffle(layer, random);
    const [order, side] =
      (sweep + Math.floor(sweep / sweepsOfTry)) % 2 === 0 ? [layers, "before"] : [layers.toReversed(), "after"];
    for (const layer of order) sortByNeighbours(layer, side);
    for (let round = 0; round < 6; round++)
      for (const layer of order) swapNeighbours(layer, sweep % 4 >= 2 && round < 3);
    const count = crossings(layers);
    if (count < best.count) best = { count, layers: layers.map((layer) => [...layer]) };
  }
  best.layers.forEach(renumber);
  return best.layers;
}
