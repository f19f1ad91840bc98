import type { Percept, Status } from "../../engine/brain.ts";
import type { Agent } from "../agent.ts";
import { condition } from "./leaves.ts";
import type { Child, Node, Slots } from "./task.ts";

interface Build {
  readonly root: Node;
  readonly blank: Slots;
  /** Parents before their children. */
  readonly nodes: readonly Node[];
  readonly reactive: readonly Node[];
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
    for (const node of this.#plain.nodes) node.awake?.(agent, slots);
    return slots;
  }

  tick(agent: Agent, slots: Slots): Status {
    if (!agent.trace) return this.#plain.root.tick(agent, slots);
    this.#traced ??= build(this.#task, traced);
    return this.#traced.root.tick(agent, slots);
  }

  react(agent: Agent, slots: Slots, percepts: readonly Percept[]): void {
    for (const node of this.#plain.reactive) node.react?.(agent, slots, percepts);
  }

  /** The active states, outermost first. */
  describe(slots: Slots): string {
    return this.#plain.nodes.flatMap((node) => node.describe?.(slots) ?? []).join(" > ");
  }
}

function build(rootTask: Child, wrap: (node: Node, path: string) => Node): Build {
  const blank: Slots = [];
  const nodes: Node[] = [];
  const grow = (child: Child, above: readonly string[]): Node => {
    const task = typeof child === "function" ? condition(child.name || "condition", child) : child;
    const path = [...above, task.name];
    const firstChild = nodes.length;
    const node = task.build({
      isRoot: above.length === 0,
      slot: (initial) => blank.push(initial) - 1,
      child: (inner, label) => grow(inner, label === undefined ? path : [...path, label]),
    });
    nodes.splice(firstChild, 0, node);
    return wrap(node, path.join("/"));
  };
  const root = grow(rootTask, []);
  return { root, blank, nodes, reactive: nodes.filter((node) => node.react) };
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
