/** The class with which a version's stock client turns gestures into requests, taken from that version's source. */

import { terrainOf } from "../../dist/shared/space/index.js";
import type { Player, View } from "../../dist/src/client/connection/index.js";
import type { Build } from "../server/build.ts";
import { release } from "./versions.ts";

interface Candidate {
  readonly aim: { readonly command: View["plan"][number] };
  readonly answer?: { readonly ok: boolean };
}

interface Gestures {
  start(): () => void;
  subscribe(listener: () => void): () => void;
  point(node: number): void;
  pick(node: number): Promise<void>;
}

export interface Builder {
  readonly gestures: Gestures;
  /** What a click would queue, with its preview. */
  candidate(): Candidate | null;
}

export interface Feedback {
  did(step: string): void;
  refused(message: string): void;
}

export async function builderFor(build: Build, player: Player, feedback: Feedback): Promise<Builder> {
  const terrain = terrainOf(player.terrain);
  if (build === release) {
    const { Planner } = await import(build.urlOf("src/client/input/planner.ts"));
    const planner = new Planner(player, terrain, feedback);
    return { gestures: planner, candidate: () => planner.intention.prospect };
  }
  const { CommandBuilder } = await import(build.urlOf("src/client/input/commands/command-builder.ts"));
  const builder = new CommandBuilder(player, feedback);
  return { gestures: builder, candidate: () => builder.state.candidate };
}
