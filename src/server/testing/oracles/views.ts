import { sameJson } from "../../../../shared/json.ts";
import type { Match } from "../../engine/match.ts";
import type { World } from "../../engine/world/world.ts";
import { sidesOf } from "../inputs.ts";
import { demand } from "./broken-promise.ts";
import { Moment, mayKnowOffBoard, NaiveSenses } from "./naive-senses.ts";

/** Promise 2, at one moment: no view holds an entity that its side does not perceive, or a field that it may not know. */
export function viewsHoldOnlyThePerceived(match: Match): void {
  const moment = new Moment(match);
  const everyone = moment.entities;
  const ids = new Set(everyone.map(({ id }) => id));
  for (const name of sidesOf(match)) {
    const { view, aliases, viewState } = match.side(name);
    const senses = everyone.filter(({ side }) => side === name).map((body) => new NaiveSenses(moment, body));
    if (view.store.ground) checkGround(name, viewState.world, moment, senses);
    for (const { id, kind, at, side, lostAt, fields, route } of view.store.all()) {
      const truth = everyone.find((each) => each.id === aliases.worldId(id));
      const isPerceived =
        truth?.at === at &&
        (mayKnowOffBoard(truth, name) || senses.some((each) => each.perceives(truth, ids)));
      demand(
        lostAt !== null || isPerceived,
        "secrecy",
        `the view of "${name}" holds ${id}, which it does not perceive.`,
      );
      const allowed = ["public", ...(side === name ? ["own", "seat"] : [])];
      const declared = viewState.rules.kind(kind).fields;
      const hidden = Object.keys(fields).find(
        (each) => !allowed.includes(declared.get(each)?.visibility ?? ""),
      );
      demand(
        hidden === undefined && route === null,
        "secrecy",
        `the view of "${name}" holds ${id}'s ${hidden ?? "route"}.`,
      );
    }
  }
  for (const [seat, { side }] of match.turns.seats.entries()) checkSeat(match, moment, side, seat);
}

/** Promise 6: the ground that a side sees is as it really is. */
function checkGround(side: string, view: World, { world }: Moment, senses: readonly NaiveSenses[]): void {
  const isWrong = (node: number): boolean =>
    !view.isExplored(node) || !sameJson(view.groundAt(node), world.groundAt(node));
  const node = senses.flatMap(({ covered }) => [...covered]).find(isWrong);
  demand(
    node === undefined,
    "truth",
    `"${side}" sees node ${node}, and has other ground there than the world.`,
  );
}

/** A side's view holds its seats' secrets. No seat's frame holds another's. */
function checkSeat(match: Match, { entities: everyone }: Moment, side: string, seat: number): void {
  const { aliases, viewState } = match.side(side);
  if (!viewState.rules.game.hasSeatFrames) return;
  const { entities, offBoard = [], entries } = match.frame(side, seat);
  // A plan can hand a card over.
  for (const { id, fields, remembered } of [...entities, ...(entries.length > 0 ? [] : offBoard)]) {
    const truth = everyone.find((each) => each.id === aliases.worldId(id));
    if (!truth || remembered) continue;
    const field = truth.seat === seat ? undefined : truth.kind.seatFields.find((name) => name in fields);
    demand(field === undefined, "secrecy", `seat ${seat} is sent ${id}'s ${field}.`);
    demand(!truth.isOffBoard || mayKnowOffBoard(truth, side, seat), "secrecy", `seat ${seat} is sent ${id}.`);
  }
}
