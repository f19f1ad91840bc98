/**
 * The stock brain: a state machine whose states run tasks. It reacts after every tick, so that a change of
 * mind shows at once, and acts on the ticks of its side.
 */
import { type Progress, type State, StateMachine } from "../../../shared/state-machine/index.ts";
import type { Brain, Mind, Percept, Sense } from "../engine/brain.ts";
import { anything } from "../engine/kind.ts";
import { inSight } from "./conditions.ts";
import { type Agent, type Condition, emptySlot, runIn, type Slot, type Task } from "./task.ts";

interface BrainState<Name extends string> {
  /** The sign over the actor's head while in this state. */
  readonly emote?: string;
  /** Runs to its end first. */
  readonly enter?: Task;
  /** Runs again whenever it ends. */
  readonly run: Task;
  exit?(agent: Agent): void;
  /** The states to leave for, and when. The first that holds is taken. */
  readonly exits?: { readonly [To in Name]?: Condition };
}

interface BrainDefinition<Name extends string> {
  readonly senses: readonly Sense[];
  /** How long a lead stays worth following. 60 by default. */
  readonly leadTicks?: number;
  readonly initial: NoInfer<Name>;
  readonly states: { readonly [Key in Name]: BrainState<NoInfer<Name>> };
}

type Notes = {
  machine: Progress;
  since: number;
  entering: boolean;
  slot: Slot;
  lead: { at: number; time: number } | null;
  post: Agent["post"];
};

interface Owner {
  readonly agent: Agent;
  readonly notes: Notes;
}

export function defineBrain<Name extends string>(definition: BrainDefinition<Name>): Brain {
  const { senses, leadTicks = 60, initial } = definition;
  const declared = Object.entries<BrainState<string>>(definition.states);
  const states = Object.fromEntries(declared.map(([name, state]) => [name, machineState(state)]));
  const machine = new StateMachine<Owner, string>({ initial, states });

  const brain: Brain<Notes> = {
    senses,
    start(mind) {
      const post = { at: mind.body.at, facing: mind.body.facing };
      const notes: Notes = {
        machine: { state: initial },
        since: 0,
        entering: false,
        slot: emptySlot(),
        lead: null,
        post,
      };
      notes.machine = machine.start(ownerOf(mind, notes));
      return notes;
    },
    react(mind, notes, percepts) {
      const at = newLead(mind, percepts);
      if (at !== undefined) notes.lead = { at, time: mind.time };
      else if (notes.lead && mind.time - notes.lead.time > leadTicks) notes.lead = null;
      machine.react(notes.machine, ownerOf(mind, notes));
    },
    act: (mind, notes) => machine.execute(notes.machine, ownerOf(mind, notes)),
    describe: (notes) => notes.machine.state,
  };
  return brain;
}

function machineState({ emote, enter, run, exit, exits = {} }: BrainState<string>): State<Owner, string> {
  const leaving = Object.entries(exits).map(([to, holds]) => [
    to,
    ({ agent }: Owner) => holds?.(agent) ?? false,
  ]);
  return {
    enter({ agent, notes }) {
      notes.since = agent.world.turn;
      notes.entering = enter !== undefined;
      notes.slot = emptySlot();
      agent.emote(emote ?? null);
    },
    execute({ agent, notes }) {
      if (enter && notes.entering) notes.entering = runIn(notes.slot, enter, agent) === "running";
      if (!notes.entering) runIn(notes.slot, run, agent);
    },
    exit: ({ agent }) => exit?.(agent),
    exits: Object.fromEntries(leaving),
  };
}

/** An enemy in sight counts for more than a sound. Of its own side's sounds, only a shout counts. */
function newLead(mind: Mind, percepts: readonly Percept[]): number | undefined {
  const { body } = mind;
  const [enemy] = inSight(
    mind,
    anything.where((other) => other.isEnemyOf(body) && other.canAct),
  );
  const sound = percepts.findLast(
    ({ type, at, friendly }) => at !== null && (!friendly || (type === "shout" && at !== body.at)),
  );
  return enemy?.at ?? sound?.at ?? undefined;
}

function ownerOf(mind: Mind, notes: Notes): Owner {
  const agent: Agent = {
    ...mind,
    post: notes.post,
    get lead() {
      return notes.lead?.at;
    },
    get stateSince() {
      return notes.since;
    },
    dropLead() {
      notes.lead = null;
    },
  };
  return { agent, notes };
}
