import type { ComponentChildren, VNode } from "preact";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { Icon } from "./icon.tsx";

/** The frame of every screen before the match. */
export function Card({ children }: { children: ComponentChildren }): VNode {
  return (
    <main class="front">
      <header>
        <a class="brand" href="/">
          <Icon name="undo" />
          Takeback
        </a>
        <p>Plan every move. Take any of them back.</p>
      </header>
      <div class="card">{children}</div>
    </main>
  );
}

export function Problem({ text }: { text: string | null }): VNode | null {
  if (text === null) return null;
  return (
    <p class="problem" role="alert">
      {text}
    </p>
  );
}

/** Stands in for a name that was left empty, so that no form stands between a visitor and a game. */
export const NAMELESS = "Player";

export function NameField({ name, onChange }: { name: string; onChange: (name: string) => void }): VNode {
  return (
    <label class="field">
      Your name
      <input
        type="text"
        value={name}
        placeholder={NAMELESS}
        maxLength={LIMITS.nameLength}
        autocomplete="nickname"
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}
