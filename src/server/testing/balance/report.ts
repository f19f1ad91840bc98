import { average, type Mean, meanOf, type WinRate, winRate } from "./estimates.ts";
import type { Sample } from "./sample.ts";

interface PickReport extends WinRate {
  readonly choice: string;
  readonly value: string;
}

interface StatisticReport {
  readonly name: string;
  /** For each seat of the side. */
  readonly overall: Mean;
  readonly amongWins: Mean | null;
  /** Of the matches in which it was counted. */
  readonly counted: WinRate;
  /** The rate to hold that against: of all the matches that got as far as those had when it was first counted. */
  readonly expected: number;
}

export interface SideReport extends WinRate {
  readonly side: string;
  /** Of the matches in which any seat of the side had a value. A choice that never varied is left out. */
  readonly picks: readonly PickReport[];
  readonly statistics: readonly StatisticReport[];
}

export interface BalanceReport {
  readonly matches: number;
  /** Those that had not ended in the allowed turns. Nobody won them. */
  readonly unfinished: number;
  readonly meanTurns: number;
  /** The outcomes' texts, commonest first. */
  readonly endings: readonly { readonly text: string; readonly matches: number }[];
  readonly sides: readonly SideReport[];
}

/** One match, with the seats of one side only. */
interface SideSample extends Sample {
  readonly isWon: boolean;
}

export function balanceOf(samples: readonly Sample[]): BalanceReport {
  const texts = samples.flatMap(({ outcome }) => outcome?.text ?? []);
  const sides = distinct(samples.flatMap(({ seats }) => seats.map(({ side }) => side)));
  return {
    matches: samples.length,
    unfinished: samples.length - texts.length,
    meanTurns: average(samples.map(({ turns }) => turns)),
    endings: distinct(texts)
      .map((text) => ({ text, matches: texts.filter((each) => each === text).length }))
      .sort((a, b) => b.matches - a.matches),
    sides: sides.map((side) => sideReport(side, samples)),
  };
}

function sideReport(side: string, all: readonly Sample[]): SideReport {
  const samples = all.map((sample) => ({
    ...sample,
    seats: sample.seats.filter((seat) => seat.side === side),
    isWon: sample.outcome?.winners.includes(side) ?? false,
  }));
  const seats = samples.flatMap((sample) => sample.seats);
  const choices = distinct(seats.flatMap(({ picks }) => Object.keys(picks)));
  const statistics = distinct(seats.flatMap(({ firstCounted }) => Object.keys(firstCounted)));
  return {
    side,
    ...rateOf(samples),
    picks: choices.flatMap((choice) => pickReports(choice, samples)),
    statistics: statistics.map((name) => statisticReport(name, samples)),
  };
}

function pickReports(choice: string, samples: readonly SideSample[]): PickReport[] {
  const valuesIn = ({ seats }: Sample): string[] => seats.flatMap(({ picks }) => picks[choice] ?? []);
  const reports = distinct(samples.flatMap(valuesIn)).map((value) => ({
    choice,
    value,
    ...rateOf(samples.filter((sample) => valuesIn(sample).includes(value))),
  }));
  return reports.some(({ matches }) => matches < samples.length) ? reports : [];
}

/** What can only be had late goes with winning, whatever it is worth. So it is compared with the matches that lasted as long. */
function statisticReport(name: string, samples: readonly SideSample[]): StatisticReport {
  const amountIn = ({ seats }: Sample): number =>
    average(seats.map(({ statistics }) => statistics[name] ?? 0));
  const stageIn = ({ seats }: Sample): number =>
    Math.min(...seats.map(({ firstCounted }) => firstCounted[name] ?? Infinity));
  const rateFrom = (stage: number): number =>
    rateOf(samples.filter(({ lastStage }) => lastStage >= stage)).rate;
  const counted = samples.filter((sample) => stageIn(sample) < Infinity);
  const wins = samples.filter(({ isWon }) => isWon);
  return {
    name,
    overall: meanOf(samples.map(amountIn)),
    amongWins: wins.length > 0 ? meanOf(wins.map(amountIn)) : null,
    counted: rateOf(counted),
    expected: average(counted.map(stageIn).map(rateFrom)),
  };
}

function rateOf(samples: readonly SideSample[]): WinRate {
  return winRate(samples.filter(({ isWon }) => isWon).length, samples.length);
}

function distinct(names: readonly string[]): string[] {
  return [...new Set(names)].sort();
}
