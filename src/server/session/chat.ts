import type { TalkLine } from "../../../shared/protocol/frame.ts";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { NO_SEAT } from "../../../shared/protocol/socket.ts";

/** `speakers` has the player's id for each line. It is null after erasure, and the first release stored none. */
export type ChatData = readonly (readonly [
  audience: string,
  lines: readonly TalkLine[],
  speakers?: readonly (string | null)[],
])[];

/** The speakers are apart from the lines, which go into frames as they are. */
interface Heard {
  readonly lines: readonly TalkLine[];
  readonly speakers: readonly (string | null)[];
}

const NOTHING: Heard = { lines: [], speakers: [] };

/** Chat and pings. Each audience has its own list and numbers, so no gap in them leaks what another was told. */
export class Chat {
  /** Whether the operator has stopped it. */
  isClosed: boolean;
  readonly #heard: Map<string, Heard>;

  constructor(data: ChatData, isClosed = false) {
    this.isClosed = isClosed;
    this.#heard = new Map(
      data.map(([audience, lines, speakers = lines.map(() => null)]) => [audience, { lines, speakers }]),
    );
  }

  heardBy(audience: string): readonly TalkLine[] {
    return (this.#heard.get(audience) ?? NOTHING).lines;
  }

  /** One of the lines that an audience is still shown. */
  find(audience: string, id: number): { line: TalkLine; speaker: string | null } | undefined {
    const { lines, speakers } = this.#heard.get(audience) ?? NOTHING;
    const index = lines.findIndex((line) => line.id === id);
    const line = lines[index];
    return line && { line, speaker: speakers[index] ?? null };
  }

  add(line: Omit<TalkLine, "id">, speaker: string | null, audiences: Iterable<string>): void {
    for (const audience of audiences) {
      const { lines, speakers } = this.#heard.get(audience) ?? NOTHING;
      const id = (lines.at(-1)?.id ?? 0) + 1;
      this.#heard.set(audience, {
        lines: [...lines, { id, ...line }].slice(-LIMITS.talkLines),
        speakers: [...speakers, speaker].slice(-LIMITS.talkLines),
      });
    }
  }

  /** Keeps each line with its speaker, as the later seats move up. */
  removeSeat(seat: number): void {
    const renumbered = (line: TalkLine): TalkLine =>
      line.seat < seat ? line : { ...line, seat: line.seat === seat ? NO_SEAT : line.seat - 1 };
    for (const [audience, { lines, speakers }] of this.#heard)
      this.#heard.set(audience, { lines: lines.map(renumbered), speakers });
  }

  toJSON(): ChatData {
    return Array.from(this.#heard, ([audience, { lines, speakers }]) => [audience, lines, speakers]);
  }
}
