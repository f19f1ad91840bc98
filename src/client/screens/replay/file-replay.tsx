import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Recording } from "../../connection/recording.ts";
import { Card, NewGame, Problem } from "../widgets/card.tsx";
import { messageOf, useObservable } from "../widgets/hooks.ts";
import { chosenFile, OpenReplay, useDroppedReplays } from "./open-replay.tsx";
import { readRecording } from "./read-recording.ts";
import { RecordedReplay } from "./recorded-replay.tsx";

interface Reading {
  readonly file: File;
  readonly recording?: Recording;
  readonly problem?: string;
}

export function FileReplay(): VNode {
  const file = useObservable(chosenFile);
  const [reading, setReading] = useState<Reading | null>(null);
  useDroppedReplays();
  useEffect(() => {
    if (!file) return;
    void readRecording(file)
      .then(
        (recording) => ({ recording }),
        (error: unknown) => ({ problem: messageOf(error) }),
      )
      .then((result) => chosenFile.value === file && setReading({ file, ...result }));
  }, [file]);

  if (file && reading?.file !== file) return <Card>Reading the file…</Card>;
  if (reading?.recording) return <RecordedReplay recording={reading.recording} hasArt={false} />;
  return (
    <Card>
      <h1>{file ? "This file cannot be shown" : "Watch a replay"}</h1>
      {file && <bdi class="file-name">{file.name}</bdi>}
      <Problem text={reading?.problem ?? null} />
      <OpenReplay />
      <NewGame />
    </Card>
  );
}
