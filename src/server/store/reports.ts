/** What players have reported to the operator. */
import { type Kysely, sql } from "kysely";
import type { Report } from "../../../shared/protocol/moderation.ts";
import { hashOf } from "./hash.ts";
import type { PersonalData } from "./personal-part.ts";
import type { Tables } from "./tables.ts";

export type NewReport = Omit<Report, "id" | "madeAt" | "closedAt">;

export interface ReportQuery {
  readonly status: "open" | "closed";
  /** The `next` of the page before. */
  readonly after?: string | undefined;
  readonly limit: number;
}

export interface ReportPage {
  readonly reports: readonly Report[];
  readonly next: string | null;
}

export class ReportStore {
  readonly #db: Kysely<Tables>;

  constructor(db: Kysely<Tables>) {
    this.#db = db;
  }

  /** The same words reported again by the same player, or by another spectator, are one report. */
  async add({ matchId, reporter, ...report }: NewReport): Promise<void> {
    const id = hashOf(JSON.stringify([matchId, reporter?.player, report.player, report.name, report.text]));
    const row = {
      ...report,
      id: id.slice(0, 22),
      match_id: matchId ?? "",
      reporter: reporter?.player ?? null,
      reporter_name: reporter?.name ?? null,
      made_at: Date.now(),
    };
    await this.#db.transaction().execute((db) =>
      db
        .insertInto("player_reports")
        .values(row)
        .onConflict((conflict) => conflict.doNothing())
        .execute(),
    );
  }

  /** The newest first. A page goes on where the last ended, though that report be gone. */
  async list({ status, after, limit }: ReportQuery): Promise<ReportPage> {
    const [time, id] = after?.split(".") ?? [];
    const rows = await this.#db
      .selectFrom("player_reports")
      .selectAll()
      .where("closed_at", status === "open" ? "is" : "is not", null)
      .$if(after !== undefined, (query) =>
        query.where(sql<boolean>`(made_at, id) < (${Number(time)}, ${id})`),
      )
      .orderBy("made_at", "desc")
      .orderBy("id", "desc")
      .limit(limit + 1)
      .execute();
    const reports = rows.slice(0, limit).map(reportOf);
    const last = reports.at(-1);
    return { reports, next: last && rows.length > limit ? `${last.madeAt}.${last.id}` : null };
  }

  /** False if there is no such report. */
  async close(id: string): Promise<boolean> {
    const closed = await this.#db.transaction().execute((db) =>
      db
        .updateTable("player_reports")
        .set({ closed_at: sql`coalesce(closed_at, ${Date.now()})` })
        .where("id", "=", id)
        .returning("id")
        .execute(),
    );
    return closed.length > 0;
  }
}

function reportOf(row: Tables["player_reports"]): Report {
  const { match_id, reporter, reporter_name, made_at, closed_at, ...report } = row;
  return {
    ...report,
    matchId: match_id || null,
    reporter: reporter === null ? null : { player: reporter, name: reporter_name ?? "" },
    madeAt: made_at,
    closedAt: closed_at,
  };
}

/** A download has the reports that the player made. Those about them would tell who made them. */
export const reportData: PersonalData = {
  read: (db, members) =>
    db
      .selectFrom("player_reports")
      .select(["game", "name", "text", "reason", "made_at as madeAt"])
      .where("reporter", "in", members)
      .orderBy("made_at")
      .execute(),
  async erase(db, members) {
    await db.deleteFrom("player_reports").where("player", "in", members).execute();
    await db
      .updateTable("player_reports")
      .set({ reporter: null, reporter_name: null, reason: null })
      .where("reporter", "in", members)
      .execute();
  },
};
