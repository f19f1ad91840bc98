import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Account, connect, type SignInInfo } from "../../connection/index.ts";
import { serverUrl } from "../../server-address.ts";
import { Dialog } from "../widgets/dialog.tsx";
import { useAttempt } from "../widgets/hooks.ts";
import { useIsSettled } from "../widgets/settled.ts";
import { signOut } from "./login.ts";
import { SignInButton } from "./sign-in-button.tsx";
import { currentToken, type SignInState } from "./state.ts";
import { ownToken } from "./stored.ts";

export function AccountButton({ info, account }: SignInState): VNode {
  const [isOpen, setOpen] = useState(false);
  if (!account) return <SignInButton info={info} />;
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        Account
      </button>
      {isOpen && (
        <Dialog title="Your account" onClose={() => setOpen(false)}>
          <Details info={info} account={account} />
        </Dialog>
      )}
    </>
  );
}

function Details({ info: { page }, account: { name } }: { info: SignInInfo; account: Account }): VNode {
  return (
    <>
      <p>
        You are signed in{name !== null && " as "}
        <bdi>{name}</bdi>. Your record, matches and settings are the same wherever you sign in.
      </p>
      {ownToken() ? (
        <SignOut />
      ) : (
        page && (
          <a class="button" href={page}>
            Manage your sign-in
          </a>
        )
      )}
    </>
  );
}

function SignOut(): VNode {
  const { busy, problem, run } = useAttempt();
  const isReady = useIsSettled() && !busy;
  const leave = (everywhere: boolean) => (): void =>
    run(() => signOut(connect(serverUrl(), { token: currentToken }), everywhere));
  return (
    <>
      <div class="buttons">
        <button type="button" class="primary" disabled={!isReady} onClick={leave(false)}>
          Sign out
        </button>
        <button type="button" disabled={!isReady} onClick={leave(true)}>
          Sign out everywhere
        </button>
      </div>
      <small>This browser then forgets your name and your seats. The account keeps them.</small>
      {problem !== null && (
        <p class="problem" role="alert">
          You are still signed in. {problem}
        </p>
      )}
    </>
  );
}
