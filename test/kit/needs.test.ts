import { events, on } from "takeback";
import { alertTo, interaction, playCutscene } from "takeback/kit";
import { scenario } from "takeback/testing";
import { expect, test } from "vitest";
import inn from "../../examples/inn.ts";
import { ticks } from "../support/thinking.ts";

/** The inn, with a guest far off who never gets soup, so that the match goes on. */
const at = (map, guest, game = inn) =>
  scenario(
    game,
    `${map}\n${"#\n".repeat(13)}Z\nZ = guest hungry\nA = guest ${guest}\nc = chair cushioned\nF = pot full`,
  );

function emotesOf(play, count) {
  const emotes = [];
  for (let turn = 0; turn < count; turn++) {
    ticks(play, 0);
    for (let tick = 0; tick < 12; tick++) emotes.push(play.tick().the("A").emote);
  }
  return emotes.filter((emote, index) => emote && emote !== emotes[index - 1]);
}

test("a guest pauses, weighs, chooses, goes, uses and idles", () => {
  const play = at("A..h#@", "tired").endTurn();
  expect(play.trace("A").slice(0, 5)).toEqual([
    "focus -> weigh",
    "weigh -> choose",
    "choose -> approach",
    "approach -> interact",
    "interact -> idle",
  ]);
  expect(play.the("A")).toMatchObject({ at: 3, tired: false });
});

test("a mood comes before any need, a stronger need before a weaker, and each is announced", () => {
  const play = at("H..A.h.F#@", "tired hungry cold");
  expect(emotesOf(play, 5).slice(0, 3)).toEqual(["brr", "soup", "seat"]);
  expect(play.the("A")).toMatchObject({ cold: false, hungry: false, tired: false });
});

test("it takes the best that it can reach, not the nearest", () => {
  expect(at("hA...c#@", "tired").endTurn(2).the("A").at).toBe(5);
  expect(at("hA..#c#@", "tired").endTurn(2).the("A").at).toBe(0);
});

test("it positions itself as the aspect asks: near enough, facing, or exactly", () => {
  const pose = (map, want) => {
    const { at: node, facing } = at(map, `${want} facing=north`).endTurn(2).the("A");
    return [node, facing];
  };
  expect(pose("A.H#@", "cold")).toEqual([0, 270]);
  expect(pose("A...H#@", "cold")).toEqual([2, 0]);
  expect(pose("FA#@", "hungry")).toEqual([1, 180]);
  expect(pose("Ah#@", "tired")).toEqual([1, 0]);
});

test("using takes time, between a reached and a completed event", () => {
  const log = [];
  const handlers = new Map(
    [interaction.reached, interaction.completed].map((topic) => [
      topic,
      [on(topic, (_, { tag }) => log.push(`${topic.name} ${tag}`))],
    ]),
  );
  const play = at("@P#A", "", { ...inn, handlers });
  play.queue("@", "use", { thing: play.the("P") });
  expect(log).toEqual([]);
  ticks(play, 2);
  expect([[...log], play.the("P").full]).toEqual([["reached stove"], false]);
  expect([play.tick().the("P").full, log.at(-1)]).toEqual([true, "completed stove"]);
});

test("with nothing to be had, it shows what it misses and tugs at a player's sleeve", () => {
  const play = at("P.A...@", "hungry");
  expect(emotesOf(play, 2)).toContain("soup?");
  expect(play.the("A").at).toBe(5);
  expect(play.view().log[0]).toMatchObject({ text: "Guest 1 tugs at your sleeve." });
});

test("alertTo breaks in with the entity's best aspect, unless that is vetoed", () => {
  const called = (wants) => {
    const play = at("F..A...........H#@", wants);
    ticks(play, 5).change((world) => alertTo(world, play.the("A"), play.the("F")));
    return play.tick(7).endTurn().the("F").full;
  };
  expect([called("cold hungry"), called("cold")]).toEqual([false, true]);
});

test("a cutscene suspends the loop, runs its script and hands back", () => {
  const play = at("A....h#@", "tired");
  ticks(play, 5).change((world) => playCutscene(world, play.the("A"), "toast"));
  const { at: where } = play.the("A");
  expect(play.tick(2).the("A")).toMatchObject({ at: where, emote: "cheers" });
  expect(play.tick(5).endTurn().trace("A").slice(3, 6)).toEqual([
    "approach -> cutscene toast",
    "cutscene toast -> approach",
    "approach -> interact",
  ]);
});

test("the warden censures whoever moves left in his zone, and nobody else", () => {
  const censured = (start, to) => {
    const play = at(`3${start}\nA###W\nzone corridor = 1 2\nzone doormat = 3`, "");
    play.queue("@", "move", { to });
    return play
      .endTurn()
      .view()
      .log.some(({ type }) => type === "censure");
  };
  expect([censured("1.@2", 2), censured("1@.2", 4), censured(".@12", 1)]).toEqual([true, false, false]);
});

test("the inn can be won, and serving every comfort is an achievement that sets off a toast", () => {
  const mastered = [];
  const handlers = new Map(inn.handlers);
  handlers.set(events.mastered, [
    ...handlers.get(events.mastered),
    on(events.mastered, (_, { category }) => mastered.push(category)),
  ]);
  const play = scenario({ ...inn, handlers }, inn.levels.get("parlour").text);
  for (let turn = 0; turn < 20 && !play.outcome; turn++) {
    const [step] = play.options("@", "move").sort((a, b) => (b.to % 13) - (a.to % 13));
    if (!play.queue("@", "use", { thing: play.the("P") }).ok && turn === 0)
      play.send({ type: "queue", command: step });
    play.endTurn();
  }
  expect(play.outcome).toMatchObject({ winners: ["players"] });
  expect([mastered, play.ledger().achievements]).toEqual([["comforts"], ["Every comfort"]]);
  expect(play.trace("A").join()).toContain("cutscene toast");
});
