import type { VNode } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import { useAttempt, useObservable } from "../widgets/hooks.ts";
import {
  browserObstacle,
  findObstacle,
  isNotifying,
  type Obstacle,
  turnOff,
  turnOn,
} from "./subscription.ts";

const PURPOSE =
  "On this device, while you are away from a match: your move, time running short, and the result.";

const OBSTACLES: Readonly<Record<Obstacle, string>> = {
  server: "This server sends no notifications.",
  insecure: "Browsers allow notifications only on a secure page, and this one's address is not https.",
  unsupported:
    "This browser has no push notifications here. On an iPhone or iPad, add the page to the Home Screen, and open it from there.",
  denied:
    "Notifications are blocked for this site. Allow them in the browser's site settings, and come back.",
};

export function NotificationSetting(): VNode {
  const isOn = useObservable(isNotifying);
  const [obstacle, setObstacle] = useState(browserObstacle);
  const attempt = useAttempt();
  const id = useId();

  useEffect(() => {
    const look = (): void => void findObstacle().then(setObstacle);
    look();
    window.addEventListener("focus", look);
    return () => window.removeEventListener("focus", look);
  }, [attempt.problem]);

  return (
    <div>
      <label class="flag">
        <input
          type="checkbox"
          checked={!obstacle && isOn !== attempt.busy}
          disabled={obstacle !== undefined}
          aria-describedby={id}
          onClick={(event) => attempt.busy && event.preventDefault()}
          onChange={() => attempt.run(isOn ? turnOff : turnOn)}
        />
        Notifications
      </label>
      <p id={id} class="pitch" aria-live="polite">
        {obstacle ? OBSTACLES[obstacle] : PURPOSE}
      </p>
      {!obstacle && attempt.problem !== null && (
        <p class="problem" role="alert">
          {attempt.problem}
        </p>
      )}
    </div>
  );
}
