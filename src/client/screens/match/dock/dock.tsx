import type { VNode } from "preact";
import type { View } from "../../../connection/index.ts";
import { canPlan, hasActors } from "../../../input/commands/draft.ts";
import { useMatch } from "../match-context.ts";
import { ActorCards } from "./actor-cards.tsx";
import { CommandBar } from "./command-bar.tsx";
import { Hand } from "./hand.tsx";

/** The seat's actors, commands and cards, or why it has none in a match that goes on. */
export function Dock(): VNode {
  const reason = whyOut(useMatch().player.view);
  if (reason) {
    return (
      <div class="dock">
        <p class="out" role="alert">
          <strong>{reason}</strong> The others play on. Stay for the result and the replay, or{" "}
          <a href="./">go to the home screen</a>.
        </p>
      </div>
    );
  }
  return (
    <div class="dock">
      <ActorCards />
      <CommandBar />
      <Hand />
    </div>
  );
}

function whyOut(view: View): string | undefined {
  if (view.outcome) return undefined;
  if (view.room.resigned.includes(view.seat)) return "You have resigned.";
  return !hasActors(view) && !canPlan(view) ? "You have nobody left to command." : undefined;
}
