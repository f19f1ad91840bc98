import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useApp } from "../app-context.ts";
import { withKey } from "../storage/profile-sync.ts";
import { Problem } from "../widgets/card.tsx";
import { ConfirmButton } from "../widgets/confirm-button.tsx";
import { Dialog } from "../widgets/dialog.tsx";
import { DoneButton } from "../widgets/done-button.tsx";
import { useAttempt } from "../widgets/hooks.ts";
import { saveFile } from "../widgets/save-file.ts";
import { useIsSettled } from "../widgets/settled.ts";
import { forgetPlayer } from "./forget-player.ts";

const FILE_NAME = "takeback-data.json";
const CONSEQUENCE =
  "Your name, chat, record, ratings, linked devices and sign-in go, on every device, and cannot be brought back. " +
  "Matches that you played stay for the others, under no name. Bots take your seats in running matches, and a " +
  "lobby that you host is closed. A mute or ban of your account stays.";

/** Downloads or erases all that the server keeps of this browser's profile. */
export function YourData({ onClose }: { onClose: () => void }): VNode {
  const { server } = useApp();
  const [done, setDone] = useState<"downloaded" | "erased">();
  const { busy, problem, run } = useAttempt();
  const isReady = useIsSettled() && !busy;

  async function download(): Promise<void> {
    const data = await withKey(server, server.download);
    saveFile(FILE_NAME, new Blob([JSON.stringify(data, null, 2)], { type: "application/json" }));
    setDone("downloaded");
  }

  async function erase(): Promise<void> {
    setDone(undefined);
    await withKey(server, server.erase);
    forgetPlayer();
    setDone("erased");
  }

  return (
    <Dialog title="Your data" onClose={onClose}>
      {done !== "erased" && (
        <>
          <p class="pitch">
            You can download all that this server keeps about you, such as your matches, chat and record, or
            have it erased.
          </p>
          <div class="buttons">
            <button type="button" disabled={!isReady} onClick={(event) => event.detail > 1 || run(download)}>
              Download my data
            </button>
            <ConfirmButton
              question="Erase your data?"
              consequence={CONSEQUENCE}
              yes="Yes, erase for good"
              onConfirm={() => run(erase)}
            >
              Erase my data
            </ConfirmButton>
          </div>
        </>
      )}
      <p role="status">
        {busy && "Asking the server…"}
        {!busy && done === "downloaded" && `Your browser has been handed ${FILE_NAME}.`}
        {done === "erased" && "Your data is erased. You go on as a new guest."}
      </p>
      <Problem text={problem} />
      {done === "erased" && <DoneButton onClick={onClose} />}
    </Dialog>
  );
}
