// Enlarged parts of the photo. A cube is a few pixels wide on a phone, so choices are made on these.

import { svg } from "../js/dom.js";
import { centre, cubeEdge, distance } from "./geometry.js";
import { glyphMark, picture, sizeMarks } from "./marks.js";

const CROP_PX = 120; // the size that marks are made for; CSS may show a crop larger

/** A square round a point of the photo, `edges` cubes wide, turned as the main view is. */
export function crop({ state, turn }, [x, y], edges, ...marks) {
  const edge = cubeEdge(state);
  const scale = CROP_PX / (edges * edge);
  const layer = svg("g", {}, marks);
  sizeMarks(layer, { scale, turn, edge });
  return svg(
    "svg",
    {
      class: "crop",
      viewBox: [-CROP_PX / 2, -CROP_PX / 2, CROP_PX, CROP_PX].join(" "),
      "aria-hidden": true,
    },
    svg(
      "g",
      { transform: `rotate(${turn}) scale(${scale}) translate(${-x} ${-y})` },
      picture(state.photo),
      layer,
    ),
  );
}

/** Glyphs for the cubes that a crop `edges` wide round `point` shows. */
export function neighbours({ state }, point, edges) {
  const reach = edges * cubeEdge(state);
  return state.cubes
    .filter((cube) => distance(centre(cube), point) < reach)
    .map((cube) => glyphMark(cube));
}
