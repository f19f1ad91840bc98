import type { VNode } from "preact";
import type { SignInInfo } from "../../connection/index.ts";
import { Card } from "../widgets/card.tsx";
import { SignInButton } from "./sign-in-button.tsx";

/** In the place of any screen that leads to a seat, on a server that requires a sign-in. */
export function SignInScreen({ info, isInvited }: { info: SignInInfo; isInvited: boolean }): VNode {
  const back = isInvited ? " You then come back to this match." : "";
  return (
    <Card>
      <h1>{isInvited ? "Sign in to go to the match" : "Sign in to play"}</h1>
      <p class="pitch">
        This server is for players with an account.
        {info.oidc || info.page ? back : " Sign in at the site that sent you here, and load this page again."}
      </p>
      <SignInButton info={info} primary />
    </Card>
  );
}
