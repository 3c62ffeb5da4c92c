// Gives ordered layers their coordinates. Layers follow one another *along* the flow, and their places lie *across* it.

const margin = 24;
const gaps = { layer: 26, node: 16, waypoint: 9 };
const rounds = 24;

/** The positions nearest to the wanted ones that keep their order and distances: pooling of adjacent violators. */
function settle(layer, wantedOf) {
  const pools = [];
  for (const place of layer) {
    const weight = place.node ? 1 : 3;
    const pool = { places: [place], weight, sum: weight * (wantedOf(place) - place.packed) };
    while (pools.length > 0 && pools.at(-1).sum / pools.at(-1).weight > pool.sum / pool.weight) {
      const earlier = pools.pop();
      Object.assign(pool, {
        places: earlier.places.concat(pool.places),
        weight: earlier.weight + pool.weight,
        sum: earlier.sum + pool.sum,
      });
    }
    pools.push(pool);
  }
  for (const { places, weight, sum } of pools)
    for (const place of places) place.across = Math.round(sum / weight + place.packed);
}

function middleOf(places) {
  const sorted = places.map((place) => place.across).sort((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}

function placeAcross(layers, breadthOf) {
  for (const layer of layers) {
    let end = 0;
    for (const place of layer) {
      const room = breadthOf(place) + (place.node ? gaps.node : gaps.waypoint);
      place.packed = end + room / 2;
      end += room;
    }
    for (const place of layer) place.across = place.packed - end / 2;
  }
  // Each layer stays within the breadth of the broadest, or long edges would make the whole drift sideways.
  const reach = Math.max(...layers.map((layer) => layer.at(-1).across + breadthOf(layer.at(-1)) / 2)) * 1.1 + gaps.node;
  for (let round = 0; round < rounds; round++) {
    const [near, far] = round % 2 === 0 ? ["after", "before"] : ["before", "after"];
    for (const layer of round % 2 === 0 ? layers.toReversed() : layers) {
      const lowest = breadthOf(layer[0]) / 2 - reach - layer[0].packed;
      const highest = reach - breadthOf(layer.at(-1)) / 2 - layer.at(-1).packed;
      settle(layer, (place) => {
        const neighbours = place[near].length > 0 ? place[near] : place[far];
        const wanted = neighbours.length > 0 ? middleOf(neighbours) : place.across;
        return Math.min(Math.max(wanted - place.packed, lowest), highest) + place.packed;
      });
    }
  }
  // A joint belongs in front of what it leads to.
  for (const layer of layers.filter((own) => own.some((place) => place.node?.isJoint)).toReversed()) {
    settle(layer, (place) => (place.node && place.after.length > 0 ? middleOf(place.after) : place.across));
  }
  const places = layers.flat();
  const start = places.reduce((least, place) => Math.min(least, place.across - breadthOf(place) / 2), Infinity);
  for (const place of places) place.across += margin - start;
  return places.reduce((most, place) => Math.max(most, place.across + breadthOf(place) / 2), 0) + margin;
}

function placeAlong(layers, lengthOf) {
  let along = margin;
  for (const layer of layers) {
    // Steep edges need more room to be told apart.
    const steepest = Math.max(
      0,
      ...layer.flatMap((place) => place.before.map((other) => Math.abs(other.across - place.across))),
    );
    if (layer !== layers[0]) along += Math.round(gaps.layer + Math.min(steepest / 10, gaps.layer));
    const length = Math.max(...layer.map(lengthOf));
    for (const place of layer) Object.assign(place, { start: along, end: along + length });
    along += length;
  }
  return along + margin;
}

/**
 * Gives the size of the drawing, a box for each node's id, and the pieces of lines. A piece knows the indices of the
 * edges that run through it, and has an arrowhead if they end there.
 */
export function layOut({ layers, routes }, edges, isUpright) {
  const [length, breadth] = isUpright ? ["height", "width"] : ["width", "height"];
  const totalBreadth = placeAcross(layers, (place) => place.node?.[breadth] ?? 0);
  const totalLength = placeAlong(layers, (place) => place.node?.[length] ?? 0);
  const point = (along, across) => (isUpright ? `${across} ${along}` : `${along} ${across}`);

  const boxes = new Map();
  for (const { node, start, end, across } of layers.flat().filter((place) => place.node)) {
    const side = across - node[breadth] / 2;
    const [left, top] = isUpright ? [side, start] : [start, side];
    boxes.set(node.id, { left, top, [length]: end - start, [breadth]: node[breadth] });
  }

  const arrowhead = (place, along, back) =>
    place.node && !place.node.isJoint
      ? `M${point(along, place.across)}L${point(along + back, place.across - 3.5)}L${point(along + back, place.across + 3.5)}z`
      : "";
  const indexOf = new Map(edges.map((edge, index) => [edge, index]));
  const pieces = new Map();
  for (const { edge, isReversed, places } of routes) {
    places.slice(1).forEach((to, index) => {
      const from = places[index];
      const head = isReversed ? arrowhead(from, from.end, 6) : arrowhead(to, to.start, -6);
      const stop = to.start - (head && !isReversed ? 6 : 0);
      const middle = (from.end + stop) / 2;
      const curve = `C${point(middle, from.across)} ${point(middle, to.across)} ${point(stop, to.across)}`;
      const line = `M${point(from.end, from.across)}${curve}L${point(to.node ? to.start : to.end, to.across)}`;
      const key = `${edge.kind} ${line}`;
      if (!pieces.has(key)) pieces.set(key, { kind: edge.kind, line, head, edges: [] });
      pieces.get(key).edges.push(indexOf.get(edge));
    });
  }
  return { [length]: totalLength, [breadth]: totalBreadth, boxes, pieces: [...pieces.values()] };
}
