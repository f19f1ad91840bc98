import type { VNode } from "preact";
import { speaker } from "../../sound/speaker.ts";
import { NotificationSetting } from "../notifications/notification-setting.tsx";
import { MOTIONS, prefer, preferences, SPEEDS } from "../storage/preferences.ts";
import { Choice, Flag } from "../widgets/choice.tsx";
import { Dialog } from "../widgets/dialog.tsx";
import { useObservable } from "../widgets/hooks.ts";
import { BindingList } from "./binding-list.tsx";

const MOTION_WORDS = { system: "As the system", full: "Full", reduced: "Reduced" } as const;

export function Settings({ onClose }: { onClose: () => void }): VNode {
  const { speed, motion, muted, volume } = useObservable(preferences);

  function setVolume(level: number): void {
    prefer({ volume: level, muted: false });
    speaker.play("select");
  }

  return (
    <Dialog title="Settings" onClose={onClose}>
      <div class="heading">
        <Choice
          label="Speed"
          values={SPEEDS}
          value={speed}
          face={(each) => `${each}×`}
          onChange={(each) => prefer({ speed: each })}
        />
        <Choice
          label="Motion"
          values={MOTIONS}
          value={motion}
          face={(each) => MOTION_WORDS[each]}
          onChange={(each) => prefer({ motion: each })}
        />
      </div>
      <div class="fields">
        <label class="field">
          Volume
          <input
            type="range"
            max={1}
            step={0.1}
            value={volume}
            onInput={(event) => setVolume(event.currentTarget.valueAsNumber)}
          />
        </label>
        <Flag label="Mute" checked={muted} onChange={(checked) => prefer({ muted: checked })} />
      </div>
      <NotificationSetting />
      <BindingList />
    </Dialog>
  );
}
