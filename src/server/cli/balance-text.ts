import type { Mean, WinRate } from "../testing/balance/estimates.ts";
import type { BalanceReport, SideReport } from "../testing/balance/report.ts";

/** A game may put a number in each outcome's text. */
const MAX_ENDINGS = 8;

export function balanceText({ matches, unfinished, meanTurns, endings, sides }: BalanceReport): string {
  const others = endings.slice(MAX_ENDINGS).reduce((sum, ending) => sum + ending.matches, 0);
  const rows = [
    ...endings.slice(0, MAX_ENDINGS),
    { text: "Other endings.", matches: others },
    { text: "Unfinished after the allowed turns.", matches: unfinished },
  ];
  return [
    `Matches: ${matches}. Mean turns: ${meanTurns.toFixed(1)}. Intervals are 95%.`,
    ...rows.filter((row) => row.matches > 0).map((row) => `${String(row.matches).padStart(6)}  ${row.text}`),
    ...sides.flatMap(sideLines),
  ].join("\n");
}

function sideLines(report: SideReport): string[] {
  const picks = report.picks.map((pick) => [
    `${pick.choice}=${pick.value}`,
    `${pick.matches}`,
    rateText(pick),
  ]);
  const statistics = report.statistics.map(({ name, overall, amongWins, counted, expected }) => [
    name,
    meanText(overall),
    meanText(amongWins),
    `${counted.matches}`,
    rateText(counted),
    percent(expected),
  ]);
  return [
    "",
    `Won by ${report.side}: ${report.wins} of ${report.matches}, ${rateText(report)}.`,
    ...table(["Pick", "Matches", "Won"], picks),
    ...table(["Statistic", "Mean", "In wins", "Counted in", "Won", "All that got as far"], statistics),
  ];
}

function table(head: readonly string[], rows: readonly (readonly string[])[]): string[] {
  if (rows.length === 0) return [];
  const lines = [head, ...rows];
  const widthOf = (column: number): number => Math.max(...lines.map((cells) => cells[column]?.length ?? 0));
  const padded = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widthOf(column)) : cell.padStart(widthOf(column));
  return ["", ...lines.map((cells) => cells.map(padded).join("  "))];
}

function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

function rateText({ rate, low, high }: WinRate): string {
  return `${percent(rate)} (${Math.round(100 * low)} to ${Math.round(100 * high)})`;
}

function meanText(value: Mean | null): string {
  if (!value) return "-";
  const digits = Math.abs(value.mean) >= 100 ? 0 : 2;
  return value.mean.toFixed(digits) + (value.margin === null ? "" : ` ±${value.margin.toFixed(digits)}`);
}
