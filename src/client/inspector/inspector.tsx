/** The inspector's entry point. It and all that it imports are loaded on demand. */
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { adminFragment } from "../admin/routes.ts";
import { adminToken, bearer, TokenForm } from "../admin/token.tsx";
import { call } from "../connection/api.ts";
import { fragmentFor } from "../screens/routes.ts";
import { ownTicket } from "../screens/storage/seat-storage.ts";
import { Card, Problem } from "../screens/widgets/card.tsx";
import { useUpdates } from "../screens/widgets/hooks.ts";
import { serverUrl } from "../server-address.ts";
import { Inspection } from "./inspection.ts";
import { Workspace } from "./workspace.tsx";
import "./styles/workspace.css";
import "./styles/panels.css";
import "./styles/timeline.css";
import "./styles/tree.css";

const ADDRESS = serverUrl().replace(/\/$/, "");
const REFRESH_MS = 2000;

/** `match` is an invite or a match's id. */
export function Inspector({ match }: { match: string }): VNode {
  const [token, setToken] = useState({ text: adminToken.value });
  const inspection = useMemo(() => {
    const headers = bearer(token.text);
    return new Inspection((route, body) => call(ADDRESS, `inspect/${route}`, { match, ...body }, headers));
  }, [match, token]);
  useUpdates(inspection);
  const { overview, problem } = inspection;
  useEffect(() => void (overview && adminToken.set(token.text)), [overview]);
  // A wrong token stays wrong, and each try counts against the address's quota.
  const hasWrongToken = token.text !== "" && problem?.code === "not-inspectable";
  useEffect(() => {
    if (hasWrongToken) return undefined;
    const timer = setInterval(() => document.hidden || inspection.refresh(), REFRESH_MS);
    return () => clearInterval(timer);
  }, [inspection, hasWrongToken]);

  const leave = <Leave match={match} isOperator={token.text !== "" && !hasWrongToken} />;
  if (overview) return <Workspace inspection={inspection} overview={overview} leave={leave} />;
  return (
    <Card>
      <h1>Inspector</h1>
      {problem ? <Problem text={problem.message} /> : <p role="status">Running the match again…</p>}
      {problem?.code === "not-inspectable" && (
        <TokenForm action="Inspect" onSubmit={(text) => setToken({ text })} />
      )}
      {problem && problem.code !== "not-inspectable" && (
        <button type="button" class="primary" onClick={() => inspection.retry()}>
          Try again
        </button>
      )}
      {leave}
    </Card>
  );
}

function Leave({ match, isOperator }: { match: string; isOperator: boolean }): VNode {
  const elsewhere = isOperator ? [adminFragment("reports"), "Admin page"] : ["./", "Home"];
  const [href, words] = ownTicket(match) === null ? elsewhere : [fragmentFor(match), "Back to the match"];
  return (
    <a class="button" href={href}>
      {words}
    </a>
  );
}
