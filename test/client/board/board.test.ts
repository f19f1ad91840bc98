import { describe, expect, test } from "vitest";
import type { Cue, EntityFrame, Notice } from "../../../shared/protocol/frame.ts";
import { terrainOf } from "../../../shared/space/index.ts";
import { lookOf } from "../../../src/client/board/looks.ts";
import { pieceSpecsOf } from "../../../src/client/board/pieces/appearance.ts";
import { diffViews } from "../../../src/client/board/view-diff.ts";
import type { View } from "../../../src/client/connection/view.ts";
import { recordingOf, soundsOf } from "../../../src/client/sound/soundtrack.ts";

const kind = (look: object, lookWhen = {}) => ({ look: { colour: "#4fc3f7", ...look }, lookWhen });
const game = {
  kinds: {
    thief: kind({ shape: "figure", meter: { field: "health", max: 6 } }),
    sneak: kind({ shape: "figure" }, { crouch: { badge: "crouching" } }),
    guest: kind({ shape: "figure", wish: "cup" }),
    cup: kind({ shape: "cup" }),
    door: kind({ shape: "slab" }, { open: { shape: "frame" } }),
    rose: kind({ shape: "plant", colour: "red" }),
  },
};
const terrain = terrainOf({ shape: "square", directions: 4, width: 5, height: 1, cells: "....." });

function entity(kind: string, at: number, more: Partial<EntityFrame> = {}): EntityFrame {
  const blank = {
    facing: 0,
    side: null,
    seat: null,
    holder: null,
    points: 0,
    emote: null,
    remembered: false,
  };
  return { id: kind, kind, name: kind, at, ...blank, fields: {}, marks: [], ...more };
}

function view(more: object = {}): View {
  const seats = ["Ada", "Bo"].map((name, id) => ({ id, name, side: "crew", planning: true, ended: false }));
  const blank = { entities: [], ghosts: [], entries: [], log: [], cues: [], outcome: null };
  return { phase: "plan", turn: 1, seat: 0, side: "crew", seats, ...blank, ...more };
}

const cast = (more: object, sprites = {}) => pieceSpecsOf({ game, terrain, sprites }, view(more), "thief");

