/** Mistakes in the parts that only some games have. Each message follows the game's name, and names the remedy. */
import type { Visibility } from "./field.ts";
import type { GameDefinition } from "./game.ts";
import { botsChoiceOf } from "./game-bots.ts";
import { lobbyChoicesOf } from "./lobby.ts";
import { locksFor } from "./progress.ts";
import { boundOf } from "./sense.ts";

type Faults = Generator<string, void>;

const NARROWEST_FIRST: readonly Visibility[] = ["secret", "seat", "own", "public"];

/** What the wire takes as a name or a value. */
const isWord = (text: string): boolean => text.length >= 1 && text.length <= 100;

const repeatedIn = (names: readonly string[]): string | undefined =>
  names.find((name, index) => names.indexOf(name) < index);

export function* faultsOf(definition: GameDefinition): Faults {
  for (const check of [
    seatFaults,
    kindFaults,
    commandFaults,
    variableFaults,
    phaseFaults,
    effectFaults,
    promptFaults,
    lobbyFaults,
    groundFaults,
    lockFaults,
    leaderboardFaults,
    accountFaults,
  ])
    yield* check(definition);
}

function* seatFaults({ seats, minPlayers = 1 }: GameDefinition): Faults {
  if (seats && seats.length < minPlayers)
    yield `needs at least ${minPlayers} \`seats\`, and has ${seats.length}.`;
  if (seats && !seats.every(isWord))
    yield "needs a side's name, of 1 to 100 characters, for each of its `seats`.";
}

function* groundFaults({ ground = "fixed", levels }: GameDefinition): Faults {
  if (!["fixed", "changing", "unexplored"].includes(ground))
    yield `has the \`ground\` ${JSON.stringify(ground)}. There is: fixed, changing, unexplored.`;
  if (Object.values(levels).every(({ later }) => later))
    yield "has only `later` levels, so no match can begin. Take that option from one.";
}

function* kindFaults({ kinds }: GameDefinition): Faults {
  for (const { name, per, offBoard = "secret", player, brain, senses, symbol, fields } of kinds) {
    if (!per) continue;
    if (brain || symbol !== undefined)
      yield `gives "${name}" a brain or a symbol, though it is never on the board.`;
    if (senses.some((sense) => boundOf(sense) || sense.earshot !== undefined))
      yield `gives "${name}" a sense that needs a node. Use omniscient(), or a sense of your own.`;
    if (player && per !== "seat")
      yield `has one "${name}" for several seats, so none can command it. Give it \`per: "seat"\`.`;
    if (player && offBoard === "secret") yield `keeps "${name}" secret from the seat that commands it.`;
    if (
      offBoard !== "secret" &&
      offBoard !== "public" &&
      per !== "seat" &&
      (per === "match" || offBoard === "seat")
    )
      yield `has one "${name}" per ${per}, which belongs to no ${offBoard === "own" ? "side" : "seat"}. Change its \`offBoard\`.`;
    for (const [field, { visibility }] of fields) {
      if (NARROWEST_FIRST.indexOf(visibility) > NARROWEST_FIRST.indexOf(offBoard))
        yield `hides "${name}" from those who are to know its "${field}". Give the kind \`offBoard: "${visibility}"\`.`;
    }
  }
}

function* commandFaults({ kinds, commands }: GameDefinition): Faults {
  if (kinds.some(({ player, per, brain }) => (player && !per) || brain)) return;
  for (const [type, { by }] of Object.entries(commands))
    if (!by) yield `has no piece to carry out "${type}". For a seat's own actor, give the command a \`by\`.`;
}

function* variableFaults({ variables = {} }: GameDefinition): Faults {
  const all = Object.values(variables);
  const secret = all.find(({ visibility }) => !visibility);
  if (secret)
    yield `lists the secret "${secret.name}" in \`variables\`. Make it with variable.public, .own or .seat, or leave it out.`;
  const twice = repeatedIn(all.map(({ name }) => name));
  if (twice !== undefined) yield `has two variables named "${twice}".`;
}

