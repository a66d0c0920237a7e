// Measures on the photo. A point is [x, y], in pixels of the full-size photo.

const FALLBACK_CUBES_ACROSS = 50; // stands in for a cube's size when a photo shows none
// Neighbours in a group lie up to this many times as far apart as the tapped cube and its nearest,
// so that a tight stash is not joined to the dungeon beside it, and a loose one is taken whole.
const GROUP_SLACK = 1.75;
const GROUP_REACH_EDGES = [3, 4.75]; // middle to middle; farther, and dropped cubes join up too

export const centre = (cube) => [cube.x, cube.y];
export const distance = ([ax, ay], [bx, by]) => Math.hypot(ax - bx, ay - by);
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export function nearest(cubes, point) {
  const closer = (a, b) => (distance(centre(a), point) <= distance(centre(b), point) ? a : b);
  return cubes.length ? cubes.reduce(closer) : null;
}

/** The edge of a middling cube. */
export function cubeEdge({ cubes, photo }) {
  const edges = cubes
    .map(({ footprint }) => distance(footprint[0], footprint[1]))
    .sort((a, b) => a - b);
  return edges[edges.length >> 1] || photo.width / FALLBACK_CUBES_ACROSS;
}

/** `first`, and those of `cubes` that can be reached from it from neighbour to neighbour. */
export function groupOf(first, cubes, edge) {
  const apart = (a, b) => distance(centre(a), centre(b)) / edge;
  const gaps = cubes.filter((cube) => cube !== first).map((cube) => apart(first, cube));
  const reach = clamp(GROUP_SLACK * Math.min(...gaps), ...GROUP_REACH_EDGES);
  const group = new Set([first]);
  for (const member of group) {
    for (const cube of cubes) if (apart(member, cube) <= reach) group.add(cube);
  }
  return [...group];
}

/** The middle and size of the box round `points`, with `margin` on every side. */
export function bounds(points, margin) {
  const span = (values) => [Math.min(...values) - margin, Math.max(...values) + margin];
  const [left, right] = span(points.map(([x]) => x));
  const [top, bottom] = span(points.map(([, y]) => y));
  return {
    x: (left + right) / 2,
    y: (top + bottom) / 2,
    width: right - left,
    height: bottom - top,
  };
}

/** A step on a screen that shows the photo turned clockwise by `turn` degrees, as a step on the photo. */
export function unturned([x, y], turn) {
  const point = new DOMMatrix().rotate(-turn).transformPoint({ x, y });
  return [point.x, point.y];
}

export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
