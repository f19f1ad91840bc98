import { connect, newKey, type Player, type Server } from "takeback/client";
import { expect, type MockInstance, test, vi } from "vitest";
import { hashOf } from "../../src/server/store/hash.ts";
import { rivals } from "../support/rivals.ts";
import { pair, running, statusOf } from "../support/running.ts";
import { wiretap } from "../support/wiretap.ts";

const games = [rivals()];
const seating = ({ view }: Player) => view.seats.map(({ name, side }) => `${name} ${side}`);

async function finished(server: Server) {
  const { ada, bo } = await pair(server);
  await ada.resign();
  await bo.until(({ phase }) => phase === "over");
  return { ada, bo };
}

test("who asks for the rematch again gets the same seat, on any device and after a restart", async () => {
  const { server, restart } = await running(games);
  const { ada, bo } = await finished(server);
  const first = await server.rematch(ada);
  await server.resume(first.ticket).then((opened) => opened.close());
  await restart();
  const again = await server.rematch(await server.resume(ada.ticket));
  expect([again.ticket, seating(again)]).toEqual([first.ticket, ["Ada blue"]]);

  const guest = await server.rematch(bo);
  expect(seating(guest)).toEqual(["Ada blue", "Bo red"]);
  await guest.until(({ phase }) => phase === "plan");
  expect((await server.rematch(bo)).ticket).toBe(guest.ticket);
  await statusOf(guest, "replaced");
});

test("a profile's second device, whose ticket is another, finds the seat that the first took", async () => {
  const { server } = await running(games);
  const profile = newKey();
  const ada = await server.create({ game: "sandbox", name: "Player", players: 3, profile });
  // A second player in the same browser, under the same name.
  const bo = await server.join(ada.invite, { name: "Player", profile });
  await server.join(ada.invite, { name: "Cy" });
  await ada.start();
  await bo.resign();
  await ada.until(({ phase }) => phase === "over");
  const first = await server.rematch(ada, { profile });
  await server.hide(first.matchId, profile);
  const again = await server.rematch(await server.open(ada.matchId, profile, 0), { profile });
  expect([again.matchId, again.seat, seating(again)]).toEqual([first.matchId, 0, ["Player blue"]]);
  expect(seating(await server.rematch(bo, { profile }))).toEqual(["Player blue", "Player red"]);
});

test.each([
  ["is full", (server: Server, host: Player) => server.join(host.invite, { name: "Cy" })],
  ["has started", (_: Server, host: Player) => host.start()],
])("if the rematch %s, the next to ask opens a new one, which is then on offer", async (_, close) => {
  const { server } = await running(games);
  const { ada, bo } = await finished(server);
  const closed = await server.rematch(ada);
  await close(server, closed);
  const opened = await server.rematch(bo);
  expect([opened.matchId === closed.matchId, seating(opened)]).toEqual([false, ["Bo red"]]);
  expect((await server.rematch(ada)).matchId).toBe(opened.matchId);
});

test("an offer stands unless the next names it as the one that it replaces", async () => {
  const { server } = await running(games);
  const { ada, bo } = await finished(server);
  await ada.offerRematch("first", null);
  await bo.offerRematch("second", null);
  await bo.offerRematch("third", "second");
  expect(await ada.rematchInvite()).toBe("first");
  await bo.offerRematch("fourth", "first");
  expect(await ada.rematchInvite()).toBe("fourth");
});

test("a player whose side has filled up gets a seat on another", async () => {
  const { server } = await running(games);
  const ada = await server.create({ game: "sandbox", name: "Ada", players: 3 });
  const bo = await server.join(ada.invite, { name: "Bo" });
  await server.join(ada.invite, { name: "Cy" });
  await ada.start();
  await bo.resign();
  await ada.until(({ phase }) => phase === "over");
  const host = await server.rematch(ada);
  await host.chooseSide("red");
  await server.join(host.invite, { name: "Di", side: "red" });
  expect(seating(await server.rematch(bo))).toEqual(["Ada red", "Di red", "Bo blue"]);
});

test("the ticket from which a rematch's seat is made reaches no log, row, frame or export", async () => {
  let writes: MockInstance | undefined;
  const { server, url, logged } = await running(games, {
    journal(store) {
      writes = vi.spyOn(store, "write");
      return store;
    },
  });
  const { ada, bo } = await finished(server);
  const tap = await wiretap(url);
  const tapped = connect(tap.url);
  const host = await tapped.rematch(ada);
  const guest = await tapped.rematch(bo);
  await guest.resign();
  const exported = await Promise.all([ada, host].map(({ ticket }) => server.export(ticket)));
  await Promise.all([host.close(), guest.close()]);
  const stored = JSON.stringify(writes?.mock.calls);
  const everything = [stored, tap.everything(), ...logged, ...exported].join();
  expect([stored.includes(hashOf(guest.ticket)), tap.everything().includes(host.ticket)]).toEqual([
    true,
    true,
  ]);
  for (const { ticket } of [ada, bo]) expect(everything.includes(ticket.split(".")[1])).toBe(false);
  expect(exported.join()).not.toContain(host.invite);
});
