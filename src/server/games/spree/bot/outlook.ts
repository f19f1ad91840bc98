import type { World } from "takeback";
import { disguised, freeMember, type Member } from "../kinds.ts";
import { job } from "../state.ts";
import type { Errand } from "./errands.ts";
import { Hazards } from "./hazards.ts";
import { type Passages, passagesFor, routeCosts } from "./passage.ts";
import { GAINS } from "./prices.ts";
import type { Costs, Site } from "./site.ts";
import type { Threat } from "./threats.ts";

/** What is the same for all of a seat's thieves. */
export interface Survey {
  readonly view: World;
  readonly site: Site;
  readonly threats: readonly Threat[];
  readonly isWary: boolean;
}

/** What one thief has to go on. A trick is tried on a copy. */
export interface Outlook extends Pick<Survey, "site" | "isWary"> {
  readonly thief: Member;
  readonly at: number;
  readonly points: number;
  readonly errand: Errand;
  /** What is left of his route from each cell. */
  readonly toGo: Costs;
  /** What a step gained counts for. */
  readonly haste: number;
  readonly passages: Passages;
  readonly hazards: Hazards;
  /** The cells that others stand on. */
  readonly occupied: ReadonlySet<number>;
  /** The doors that one of the crew is looking through. */
  readonly peeked: ReadonlySet<number>;
}

export function outlookOf({ view, site, threats, isWary }: Survey, thief: Member, errand: Errand): Outlook {
  const passages = passagesFor(site, thief, isWary);
  const costOf = routeCosts(site, passages);
  const hazards = new Hazards(threats, thief.suffers(disguised));
  const lasting = hazards.lasting();
  const others = site.world.all().filter((each) => each !== thief && each.kind.roams && each.blocks);
  return {
    site,
    isWary,
    thief,
    at: thief.at,
    points: thief.points,
    errand,
    toGo: site.flood(errand.stands, (node) => costOf(node) + (lasting.get(node) ?? 0)),
    haste: 1 + GAINS.haste * view.the(job).alarm,
    passages,
    hazards,
    occupied: new Set(others.map(({ at }) => at)),
    peeked: new Set(view.all(freeMember).flatMap(({ vantage }) => vantage ?? [])),
  };
}
