/** The home screen's list of open matches, and the field for a hand-over code. */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Listing } from "../../connection/index.ts";
import { useApp } from "../app-context.ts";
import { describePlay } from "../common/describe-terms.ts";
import { fragmentFor, watchFragment } from "../routes.ts";
import { noteLeaving } from "../storage/seen-storage.ts";
import { Problem } from "../widgets/card.tsx";
import { useAttempt } from "../widgets/hooks.ts";

const REFRESH_MS = 4000;

export function OpenMatches(): VNode | null {
  const { server, catalogue } = useApp();
  const [listings, setListings] = useState<readonly Listing[] | "failed">([]);
  useEffect(() => {
    const refresh = (): void => void server.list().then(setListings, () => setListings("failed"));
    const timer = setInterval(() => document.hidden || refresh(), REFRESH_MS);
    refresh();
    return () => clearInterval(timer);
  }, [server]);
  if (listings === "failed") return <p class="pitch">The open matches cannot be listed just now.</p>;
  if (listings.length === 0) return null;
  return (
    <>
      <h2 class="divider">Open matches</h2>
      <ul class="roster" aria-label="Open matches">
        {listings.map(({ invite, host, setup, vacancies }) => (
          <li key={invite}>
            <span class="who">
              <bdi>{host}</bdi>
              <small>
                {catalogue.games.find(({ name }) => name === setup.game)?.title} ·{" "}
                {describePlay(setup).join(" · ")}
                {vacancies > 0 && ` · ${vacancies} free`}
              </small>
            </span>
            {setup.spectators && (
              <a class="button" href={watchFragment(invite)}>
                Watch
              </a>
            )}
            {vacancies > 0 && (
              <a class="button" href={fragmentFor(invite)}>
                Join
              </a>
            )}
          </li>
        ))}
      </ul>
    </>
  );
}

export function CodeEntry(): VNode {
  const { server, enterMatch } = useApp();
  const [code, setCode] = useState("");
  const attempt = useAttempt();

  function claim(event: Event): void {
    event.preventDefault();
    attempt.run(async () => {
      const player = await server.claim(code);
      // Its player has just been looking at it, on the other device.
      noteLeaving(player);
      enterMatch(player);
    });
  }

  return (
    <details>
      <summary>Continue from another device</summary>
      <form onSubmit={claim}>
        <div class="invite">
          <label class="field">
            Code
            <input
              type="text"
              value={code}
              required
              maxLength={20}
              autocomplete="off"
              autocapitalize="characters"
              onInput={(event) => setCode(event.currentTarget.value)}
            />
          </label>
          <button type="submit" disabled={attempt.busy}>
            Take my seat
          </button>
        </div>
      </form>
      <Problem text={attempt.problem} />
    </details>
  );
}
