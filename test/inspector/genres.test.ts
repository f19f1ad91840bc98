import { expect, test } from "vitest";
import crypt from "../../examples/genres/crypt.ts";
import fleet from "../../examples/genres/fleet.ts";
import front from "../../examples/genres/front.ts";
import hunt from "../../examples/genres/hunt.ts";
import { stored } from "./stored.ts";

test.each([crypt, fleet, front, hunt])(
  "each kind of actor in $name can be followed, on the board or off it",
  async (game) => {
    const { session, playTo, inspector } = stored(game);
    playTo(2);
    const { overview, follow } = inspector();
    const { actors, moments } = await overview();
    const present = session.match.facts.entities.filter(({ kind }) => game.kinds.get(kind)?.isActor);
    expect(actors.map(({ id }) => id)).toEqual(expect.arrayContaining(present.map(({ id }) => id)));
    for (const kind of new Set(present.map((each) => each.kind)))
      expect((await follow(kind)).moments).toHaveLength(moments);
  },
);
