import { forEach } from "../../../shared/coroutine.ts";
import { FRAMES_FORMAT, type RecordedTick, sidesOf } from "../../../shared/protocol/recording.ts";
import { REVEALED } from "../../../shared/protocol/replay.ts";
import type { Game } from "../engine/definition/game.ts";
import { PUBLIC } from "../engine/perception/view.ts";
import type { CpuAccount } from "../scheduling/cpu-account.ts";
import type { Journal, Pages, ReplayTick, StoredMatch } from "../store/journal.ts";
import { headOf, type ReplayFile, shareable } from "./replay-file.ts";
import { recordingHeadOf } from "./stored-recording.ts";

/** A `ReplayFile` and its `frames` as JSON, in parts of a page each. */
export async function* replayFileText(
  journal: Journal,
  stored: StoredMatch,
  game: Game | undefined,
  account: CpuAccount,
): AsyncGenerator<string> {
  const { record, position } = stored;
  const migrations: NonNullable<ReplayFile["migrations"]> = [];
  let count = 0;
  const fingerprinted = ({
    turn,
    tick,
    fingerprint = "",
    migratedTo: version,
  }: ReplayTick): ReplayFile["ticks"] => {
    if (version !== undefined && version !== migrations.at(-1)?.version)
      migrations.push({ version, from: count });
    count += 1;
    return [[turn, tick, fingerprint]];
  };
  await account.nextSlice();
  yield `${account.run(() => JSON.stringify(headOf(stored))).slice(0, -1)},"entries":[`;
  yield* listed(journal.entries(record.id, position), shareable, account);
  yield `],"ticks":[`;
  yield* listed(journal.replayTicks(record.id, REVEALED, position), fingerprinted, account);
  yield migrations.length > 0 ? `],"migrations":${JSON.stringify(migrations)}` : "]";
  yield* framesText(journal, stored, game, account);
  yield "}";
}

/** Nothing for a match that has not started. */
async function* framesText(
  journal: Journal,
  stored: StoredMatch,
  game: Game | undefined,
  account: CpuAccount,
): AsyncGenerator<string> {
  const { record, position } = stored;
  const head = await recordingHeadOf(journal, stored, game, account);
  if (!head) return;
  const seen = ({ turn, change }: ReplayTick): RecordedTick[] => (change ? [{ turn, change }] : []);
  yield `,"frames":${account.run(() => JSON.stringify({ format: FRAMES_FORMAT, ...head })).slice(0, -1)}`;
  let before = `,"viewpoints":[`;
  for (const name of [REVEALED, ...sidesOf(head), PUBLIC]) {
    yield `${before}{"name":${JSON.stringify(name)},"ticks":[`;
    yield* listed(journal.replayTicks(record.id, name, position), seen, account);
    before = "]},";
  }
  yield "]}]}";
}

/** What stands between the brackets of a JSON array. */
async function* listed<T>(
  pages: Pages<T>,
  valuesOf: (item: T) => readonly unknown[],
  account: CpuAccount,
): AsyncGenerator<string> {
  let separator = "";
  for await (const page of pages) {
    let text = "";
    const append = (item: T): void => {
      for (const value of valuesOf(item)) {
        text += separator + JSON.stringify(value);
        separator = ",";
      }
    };
    await account.runSliced(forEach(page, append));
    yield text;
  }
}
