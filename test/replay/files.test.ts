import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { LIMITS } from "../../shared/protocol/limits.ts";
import { readRecording } from "../../src/client/screens/replay/read-recording.ts";
import { BUNDLED } from "../../src/server/cli/bundled-games.ts";
import { readReplayFile } from "../../src/server/replay/replay-file.ts";
import { FIXTURES } from "../release/fixtures.ts";
import { running } from "../support/running.ts";

const read = (text: string) => readRecording(new Blob([text]));

/** Of a match that is given up once a turn has been played. */
async function exportOf(game: string) {
  const { server } = await running(BUNDLED.filter(({ name }) => name === game));
  const ada = await server.create({ game, name: "Ada" });
  await ada.start();
  await ada.endTurn();
  await ada.resign();
  await ada.until(({ outcome }) => outcome !== null);
  return { text: await server.export(ada.ticket), link: await server.replayLink(ada.ticket), server };
}

test.each(BUNDLED.map(({ name }) => name))("reading an export of %s loses nothing of it", async (game) => {
  const { text, link, server } = await exportOf(game);
  const [{ replay, ...head }, linked] = [await read(text), await server.recording(link)];
  expect(head).toEqual({ ...linked, replay: undefined });
  expect(await replay({ turn: 1 })).toEqual(await linked.replay({ turn: 1 }));
});

test("a file with a byte-order mark, indents and CRLF reads like a clean one", async () => {
  const { text } = await exportOf("heist");
  const saved = `\uFEFF${JSON.stringify(JSON.parse(text), null, 2).replaceAll("\n", "\r\n")}\r\n`;
  expect(await (await read(saved)).replay()).toEqual(await (await read(text)).replay());
  expect(readReplayFile(saved)).toEqual(readReplayFile(text));
});

test("a file that cannot be shown is refused with the cause, and no address gets through as a colour", async () => {
  const { text } = await exportOf("heist");
  const edited = (edit) => {
    const file = JSON.parse(text);
    edit(file.frames);
    return JSON.stringify(file);
  };
  const refusals = [
    ["", "not a Takeback replay"],
    ["null", "not a Takeback replay"],
    ['{"name":"takeback"}', "not a Takeback replay"],
    [text.slice(0, -100), "cut short"],
    [Buffer.from(`\uFEFF${text}`, "utf16le"), "UTF-16"],
    [new Uint8Array(LIMITS.replayFileBytes + 1), "at most 64 MB"],
    [readFileSync(`${FIXTURES}/heist.replay`), /no frames to watch.*export it again/],
    [edited((frames) => Object.assign(frames, { format: 2 })), "a later release"],
    [edited((frames) => Object.assign(frames, { viewpoints: [] })), "damaged, at frames.viewpoints"],
    [edited((frames) => Object.assign(frames.terrain, { width: 3 })), "damaged, at frames.terrain"],
    [edited((frames) => Object.assign(frames.outcome, { text: { type: "img" } })), "at frames.outcome.text"],
    [
      edited((frames) => Object.assign(frames.viewpoints[0].ticks[0].change.entities[0], { at: 999_999 })),
      "damaged, at frames.viewpoints.0.ticks.0",
    ],
  ];
  for (const [contents, why] of refusals)
    await expect(readRecording(new Blob([contents]))).rejects.toThrow(why);

  const surfaces = [{ name: "moss", label: "Moss", colour: "url(/moss.svg#a)", pattern: "dots" }];
  const painted = edited((frames) => Object.assign(frames.terrain, { legend: { surfaces, linkKinds: [] } }));
  expect(JSON.stringify(await read(painted))).not.toContain("url(");
});
