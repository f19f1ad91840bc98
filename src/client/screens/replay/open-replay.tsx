import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Observable } from "../../input/observable.ts";

/** It stays in this tab, and is sent nowhere. */
export const chosenFile = new Observable<File | null>(null);

function open(file: File | undefined): void {
  if (!file) return;
  chosenFile.set(file);
  location.hash = "replay";
}

/** While the caller is shown, a file that is dropped anywhere on the page is opened as a replay. */
export function useDroppedReplays(): void {
  useEffect(() => {
    const accept = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // Or the browser would leave the page for the file.
      event.preventDefault();
      if (event.type === "drop") open(event.dataTransfer.files[0]);
    };
    const leaving = new AbortController();
    window.addEventListener("dragover", accept, { signal: leaving.signal });
    window.addEventListener("drop", accept, { signal: leaving.signal });
    return () => leaving.abort();
  }, []);
}

export function OpenReplay(): VNode {
  const picker = useRef<HTMLInputElement>(null);
  useDroppedReplays();
  return (
    <div class="open-replay">
      <button type="button" onClick={() => picker.current?.click()}>
        Open a replay file
      </button>
      <small>or drop one on this page</small>
      {/* It has no `accept`, under which a phone greys out the files of a type that it does not know. */}
      <input ref={picker} type="file" hidden onChange={(event) => open(event.currentTarget.files?.[0])} />
    </div>
  );
}
