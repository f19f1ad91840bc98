/**
 * A state machine in two halves: the definition, which is shared and never changes, and each owner's
 * progress, which is plain data. So a thousand guards cost one machine, and saving one is `JSON.stringify`.
 */

export interface State<Owner, Name extends string> {
  enter?(owner: Owner): void;
  /** Runs on every update while the state is active. */
  execute?(owner: Owner): void;
  exit?(owner: Owner): void;
  /** The states to leave for, and when. The first that holds is taken. */
  readonly exits?: { readonly [To in Name]?: (owner: Owner) => boolean };
}

export interface MachineDefinition<Owner, Name extends string> {
  readonly initial: NoInfer<Name>;
  readonly states: { readonly [Key in Name]: State<Owner, NoInfer<Name>> };
}

export type Progress<Name extends string = string> = { state: Name };

export class StateMachine<Owner, Name extends string> {
  readonly initial: Name;
  readonly #states: MachineDefinition<Owner, Name>["states"];

  constructor({ initial, states }: MachineDefinition<Owner, Name>) {
    this.initial = initial;
    this.#states = states;
    this.#state(initial);
    for (const name in states) {
      for (const to in states[name].exits) this.#state(to);
    }
  }

  /** Enters the initial state. */
  start(owner: Owner): Progress<Name> {
    this.#state(this.initial).enter?.(owner);
    return { state: this.initial };
  }

  change(progress: Progress<Name>, owner: Owner, to: Name): void {
    const next = this.#state(to);
    this.#state(progress.state).exit?.(owner);
    progress.state = to;
    next.enter?.(owner);
  }

  /** Takes the first exit that holds, if any. One at most, so two exits that disagree cannot loop. */
  react(progress: Progress<Name>, owner: Owner): void {
    const { exits } = this.#state(progress.state);
    for (const to in exits) {
      if (this.#has(to) && exits[to]?.(owner)) {
        this.change(progress, owner, to);
        return;
      }
    }
  }

  execute(progress: Progress<Name>, owner: Owner): void {
    this.#state(progress.state).execute?.(owner);
  }

  #has(name: string): name is Name {
    return Object.hasOwn(this.#states, name);
  }

  #state(name: string): State<Owner, Name> {
    if (this.#has(name)) return this.#states[name];
    throw new Error(`There is no state "${name}". The states are: ${Object.keys(this.#states).join(", ")}.`);
  }
}
