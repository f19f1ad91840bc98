import type { Mark } from "../../../../shared/protocol/marks.ts";
import type { TakenStep } from "../commands/step-runner.ts";
import { type Label, type Noise, noiseMark, pathMarks } from "../perception/marks.ts";
import type { World } from "../world/world.ts";

type RiskSense = Extract<Mark, { type: "risk" }>["sense"];

const RISKS: readonly RiskSense[] = ["sight", "hearing"];

/** The way that a command's steps take, and the noise that they make. */
export class StepMarks {
  /** The chance that their rolls succeed. Undefined while there is no step. */
  odds: number | undefined;
  readonly #stops: number[] = [];
  readonly #drawn: Mark[] = [];
  #earshot: Set<number> | undefined;
  #loudest: Noise | undefined;

  get marks(): Mark[] {
    const flies = this.#drawn.some((mark) => mark.type === "arc" && mark.to === this.#stops.at(-1));
    const marks = flies ? [] : pathMarks(this.#stops);
    for (const mark of this.#drawn) marks.push(mark);
    if (this.#loudest) marks.push({ ...this.#loudest, nodes: [...(this.#earshot ?? [])] });
    return marks;
  }

  add(world: World, actor: string, { at, odds, changeSets }: TakenStep): void {
    const first = changeSets[0]?.changes.find(({ id }) => id === actor);
    this.#stops.push(first?.before?.at ?? at, at);
    this.odds = (this.odds ?? 1) * odds;
    for (const { marks, events } of changeSets) {
      this.#drawn.push(...marks);
      for (const event of events) {
        const ring = noiseMark(event);
        if (!ring) continue;
        this.#earshot ??= new Set();
        for (const node of world.earshot(ring.at, ring.range).keys()) this.#earshot.add(node);
        if (ring.range >= (this.#loudest?.range ?? 0)) this.#loudest = ring;
      }
    }
  }
}

/** What a rehearsal has to show of one command, or of an actor that has none: its steps, and its warnings. */
export class CommandMarks {
  steps = new StepMarks();
  /** Why it will not be carried out, if its actor has no node on which to say so. */
  setback: string | undefined;
  readonly #labels: Label[] = [];
  readonly #risks: Record<RiskSense, number[]> = { sight: [], hearing: [] };

  get marks(): Mark[] {
    const { marks } = this.steps;
    for (const label of this.#labels) marks.push(label);
    for (const sense of RISKS) {
      const nodes = this.#risks[sense];
      if (nodes.length > 0) marks.push({ type: "risk", tone: "danger", sense, nodes });
    }
    return marks;
  }

  addRisk(sense: RiskSense, node: number): void {
    if (!this.#risks[sense].includes(node)) this.#risks[sense].push(node);
  }

  /** One to a node is enough. */
  addLabel(label: Label): void {
    if (!this.#labels.some(({ at, tone }) => at === label.at && tone === label.tone))
      this.#labels.push(label);
  }
}
