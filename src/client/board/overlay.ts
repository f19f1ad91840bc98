import { Container } from "pixi.js";
import type { Mark } from "../../../shared/protocol/marks.ts";
import type { Terrain } from "../../../shared/space/index.ts";
import type { View } from "../connection/view.ts";
import { type Drawing, MarkLayer } from "./marks.ts";
import { PAPER, seatColour, TONES } from "./palette.ts";
import type { Scene } from "./scene.ts";

/** What is drawn between the ground and the pieces, in layers by how often it changes. */
export class Overlay {
  readonly root = new Container();
  readonly #reach: MarkLayer;
  readonly #threats: MarkLayer;
  readonly #plans: MarkLayer;
  readonly #pointer: MarkLayer;

  constructor(terrain: Terrain) {
    const addLayer = (): MarkLayer => {
      const layer = new MarkLayer(terrain);
      this.root.addChild(layer.root);
      return layer;
    };
    this.#reach = addLayer();
    this.#threats = addLayer();
    this.#plans = addLayer();
    this.#pointer = addLayer();
  }

  show({ view, reach, targets, pointer, refused, preview, marks = [] }: Scene): void {
    const own = seatColour(view.seat);
    const cursor = pointer === null ? [] : [pointer];
    this.#reach.show([
      { mark: { type: "reach", nodes: reach }, colour: own, tentative: false },
      { mark: { type: "target", nodes: targets }, colour: own, tentative: false },
    ]);
    this.#threats.show(threatsIn(view));
    this.#plans.show(plansIn(view));
    this.#pointer.show([
      ...marks.map((mark) => ({ mark, colour: TONES[mark.tone], tentative: false })),
      ...preview.map((mark) => ({ mark, colour: colourOf(mark, PAPER), tentative: true })),
      { mark: { type: "cursor", nodes: cursor }, colour: refused ? TONES.danger : PAPER, tentative: false },
    ]);
  }
}

function threatsIn(view: View): Drawing[] {
  return view.entities.flatMap(({ marks, remembered, seat }) =>
    marks.map((mark) => ({
      mark,
      colour: colourOf(mark, seat === null ? TONES.warning : seatColour(seat)),
      // Another's intended steps are only an intention.
      tentative: remembered || mark.type === "path",
    })),
  );
}

function plansIn(view: View): Drawing[] {
  return view.entries
    .filter(({ blocked }) => blocked === null)
    .flatMap(({ marks, seat, conditional }) =>
      marks.map((mark) => ({ mark, colour: colourOf(mark, seatColour(seat)), tentative: conditional })),
    );
}

/** A plan takes the colour of whoever made it. */
function colourOf({ tone }: Mark, planner: string): string {
  return tone === "plan" ? planner : TONES[tone];
}
