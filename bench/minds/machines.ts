/** One machine of 3 states. Each tick tests one condition, and then either moves on or acts. */
import { type AnyActor, createActor, setup } from "xstate";
import { type Progress, StateMachine } from "../../shared/state-machine/index.ts";
import { type Contender, contest, type Guard } from "./contest.ts";

const STATES = [
  { name: "calm", next: "curious", leaves: (guard: Guard) => guard.often(1, 5) },
  { name: "curious", next: "alert", leaves: (guard: Guard) => guard.often(1, 3) },
  { name: "alert", next: "calm", leaves: (guard: Guard) => guard.often(1, 7) },
];

type Context = { readonly context: { readonly guard: Guard } };

/** xstate takes its types from a value that it never reads. */
const types: { context?: Context["context"]; input?: Guard } = {};

const chart = setup({ types }).createMachine({
  context: ({ input }) => ({ guard: input }),
  initial: "calm",
  states: Object.fromEntries(
    STATES.map(({ name, next, leaves }, index) => {
      const move = { target: next, guard: ({ context }: Context) => leaves(context.guard) };
      return [
        name,
        { on: { tick: [move, { actions: ({ context }: Context) => context.guard.take(index) }] } },
      ];
    }),
  ),
});

const TICK = { type: "tick" };

const xstate: Contender<AnyActor> = {
  name: "xstate",
  ticks: 5,
  create: (guard) => createActor(chart, { input: guard }).start(),
  tick: (actor) => actor.send(TICK),
};

const machine = new StateMachine<Guard, string>({
  initial: "calm",
  states: Object.fromEntries(
    STATES.map(({ name, next, leaves }, index) => [
      name,
      { exits: { [next]: leaves }, execute: (guard: Guard) => guard.take(index) },
    ]),
  ),
});

const takeback: Contender<Progress> = {
  name: "Takeback",
  ticks: 200,
  create: (guard) => machine.start(guard),
  tick(progress, guard) {
    if (!machine.react(progress, guard)) machine.execute(progress, guard);
  },
};

contest("A machine of 3 states", [xstate, takeback]).expectSpeedup(
  "Takeback, ns a tick",
  "xstate, ns a tick",
  50,
);
