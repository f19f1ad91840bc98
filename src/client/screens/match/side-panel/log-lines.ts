/** A side's notices as lines to read. A repeated notice raises a count instead of adding a line. */
import { useRef } from "preact/hooks";
import type { Notice } from "../../../../../shared/protocol/frame.ts";
import type { Player } from "../../../connection/index.ts";

export interface LogEntry extends Notice {
  readonly count: number;
  /** Its latest repeat, or the notice itself. */
  readonly last: Notice;
}

const LINES_KEPT = 200;
/** A line further back than this has scrolled away, so a repeat gets a new line. */
const LINES_LOOKED_BACK = 8;
/** In real time turns pass by themselves, so what goes on and on spans several. */
const REAL_TIME_TURNS = 4;

/**
 * The lines, with those of the notices that they lack. A repeat counts if it comes within so many turns. A notice
 * without words, such as one that is only there for its sound, gets no line.
 */
export function mergeNotices(
  lines: readonly LogEntry[],
  log: readonly Notice[],
  withinTurns: number,
): readonly LogEntry[] {
  const known = Math.max(-1, ...lines.map(({ last }) => last.id));
  const after = [...lines];
  for (const notice of log.filter(({ id, text }) => id > known && text.trim() !== "")) {
    const same = after
      .slice(-LINES_LOOKED_BACK)
      .findLast(({ text, last }) => text === notice.text && notice.turn - last.turn <= withinTurns);
    if (same) after[after.indexOf(same)] = { ...same, count: same.count + 1, last: notice };
    else after.push({ ...notice, count: 1, last: notice });
  }
  return after.slice(-LINES_KEPT);
}

/** For a line of an earlier floor, whose nodes mean nothing on this one. */
function placeless(line: LogEntry): LogEntry {
  return { ...line, at: null, last: { ...line.last, at: null } };
}

/** A frame holds only the latest notices, so the lines are kept from one to the next. */
export function useLogLines({ game, view }: Player): readonly LogEntry[] {
  const lines = useRef<readonly LogEntry[]>([]);
  const floor = useRef(view.floor?.number);
  if (floor.current !== view.floor?.number) lines.current = lines.current.map(placeless);
  floor.current = view.floor?.number;
  lines.current = mergeNotices(lines.current, view.log, game.realTime ? REAL_TIME_TURNS : 0);
  return lines.current;
}
