/** Which sounds a change of view makes. It plays none, so it runs anywhere. */
import type { Art } from "../../../shared/protocol/art.ts";
import type { Cue, Notice } from "../../../shared/protocol/frame.ts";
import { type Verdict, verdictFor } from "../../../shared/protocol/outcome.ts";
import type { ViewDiff } from "../board/view-diff.ts";
import type { View } from "../connection/view.ts";
import type { Voice } from "./voices.ts";

export interface SoundRequest {
  readonly voice: Voice;
  /** The type of the event, for which a game may have a sound of its own. */
  readonly event: string | null;
}

const VERDICT_VOICES: Readonly<Record<Verdict, Voice>> = {
  won: "win",
  drawn: "info",
  lost: "lose",
  none: "info",
};

/** Each at most once, however many things made it. */
export function soundsOf(before: View, after: View, { cues, notices, changes }: ViewDiff): SoundRequest[] {
  const heard = new Set(cues.map(({ event }) => event));
  const hasStepped = changes.some(({ before, after }) => before.at !== after.at && after.seat !== null);
  const voices = [
    ...turnVoices(before, after),
    ...(hasStepped && cues.length === 0 ? ["step" as const] : []),
  ];
  const soundings = [
    ...cues.flatMap(soundOfCue),
    // A noise comes as a cue and as a notice.
    ...notices.filter(({ type }) => !heard.has(type)).map(soundOfNotice),
    ...voices.map((voice) => ({ voice, event: null })),
  ];
  return [...new Map(soundings.map((each) => [`${each.voice} ${each.event}`, each])).values()];
}

/** The address of a game's own sound: the one named after the event, or else after the stock sound. */
export function recordingOf(sounds: Art["sounds"], { voice, event }: SoundRequest): string | undefined {
  // A file's name need not be spelt with the event's capitals and dashes.
  const bare = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");
  const named = (wanted: string): string | undefined =>
    Object.entries(sounds).find(([name]) => bare(name) === bare(wanted))?.[1].url;
  return named(event ?? voice) ?? named(voice);
}

function soundOfCue({ mark, event }: Cue): SoundRequest[] {
  if (mark.type === "noise") return [{ voice: "noise", event }];
  return mark.type === "arc" && mark.manner ? [{ voice: mark.manner, event }] : [];
}

function soundOfNotice({ tone, type }: Notice): SoundRequest {
  return { voice: tone === "plan" ? "info" : tone, event: type };
}

function turnVoices(before: View, after: View): Voice[] {
  if (before.outcome) return [];
  if (after.outcome) return [VERDICT_VOICES[verdictFor(after.outcome, after.side, after.room.sides)]];
  if (after.prompt?.question && after.prompt.id !== before.prompt?.id) return ["turn"];
  const [was, is] = [stanceOf(before), stanceOf(after)];
  if (was !== is) return is === "planning" ? ["turn"] : was === "planning" ? ["ready"] : [];
  // In real time a plan also shrinks as it is carried out, which is no undo.
  const unsent = ({ entries, seat }: View): number =>
    entries.filter((each) => each.seat === seat && !each.sent).length;
  const growth = unsent(after) - unsent(before);
  if (growth === 0) return [];
  return [growth > 0 ? "queue" : after.turn === before.turn ? "undo" : "ready"];
}

function stanceOf({ phase, seats, seat }: View): "planning" | "waiting" {
  return phase === "plan" && seats[seat]?.planning && !seats[seat].ended ? "planning" : "waiting";
}
