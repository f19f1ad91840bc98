import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { Camera } from "../../board/camera.ts";
import { boundsOf } from "../../board/geometry.ts";
import type { Player } from "../../connection/index.ts";
import type { ActionHandlers, Perform } from "../../input/actions/actions.ts";
import { focusedControl, focusInto } from "../../input/actions/focus.ts";
import { type Controlled, MatchControls } from "../../input/actions/match-controls.ts";
import { CommandBuilder, type TutorialStep } from "../../input/commands/command-builder.ts";
import { isAsked } from "../../input/commands/draft.ts";
import { Observable } from "../../input/observable.ts";
import { speaker } from "../../sound/speaker.ts";
import { changeSpeed, prefer, preferences } from "../storage/preferences.ts";
import { useUpdates } from "../widgets/hooks.ts";

/** Where "Go to the buttons" leads: to the first of these that has one. */
const BUTTON_GROUPS = [".question", ".commands", ".hand", ".camera"];

/** The modals that can cover the match. */
export type Modal = "help" | "menu" | "settings" | "result" | "replay" | "away" | "missed-turns";

/** What every part of the match screen works with. It lasts as long as the seat is on one floor. */
export interface MatchState extends Controlled {
  readonly controls: MatchControls;
  readonly handlers: ActionHandlers;
  readonly perform: Perform;
  readonly modal: Observable<Modal | null>;
  /** Whether the side panel is out, on a screen too small to show it always. */
  readonly drawer: Observable<boolean>;
  /** The id of the last line of talk from before this floor. Its pings are of other places. */
  readonly talkBefore: number;
  /** The latest of each, as a new object every time. */
  readonly refusal: Observable<{ readonly message: string; readonly at: number | null } | null>;
  readonly lastStep: Observable<{ readonly step: TutorialStep } | null>;
}

/** `modal` outlasts the floor: a teammate may take the stairs while this player is in the settings. */
export function matchStateFor(player: Player, modal: MatchState["modal"]): MatchState {
  const drawer = new Observable(false);
  const refusal = new Observable<MatchState["refusal"]["value"]>(null);
  const step = new Observable<MatchState["lastStep"]["value"]>(null);
  const terrain = player.ground.base;
  const builder = new CommandBuilder(player, {
    did(done) {
      if (done === "select") speaker.play("select");
      refusal.set(null);
      step.set({ step: done });
    },
    refused(message, at) {
      speaker.play("refuse");
      refusal.set({ message, at });
    },
  });
  const controlled = { player, terrain, builder, camera: new Camera(boundsOf(terrain)) };
  const controls = new MatchControls(controlled);
  const boardHandlers = controls.handlers;
  const handlers: ActionHandlers = {
    ...boardHandlers,
    cancel() {
      controls.cancel();
      drawer.set(false);
      focusBoard();
    },
    commands() {
      if (focusedControl()) return focusBoard();
      // A group may be missing, or all disabled while it is not this seat's move.
      for (const group of BUTTON_GROUPS) if (!focusedControl()) focusInto(document.querySelector(group));
    },
    // Nothing can be picked on the board while a question waits, so Confirm leads back to that.
    confirm: () =>
      isAsked(player.view) ? focusInto(document.querySelector(".question")) : boardHandlers.confirm?.(),
    chat: () => document.querySelector<HTMLElement>(".chat input")?.focus(),
    help: () => modal.set("help"),
    menu: () => modal.set("menu"),
    speed: changeSpeed,
    mute: () => prefer({ muted: !preferences.value.muted }),
  };
  const perform: Perform = (action) => void handlers[action]?.();
  const { floor, talk } = player.view;
  const talkBefore = (floor && floor.number > 1 && talk.at(-1)?.id) || -1;
  return { ...controlled, controls, handlers, perform, modal, drawer, talkBefore, refusal, lastStep: step };
}

/** Arrows and Confirm then point at the board again, instead of going from button to button. */
export function focusBoard(): void {
  document.querySelector<HTMLElement>(".surface")?.focus();
}

export const MatchContext = createContext<MatchState | null>(null);

/** The match's state, for a component that renders again when the view or the command builder changes. */
export function useMatch(): MatchState {
  const match = useContext(MatchContext);
  if (!match) throw new Error("This component belongs inside a match.");
  useUpdates(match.builder);
  return match;
}
