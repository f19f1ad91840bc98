import { Fragment, type VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { GameInfo } from "../../../shared/protocol/game-info.ts";
import type { Profile, Server } from "../connection/index.ts";
import { profileKey } from "./memory.ts";

/** What this browser's guest has gathered in a game. A newcomer sees nothing. */
export function Career({ server, game }: { server: Server; game: GameInfo }): VNode | null {
  const [profile, setProfile] = useState<Profile | null>(null);
  useEffect(() => {
    // The page works without it, and starting a match would report the same problem.
    server.profile(profileKey()).then(setProfile, () => undefined);
  }, [server]);

  const career = new Map(Object.entries(profile?.games ?? {})).get(game.name);
  if (!career) return null;
  const levels = Object.entries(career.levelsWon).map(([level, wins]) =>
    wins > 1 ? `${level} ×${wins}` : level,
  );
  const rows: [label: string, value: string][] = [
    ["Levels won", levels.join(", ")],
    ["Achievements", career.achievements.join(", ")],
    ["Things learnt", career.learnt.length > 0 ? career.learnt.length.toLocaleString() : ""],
    ...Object.entries(career.statistics).map(([name, total]): [string, string] => [
      inWords(name),
      total.toLocaleString(),
    ]),
  ];
  return (
    <>
      <h2 class="divider">your record</h2>
      <dl>
        {rows
          .filter(([, value]) => value !== "")
          .map(([label, value]) => (
            <Fragment key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </Fragment>
          ))}
      </dl>
    </>
  );
}

/** `doorsOpened` and `doors-opened` both read "Doors opened". */
function inWords(key: string): string {
  const words = key
    .replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
    .replace(/[-_]/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}