function* phaseFaults({ phases = {}, commands }: GameDefinition): Faults {
  for (const [name, { commands: types = [], next }] of Object.entries(phases)) {
    for (const type of types)
      if (!Object.hasOwn(commands, type)) yield `has no command "${type}", which the phase "${name}" names.`;
    if (typeof next === "string" && !Object.hasOwn(phases, next))
      yield `has no phase "${next}" to follow "${name}". There is: ${Object.keys(phases).join(", ")}.`;
  }
}

/** An effect is sent among its entity's fields, as a stance is. */
function* effectFaults({ effects = [], kinds }: GameDefinition): Faults {
  const taken = kinds.flatMap(({ fields, stances }) => [...fields.keys(), ...stances.names]);
  const twice = repeatedIn([
    ...new Set(["stunned", "paralysed", "pushed", ...taken]),
    ...effects.map(({ name }) => name),
  ]);
  if (twice !== undefined)
    yield `has an effect "${twice}", and a field, a stance or another effect of that name.`;
  for (const { name } of effects)
    if (!/^[a-z][a-zA-Z]*$/.test(name) || name in {})
      yield `cannot call an effect "${name}". Use letters only, and begin with a small one.`;
}

function* promptFaults({ prompts = {} }: GameDefinition): Faults {
  for (const [name, { seconds = 1 }] of Object.entries(prompts))
    if (!(seconds > 0 && seconds < Infinity))
      yield `gives ${seconds} seconds for the prompt "${name}". Give more than 0.`;
}

function* lobbyFaults(definition: GameDefinition): Faults {
  const offered = [...lobbyChoicesOf(definition.lobby ?? {}), ...botsChoiceOf(definition)];
  const twice = repeatedIn(offered.map(({ name }) => name));
  if (twice !== undefined)
    yield `has two lobby choices named "${twice}". A game with several bots has "bots" already.`;
  for (const { name, choices, default: usual } of offered) {
    const values = choices.map(({ value }) => value);
    if (values.length === 0 || ![name, ...values].every(isWord) || repeatedIn(values) !== undefined)
      yield `needs different values, of 1 to 100 characters, for the lobby choice "${name}".`;
    if (!values.includes(usual))
      yield `has no "${usual}" to be the default of "${name}". There is: ${values.join(", ")}.`;
  }
}

function* leaderboardFaults(definition: GameDefinition): Faults {
  const { leaderboard, lobby = {} } = definition;
  if (!leaderboard) return;
  const { score, best = "highest", per = [], label: _, ...others } = leaderboard;
  for (const name of Object.keys(others))
    yield `has \`${name}\` in its \`leaderboard\`, which takes: score, label, best, per.`;
  if (!Array.isArray(per)) return yield "needs a list of names as its leaderboard's `per`.";
  if (typeof score !== "function") yield "needs a `score` function in its `leaderboard`.";
  if (best !== "highest" && best !== "lowest")
    yield `has ${JSON.stringify(best)} as its leaderboard's \`best\`. There is: highest, lowest.`;
  const names = [...lobbyChoicesOf(lobby), ...botsChoiceOf(definition)].map(({ name }) => name);
  for (const name of per)
    if (!names.includes(name))
      yield `has no lobby choice "${name}", which its leaderboard's \`per\` names. There is: ${names.join(", ") || "nothing"}.`;
}

function* accountFaults({ account }: GameDefinition): Faults {
  if (account && typeof account.of !== "function") yield "needs its `account` to be made by defineAccount.";
}

function* lockFaults(definition: GameDefinition): Faults {
  const { progress, lobby = {} } = definition;
  if (!progress) return;
  if (!progress.definition) return yield "needs its `progress` to be made by defineProgress.";
  const offered = [...lobbyChoicesOf(lobby), ...botsChoiceOf(definition)];
  for (const [name, reasons] of Object.entries(locksFor(progress, progress.definition.initial))) {
    const choice = offered.find((each) => each.name === name);
    for (const value of Object.keys(reasons)) {
      if (!choice?.choices.some((each) => each.value === value))
        yield `locks "${value}" of "${name}", which its lobby does not offer.`;
      if (value === choice?.default)
        yield `locks "${value}", the default of "${name}". Give it another default.`;
    }
  }
}
