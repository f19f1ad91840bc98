import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { LIMITS } from "../../../../shared/protocol/limits.ts";
import { RevokedNotice } from "../settings/revoked-notice.tsx";
import { Settings } from "../settings/settings.tsx";
import { SignInNotice, SignInTool } from "../sign-in/parts.tsx";
import { lastName, savePassword, serverPassword, settingWrites } from "../storage/browser-storage.ts";
import { Icon } from "./icon.tsx";

interface PageFrameProps {
  readonly wide?: boolean;
  /** More buttons, beside the one for the settings. */
  readonly tools?: ComponentChildren;
  readonly children: ComponentChildren;
}

/** The frame of every screen before the match. */
export function PageFrame({ wide = false, tools, children }: PageFrameProps): VNode {
  const [setting, setSetting] = useState(false);
  return (
    <main class="front" data-wide={wide}>
      <header>
        <div>
          <a class="brand" href="./">
            <Icon name="undo" />
            Takeback
          </a>
          <p>Plan every move. Take any of them back.</p>
        </div>
        {tools}
        <button
          type="button"
          class="square"
          aria-label="Settings"
          title="Settings"
          onClick={() => setSetting(true)}
        >
          <Icon name="settings" />
        </button>
        <SignInTool />
      </header>
      <RevokedNotice />
      <SignInNotice />
      {children}
      {setting && <Settings onClose={() => setSetting(false)} />}
    </main>
  );
}

/** A screen that has one thing to say or ask. */
export function Card({ children }: { children: ComponentChildren }): VNode {
  return (
    <PageFrame>
      <div class="card">{children}</div>
    </PageFrame>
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

export function NewGame({ primary = false }: { primary?: boolean }): VNode {
  return (
    <a class={primary ? "button primary" : "button"} href="./">
      New game
    </a>
  );
}

/** Stands in for a name that was left empty, so that no form stands between a visitor and a game. */
export const DEFAULT_NAME = "Player";

export function NameField({ name, onChange }: { name: string; onChange: (name: string) => void }): VNode {
  // The name may come from another device after the field is shown.
  useLayoutEffect(() => {
    let saved = lastName();
    return settingWrites.subscribe(() => {
      if (saved === lastName()) return;
      saved = lastName();
      onChange(saved);
    });
  }, [onChange]);
  return (
    <label class="field">
      Your name
      <input
        type="text"
        value={name}
        placeholder={DEFAULT_NAME}
        maxLength={LIMITS.nameLength}
        autocomplete="nickname"
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

/** What is typed here is what `serverPassword` gives. */
export function PasswordField(): VNode {
  return (
    <label class="field">
      Server password
      <input
        type="password"
        defaultValue={serverPassword()}
        maxLength={LIMITS.passwordLength}
        autocomplete="current-password"
        onInput={(event) => savePassword(event.currentTarget.value)}
      />
    </label>
  );
}
