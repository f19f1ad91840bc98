import type { Game } from "../engine/definition/game.ts";
import heist from "../games/heist/index.ts";
import skirmish from "../games/skirmish/index.ts";
import spree from "../games/spree/index.ts";
import teahouse from "../games/teahouse/index.ts";

/** The games that come with Takeback. The first is the default. */
export const BUNDLED: readonly Game[] = [heist, skirmish, teahouse, spree];

/** The one that leads the home page. */
export const FEATURED: string = spree.name;
