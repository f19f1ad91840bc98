/** The admin token, for the admin page and the inspector alike. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Observable } from "../input/observable.ts";

/** The last that the server took, or "". It is kept in memory only, so a reload asks for it again. */
export const adminToken = new Observable("");

export function bearer(token: string): Record<string, string> {
  return token ? { Authorization: `Bearer ${token}` } : {};
}

interface Props {
  /** The button's words. */
  readonly action: string;
  readonly busy?: boolean;
  readonly onSubmit: (token: string) => void;
}

export function TokenForm({ action, busy = false, onSubmit }: Props): VNode {
  const [token, setToken] = useState("");
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(token.trim());
      }}
    >
      <label class="field">
        Admin token
        <input
          type="password"
          required
          pattern="\s*[!-~]+\s*"
          title="The server's ADMIN_TOKEN"
          autocomplete="off"
          value={token}
          onInput={(event) => setToken(event.currentTarget.value)}
        />
      </label>
      <button type="submit" class="primary" disabled={busy}>
        {action}
      </button>
    </form>
  );
}
