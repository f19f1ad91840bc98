import { action, defineBrain, defineCommand, defineKind, field, target, together } from "takeback";
import { expect, test } from "vitest";
import { pawn, sandbox } from "../support/sandbox.ts";

const idle = { run: action("act", () => "running") };

test.each([
  [() => defineKind("guard-1"), /cannot name a kind/],
  [() => defineKind("box", { fields: { at: field.public(1) } }), /has "at" already/],
  [
    () => defineCommand({ label: "Go", cost: 1, input: { actor: target.facing() }, execute() {} }),
    /has "actor" already/,
  ],
  [
    () => defineBrain({ senses: [], initial: "clam", states: { calm: idle } }),
    /no state "clam". The states are: calm/,
  ],
  [() => sandbox({ kinds: [pawn] }), /two kinds named "pawn"/],
  [() => sandbox({ kinds: [defineKind("box", { symbol: "@" })] }), /two kinds with the symbol "@"/],
  [() => sandbox({ kinds: [defineKind("mole", { player: true })] }), /"mole" no senses/],
  [() => sandbox({ levels: {} }), /has no levels/],
  [
    () => defineKind("cart", { styles: { walk: { speed: 1, turnDegrees: 0 } } }),
    /walk turnDegrees of "cart" must be 1/,
  ],
  [() => together({ ticks: 0 }), /cannot have 0 ticks/],
])("a mistake in a definition is named: %s", (define, message) => {
  expect(define).toThrow(message);
});
