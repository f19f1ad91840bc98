/** What a match's stored data becomes when one of its players is renamed or erased. Nothing that the rules read changes. */
import type { TalkLine } from "../../../shared/protocol/frame.ts";
import { ERASED } from "../../../shared/protocol/moderation.ts";
import type { Standing } from "../../../shared/protocol/my-matches.ts";
import type { ChatData } from "../session/chat.ts";
import { Receipts } from "../session/receipts.ts";
import type { SnapshotData } from "../session/restore.ts";
import type { JoinEntry, JournalEntry } from "../store/entry.ts";
import type { Rewrite } from "../store/journal.ts";
import type { PlayerTask } from "../store/moderation-store.ts";
import { NO_TICKET, playerOf } from "../store/players.ts";
import type { Said, Transcript } from "./transcript.ts";

/** Each may be in a segment of its own, and other matches' writes wait for the transaction. */
const LINES_AT_ONCE = 20;

export class Renaming {
  readonly #transcript: Transcript;
  readonly #player: string;
  readonly #erases: boolean;
  readonly #name: string;
  readonly #own: readonly JoinEntry[];
  /** Those that the player holds now. */
  readonly #seats: readonly number[];

  constructor(transcript: Transcript, { player, kind, name }: PlayerTask) {
    this.#transcript = transcript;
    this.#player = player;
    this.#erases = kind === "erase";
    this.#name = this.#erases ? ERASED.name : name;
    this.#own = transcript.joins.map(({ entry }) => entry).filter((entry) => playerOf(entry) === player);
    this.#seats = transcript.seats.flatMap((entry, seat) => (entry && this.#own.includes(entry) ? seat : []));
  }

  /** To be stored in this order. The joins come last, as after a crash it is by them that the player is found again. */
  rewrites(): Omit<Rewrite, "after">[] {
    if (this.#own.length === 0) return [];
    const { joins, lines } = this.#transcript;
    const said = this.#erases
      ? lines.filter(({ by, action }) => this.#own.includes(by) && action.text !== ERASED.text)
      : [];
    const rewrites: Omit<Rewrite, "after">[] = [];
    for (let start = 0; start < said.length; start += LINES_AT_ONCE)
      rewrites.push({ entries: new Map(said.slice(start, start + LINES_AT_ONCE).map(erasedLine)) });
    const renamed = joins.map(({ number, entry }) => [number, this.#join(entry)] as const);
    const summaries = {
      snapshot: (state: string): string => JSON.stringify(this.#snapshot(JSON.parse(state))),
      standing: (standing: Standing): Standing => this.#standing(standing),
      names: renamed.flatMap(([, entry]) => (playerOf(entry) === null ? [] : entry.name)),
      result: { seats: this.#seats, name: this.#erases ? null : this.#name },
      voidTickets: this.#erases ? this.#own.map(({ ticketHash }) => ticketHash) : [],
    };
    const changed = renamed.filter(([, entry], index) => entry !== joins[index]?.entry);
    return [...rewrites, { entries: new Map(changed), summaries }];
  }

  /** What the profile brought to the match stays, as in an export, or the match could not be played again. */
  #join<Seated extends Pick<JoinEntry, "name" | "guest"> & { ticketHash: string | null }>(
    seated: Seated,
  ): Seated {
    if (playerOf(seated) !== this.#player) return seated;
    if (!this.#erases) return { ...seated, name: this.#name };
    const guest = seated.guest && { ...seated.guest, profile: "" };
    return { ...seated, name: this.#name, ticketHash: NO_TICKET, guest };
  }

  #snapshot(saved: SnapshotData): SnapshotData {
    const players = saved.players.map((occupant) => {
      const renamed = this.#join(occupant);
      if (renamed === occupant || !this.#erases) return renamed;
      // Only the start reads `guest`, and a seat without one is credited nothing.
      return {
        ...renamed,
        guest: saved.match ? undefined : renamed.guest,
        receipts: new Receipts().toJSON(),
      };
    });
    const credited = saved.credited.filter(({ profile }) => !this.#erases || profile !== this.#player);
    return { ...saved, players, credited, talk: this.#talk(saved.talk) };
  }

  #talk(talk: ChatData): ChatData {
    return talk.map(([audience, lines, speakers]) => {
      const isOwn = lines.map((line, index) => this.#isOwn(line, speakers?.[index] ?? null));
      return [
        audience,
        lines.map((line, index) => (isOwn[index] ? this.#line(line) : line)),
        lines.map((_, index) => (isOwn[index] && this.#erases ? null : (speakers?.[index] ?? null))),
      ];
    });
  }

  /** The first release did not store who spoke, so its lines go by the name, unless a namesake has their seat. */
  #isOwn({ name, seat }: TalkLine, speaker: string | null): boolean {
    if (speaker !== null) return speaker === this.#player;
    if (this.#transcript.seats[seat]?.name === name) return this.#seats.includes(seat);
    return this.#own.some((entry) => entry.name === name);
  }

  #line(line: TalkLine): TalkLine {
    return { ...line, name: this.#name, text: this.#erases && line.at === null ? ERASED.text : line.text };
  }

  #standing(standing: Standing): Standing {
    const nameIn = (seat: number, name: string): string => (this.#seats.includes(seat) ? this.#name : name);
    const others = standing.others.map((other, index) => ({
      ...other,
      name: nameIn(index < standing.seat ? index : index + 1, other.name),
    }));
    return { ...standing, name: nameIn(standing.seat, standing.name), others };
  }
}

function erasedLine({ number, entry, action }: Said): [number, JournalEntry] {
  return [number, { ...entry, intent: { ...entry.intent, action: { ...action, text: ERASED.text } } }];
}
