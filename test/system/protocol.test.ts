import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { Metadata } from "@colyseus/schema";
import { afterAll, beforeAll, expect, test } from "vitest";
import { z } from "zod";
import { intentSchema } from "../../shared/protocol/requests.ts";
import { SideState } from "../../shared/protocol/schema.ts";
import { CLOSE } from "../../shared/protocol/socket.ts";
import { connect } from "../../src/client/connection/index.ts";
import { serve } from "../support/serve.ts";

let server: Awaited<ReturnType<typeof serve>>;
beforeAll(async () => {
  server = await serve(["--level", "test/system/protocol-yard.txt"]);
});
afterAll(() => server.stop());

/** Debian's, which sees python3-msgpack and python3-websocket. */
async function python(...args: string[]) {
  const options = { cwd: "examples/python", timeout: 120_000 };
  const { stdout } = await promisify(execFile)(
    process.env.PYTHON ?? "/usr/bin/python3",
    ["-B", ...args, server.url],
    options,
  );
  return stdout;
}

test("the example in Python plays Heist", async () => {
  expect(await python("play.py")).toMatch(/^Turn 1: [1-9] commands\n[\s\S]*Thief 1 is on node \d+/);
});

const SCRIPT = `
import json, random, sys
from play import play_turn
from seat import Seat

random.seed(1)
url = sys.argv[1]
ada = Seat(url, "matches", game="heist", name="Åda 🦊", players=1)
ada.do("start")
for name in ("take", "throw"):
    ada.do("queue", command=ada.ask("options", actor=ada.actors[0]["id"], type=name)["commands"][-1])
for _ in range(2):
    play_turn(ada)
ada.do("say", to="all", text="é" * 200)
command = ada.ask("options", actor=ada.actors[0]["id"], type="move")["commands"][-1]
intent = dict(id="once:1", turn=ada.me["turn"], action={"type": "queue", "command": command})
replies = [ada.ask("intent", **intent), ada.ask("intent", **intent), ada.ask("intent", **{**intent, "id": "once:2", "turn": 99})]

back = Seat(url, "resume", ticket=ada.admission["ticket"])
try:
    ada.until(lambda: False)
except ConnectionError as error:
    farewell = str(error)
print(json.dumps(dict(patched=ada.frame, whole=back.frame, replies=replies, farewell=farewell, ticket=ada.admission["ticket"])))
`;

test("a client with no part of ours or of Colyseus holds the same frame as ours, and its intents apply once", async () => {
  const printed = (await python("-c", SCRIPT)).trim().split("\n");
  const { patched, whole, replies, farewell, ticket } = JSON.parse(printed.at(-1) ?? "");
  const ours = await connect(server.url).resume(ticket);
  const { view } = ours;
  await ours.close();

  expect(replies).toMatchObject([{ ok: true }, { ok: true }, { ok: false, code: "wrong-turn" }]);
  expect(farewell).toContain(`code ${CLOSE.replaced}`);
  expect(patched).toEqual(whole);
  expect(patched.seats[0]).toMatchObject({ name: "Åda 🦊", turn: 3 });
  expect(view.entries).toHaveLength(1);
  expect((["ghosts", "log", "cues", "talk"] as const).filter((list) => view[list].length === 0)).toEqual([]);
  const { seat, side, turn, actors, plan, ...frame } = view;
  expect(patched).toEqual(frame);
});

test("the page names every field of the state, every action and every close code", () => {
  const page = readFileSync("docs/protocol.md", "utf8");
  const fieldsOf = (type): string[] => {
    if (typeof type === "string") return [];
    if (typeof type === "object") return Object.values(type).flatMap(fieldsOf);
    return Object.entries(Metadata.getFields(type)).flatMap(([name, inner]) => [name, ...fieldsOf(inner)]);
  };
  const actions = JSON.stringify(z.toJSONSchema(intentSchema.shape.action)).matchAll(
    /"type":\{"type":"string","(?:const|enum)":(".*?"|\[.*?\])/g,
  );
  const names = [
    ...fieldsOf(SideState),
    ...[...actions].flatMap(([, json]) => JSON.parse(json)),
    ...Object.values(CLOSE),
  ];
  expect(names).toEqual(expect.arrayContaining(["canRedo", "queue", "endTurn"]));
  expect(names.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});
