import type { Percept, Status } from "../../engine/brain.ts";
import type { Agent } from "../agent.ts";
import { condition } from "./leaves.ts";
import type { Branch, Child, Node, Slots } from "./task.ts";

/** A node, with the branches that it lies in. */
interface Part {
  readonly node: Node;
  readonly branches: readonly Branch[];
}

interface Build {
  readonly root: Node;
  readonly blank: Slots;
  /** Parents before their children. */
  readonly parts: readonly Part[];
  readonly reactive: readonly Part[];
}

/** A task, built. Tracing uses a second build with the same slots, so the plain one pays nothing for it. */
export class Tree {
  readonly #task: Child;
  readonly #plain: Build;
  #traced: Build | undefined;

  constructor(task: Child) {
    this.#task = task;
    this.#plain = build(task, (node) => node);
  }

  /** One actor's progress, with every task woken. */
  start(agent: Agent): Slots {
    const slots = [...this.#plain.blank];
    for (const { node } of this.#plain.parts) node.awake?.(agent, slots);
    return slots;
  }

  tick(agent: Agent, slots: Slots): Status {
    if (!agent.trace) return this.#plain.root.tick(agent, slots);
    this.#traced ??= build(this.#task, traced);
    return this.#traced.root.tick(agent, slots);
  }

  react(agent: Agent, slots: Slots, percepts: readonly Percept[]): void {
    // A part must have been active when the events came, and still be when its turn comes.
    const listening = this.#plain.reactive.filter((part) => isActive(part, slots));
    for (const part of listening) if (isActive(part, slots)) part.node.react?.(agent, slots, percepts);
  }

  /** The active states, outermost first. */
  describe(slots: Slots): string {
    const active = this.#plain.parts.filter((part) => isActive(part, slots));
    return active.flatMap(({ node }) => node.describe?.(slots) ?? []).join(" > ");
  }
}

function build(rootTask: Child, wrap: (node: Node, path: string) => Node): Build {
  const blank: Slots = [];
  const parts: Part[] = [];
  const grow = (child: Child, above: readonly string[], branches: readonly Branch[]): Node => {
    const task = typeof child === "function" ? condition(child.name || "condition", child) : child;
    const path = [...above, task.name];
    const firstChild = parts.length;
    const node = task.build({
      isRoot: above.length === 0,
      slot: (initial) => blank.push(initial) - 1,
      child: (inner, branch) =>
        branch ? grow(inner, [...path, branch.label], [...branches, branch]) : grow(inner, path, branches),
    });
    parts.splice(firstChild, 0, { node, branches });
    return wrap(node, path.join("/"));
  };
  const root = grow(rootTask, [], []);
  return { root, blank, parts, reactive: parts.filter(({ node }) => node.react) };
}

function isActive({ branches }: Part, slots: Slots): boolean {
  return branches.every((branch) => branch.isActive(slots));
}

function traced(node: Node, path: string): Node {
  return {
    tick(agent, slots) {
      const status = node.tick(agent, slots);
      agent.trace?.tasks.push({ path, status });
      return status;
    },
    abort: node.abort,
  };
}
