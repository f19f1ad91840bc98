/** A command holds only the values of its choices. Their labels come with the question of what can be chosen. */
import { sameJson } from "../../../../shared/json.ts";
import type { CommandData, PlanEntry } from "../../../../shared/protocol/frame.ts";
import { type Aim, aimOf, give } from "./aim.ts";
import type { AnswerCache } from "./answer-cache.ts";

/** By the name of an input. */
export type Labels = Readonly<Record<string, string>>;

const MOST_KEPT = 100;

export async function labelsOf(answers: AnswerCache, { info, command }: Aim): Promise<Labels> {
  const asked: Promise<[string, string][]>[] = [];
  let begun = aimOf(info, command.actor);
  for (const { name, target } of info.inputs) {
    const value = command[name];
    if (value === undefined) break;
    if (target === "choice") {
      const listing = answers.candidates(begun.command);
      asked.push(
        listing.then(({ choices }) =>
          choices.flatMap((each) => (each.value === value ? [[name, each.label]] : [])),
        ),
      );
    }
    begun = give(begun, value);
  }
  return Object.fromEntries((await Promise.all(asked)).flat());
}

/**
 * The labels of what this page has queued, as they read when it did. Asking later would not do: a card that is played
 * is no longer on offer, and its value may by then stand for another.
 */
export class QueuedLabels {
  #latest: readonly { readonly command: CommandData; readonly labels: Labels }[] = [];
  readonly #byEntry = new Map<number, Labels>();

  add(command: CommandData, labels: Labels): void {
    this.#latest = [{ command, labels }, ...this.#latest].slice(0, MOST_KEPT);
  }

  of({ id, command }: Pick<PlanEntry, "id" | "command">): Labels {
    const isIt = (queued: CommandData): boolean =>
      Object.entries(queued).every(([name, value]) => sameJson(command[name], value));
    const labels = this.#byEntry.get(id) ?? this.#latest.find((each) => isIt(each.command))?.labels;
    if (labels) this.#byEntry.set(id, labels);
    return labels ?? {};
  }
}
