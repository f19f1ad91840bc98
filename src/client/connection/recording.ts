import type { RecordingHead } from "../../../shared/protocol/recording.ts";
import type { TurnReplay } from "../../../shared/protocol/replay.ts";
import { type Answer, RefusedError, refuse } from "../../../shared/protocol/reply.ts";
import type { ReplayRequest } from "../../../shared/protocol/requests.ts";
import { call } from "./api.ts";

/** A finished match, to be watched. It holds no connection, so there is nothing to close. */
export interface Recording extends RecordingHead {
  /** By default the last turn, with all revealed. */
  replay(request?: ReplayRequest): Promise<Answer<TurnReplay>>;
}

/** The key is in the fragment, which browsers send to no server and leave out of `Referer`. */
export function replayLinkTo(base: string, key: string): string {
  return `${base.replace(/\/+$/, "")}/#${new URLSearchParams({ replay: key })}`;
}

/** Of a link or its fragment. Null if it is no replay's. */
export function replayKeyIn(link: string): string | null {
  return new URLSearchParams(link.slice(link.indexOf("#") + 1)).get("replay");
}

export async function openRecording(url: string, link: string): Promise<Recording> {
  const key = (replayKeyIn(link) ?? link).trim();
  return {
    ...(await call<RecordingHead>(url, "replay", { key })),
    replay: (request) =>
      call<Answer<TurnReplay>>(url, "replay/turn", { ...request, key }).catch((error: unknown) => {
        if (error instanceof RefusedError) return refuse(error.code, error.message);
        throw error;
      }),
  };
}