describe("pieces", () => {
  test.each([
    [true, ["crouching", ""]],
    [false, ["", "crouching"]],
  ])("a ghost has a badge only if its piece has another (crouching already: %s)", (crouch, badges) => {
    const thief = entity("sneak", 0, { seat: 0, fields: { crouch } });
    const specs = cast({ entities: [thief], ghosts: [{ ...thief, at: 3, fields: { crouch: true } }] });
    expect(specs.map(({ appearance }) => appearance.badge)).toEqual(badges);
  });

  test("a plan that moves an actor adds a ghost, which takes the selection and bears a teammate's name", () => {
    const thief = entity("thief", 0, { seat: 1 });
    expect(cast({ entities: [thief], ghosts: [{ ...thief, at: 3 }] })).toMatchObject([
      { node: 0, selected: false, appearance: { presence: "seen", badge: "" } },
      { node: 3, selected: true, appearance: { presence: "planned", badge: "Bo" } },
    ]);
  });

  test("a door that a plan opens is drawn once, open", () => {
    const door = entity("door", 1);
    expect(cast({ entities: [door], ghosts: [{ ...door, fields: { open: true } }] })).toMatchObject([
      { appearance: { shape: "frame", presence: "planned" } },
    ]);
  });

  test("a guest wishes for a cup until he holds one", () => {
    const guest = entity("guest", 1);
    expect(cast({ entities: [guest] })).toMatchObject([{ appearance: { wish: "cup" } }]);
    expect(cast({ entities: [guest, entity("cup", 1, { holder: "guest" })] })).toMatchObject([
      { appearance: { wish: null, load: [{ shape: "cup" }] } },
    ]);
  });

  test("a meter shows only where the side knows its field", () => {
    const meterOf = (fields = {}) =>
      cast({ entities: [entity("thief", 0, { fields })] })[0]?.appearance.meter;
    expect([meterOf({ health: 4 }), meterOf()]).toEqual([{ value: 4, max: 6 }, null]);
  });

  test("a planned blow shows on a meter as at stake, not as lost", () => {
    const thief = entity("thief", 0, { fields: { health: 6 } });
    const [role] = cast({ entities: [thief], ghosts: [{ ...thief, fields: { health: 2 } }] });
    expect(role?.appearance.meter).toEqual({ value: 6, max: 6, planned: 2 });
  });

  test("a thing makes way for a figure that stands on it, and not for one that leaps over it", () => {
    const under = (fields = {}) => cast({ entities: [entity("cup", 1), entity("thief", 1, { fields })] });
    expect(under()).toMatchObject([{ appearance: { underfoot: true } }, {}]);
    expect(under({ air: true })).toMatchObject([
      { appearance: { underfoot: false } },
      { appearance: { elbowRoom: 0 } },
    ]);
  });

  test("a sprite for a state takes over from its kind's while the state holds", () => {
    const sprites = { door: { url: "shut" }, "door.open": { url: "open" } };
    const urlOf = (open: boolean) =>
      cast({ entities: [entity("door", 1, { fields: { open } })] }, sprites)[0]?.appearance.sprite?.url;
    expect([urlOf(false), urlOf(true)]).toEqual(["shut", "open"]);
  });

  test("a colour that is not #rrggbb is replaced by one that is", () => {
    expect(lookOf(game, entity("rose", 0)).colour).toMatch(/^#[\da-f]{6}$/);
  });
});

const clatter: Cue = {
  id: 1,
  by: null,
  event: "clatter",
  mark: { type: "noise", tone: "warning", at: 2, range: 5, nodes: [] },
};
const notice = (id: number, type: string, tone: string) => ({ id, type, tone }) as Notice;

describe("news", () => {
  test("all that is in a first view is past, and a cue is new only once", () => {
    const noisy = view({ cues: [clatter] });
    expect(diffViews(undefined, noisy).cues).toEqual([]);
    expect(diffViews(view(), noisy).cues).toEqual([clatter]);
    expect(diffViews(noisy, { ...noisy }).cues).toEqual([]);
  });

  test("a jump in time is not replayed", () => {
    const log = Array.from({ length: 30 }, (_, id) => notice(id, "hit", "danger"));
    expect(diffViews(view(), view({ log })).notices).toEqual([]);
  });
});

describe("sounds", () => {
  const sounds = (before: View, after: View) => soundsOf(before, after, diffViews(before, after));
  const voices = (before: View, after: View) => sounds(before, after).map(({ voice }) => voice);
  const queued = (seat: number) => view({ entries: [{ seat, sent: false }] });

  test("one's own queueing and undoing are heard, and a teammate's are not", () => {
    expect(voices(view(), queued(0))).toEqual(["queue"]);
    expect(voices(queued(0), view())).toEqual(["undo"]);
    expect(voices(view(), queued(1))).toEqual([]);
  });

  test("a plan that is carried out is no undo, and the next turn rings", () => {
    expect(voices(queued(0), view({ phase: "resolve" }))).toEqual(["ready"]);
    expect(voices(view({ phase: "resolve" }), view({ turn: 2 }))).toEqual(["turn"]);
  });

  test("a noise that comes as a cue and a notice sounds once, and names its event", () => {
    const after = view({
      cues: [clatter],
      log: [notice(1, "clatter", "warning"), notice(2, "hit", "danger")],
    });
    expect(sounds(view(), after)).toEqual([
      { voice: "noise", event: "clatter" },
      { voice: "danger", event: "hit" },
    ]);
  });

  test("a game's own sound is found by its event, however spelt, or else by the stock sound's name", () => {
    const own = { "door creak": { url: "creak" }, noise: { url: "any" } };
    expect(recordingOf(own, { voice: "noise", event: "doorCreak" })).toBe("creak");
    expect(recordingOf(own, { voice: "noise", event: "constructor" })).toBe("any");
    expect(recordingOf(own, { voice: "step", event: null })).toBeUndefined();
  });

  test("the end sounds as it went for this side, and a spectator's as no defeat", () => {
    const over = (winners: string[], more = {}, drawn = []) =>
      view({ phase: "over", outcome: { winners, drawn }, room: { sides: ["crew"] }, ...more });
    expect(voices(view(), over(["crew"]))).toEqual(["win"]);
    expect(voices(view(), over([]))).toEqual(["lose"]);
    expect(voices(view(), over([], {}, ["crew"]))).toEqual(["info"]);
    expect(voices(view({ side: "" }), over(["crew"], { side: "" }))).toEqual(["info"]);
  });
});
