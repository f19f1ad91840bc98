import { LIMITS } from "../../../../shared/protocol/limits.ts";
import { FRAMES_FORMAT, type Frames, REPLAY_FILE_KIND } from "../../../../shared/protocol/recording.ts";
import { REVEALED } from "../../../../shared/protocol/replay.ts";
import { TurnCollector } from "../../../../shared/protocol/turn-collector.ts";
import type { Recording } from "../../connection/recording.ts";
import { parseFrames } from "./frames-schema.ts";

const MEBI = 1024 * 1024;

const NO_FRAMES =
  "It was exported with no frames to watch, as the first release did. While its server keeps the match, open the match " +
  "there and export it again. The command “takeback replay” can still check this file.";

/** An export as something to watch. It rejects with what is wrong with the file, in words for its holder. */
export async function readRecording(file: Blob): Promise<Recording> {
  if (file.size > LIMITS.replayFileBytes)
    throw new Error(
      `It has ${Math.ceil(file.size / MEBI)} MB, and a replay of at most ${LIMITS.replayFileBytes / MEBI} MB can be opened.`,
    );
  const text = await file.text().catch(() => Promise.reject(new Error("It cannot be read as a file.")));
  const { viewpoints, format: _, ...head } = framesIn(text);
  return {
    ...head,
    async replay({ viewpoint = REVEALED, turn } = {}) {
      const collector = new TurnCollector(turn);
      for (const tick of viewpoints.find(({ name }) => name === viewpoint)?.ticks ?? []) collector.add(tick);
      return { ok: true, ...collector.replay };
    },
  };
}

function framesIn(text: string): Frames {
  const file = jsonOf(text);
  if (!(file instanceof Object && "kind" in file && file.kind === REPLAY_FILE_KIND))
    throw new Error("It is not a Takeback replay. Those come from Export, on the result of a match.");
  if (!("frames" in file)) throw new Error(NO_FRAMES);
  const { frames } = file;
  if (frames instanceof Object && "format" in frames && Number(frames.format) > FRAMES_FORMAT)
    throw new Error("It was exported by a later release of Takeback. Open it on a server of that release.");
  return parseFrames(frames);
}

function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const start = text.slice(0, 200);
    if (start.includes(REPLAY_FILE_KIND))
      throw new Error("It is cut short or damaged. Export the match again.");
    if (start.replaceAll("\0", "").includes(REPLAY_FILE_KIND))
      throw new Error("It has been saved as UTF-16. Save it as UTF-8.");
    return undefined;
  }
}
