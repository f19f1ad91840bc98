/** What to do next, from what the crew knows. */
import type { PanelItem, PanelWidget, World } from "takeback";
import { breaker, freeMember, loot, member, prisoner, specialist } from "../kinds.ts";
import { atExit, canDriveOff, isDoneBy, job, jobOf, mustSucceed } from "../state.ts";
import { COURIER } from "../tuning.ts";

function goal(text: string, done: boolean): PanelItem {
  return { type: "objective", text, done };
}

function stepsOfJob(view: World): PanelItem[] {
  const { tailed } = view.the(job);
  const hasLoot = view.all(freeMember).some((each) => each.holds(loot));
  switch (jobOf(view)) {
    case "vault": {
      const breakers = view.all(breaker);
      const cut = breakers.filter(({ off }) => off).length;
      return [
        goal(`Cut the power at both breakers (${cut}/${breakers.length})`, cut === breakers.length),
        goal("Take the loot from the vault", hasLoot),
      ];
    }
    case "rescue":
      return [
        goal(
          "Free the prisoner from his cell",
          view.all(prisoner).some(({ captive }) => !captive),
        ),
      ];
    case "tail":
      return [
        goal(`Keep the courier in sight as turns end (${tailed}/${COURIER.turns})`, tailed >= COURIER.turns),
        goal("Take the loot from his stash", hasLoot),
      ];
  }
}

export function goals(view: World): PanelItem[] {
  const captives = view.all(specialist).filter(({ captive, isOffBoard }) => captive && !isOffBoard);
  const whom = jobOf(view) === "rescue" ? "him and the crew" : "the crew";
  return [
    ...stepsOfJob(view),
    { type: "objective", text: `Bring ${whom} to the exit, and Leave`, done: false, main: true },
    ...captives.map(({ name }) => goal(`Optional: free ${name}`, false)),
  ];
}

/** What leaving would come to, as the plan stands. */
export function leavingNote(draft: World): PanelWidget | undefined {
  const leavers = atExit(draft);
  const isDone = isDoneBy(draft, leavers);
  const stranded = draft.all(member).filter((each) => !(leavers.includes(each) || each.isOffBoard));
  if (!draft.the(job).isLeaving) {
    const isReady = isDone && stranded.every(({ captive }) => captive);
    return isReady
      ? { type: "text", text: "The crew is at the exit. Pick Leave, and end the turn." }
      : undefined;
  }
  if (!canDriveOff(draft))
    return { type: "text", tone: "warning", text: "The crew cannot leave with no thief at the exit." };
  const stake = mustSucceed(draft) ? "botches the job and ends the run" : "botches the job";
  const costs = [
    ...(isDone ? [] : [stake]),
    ...(stranded.length > 0 ? [`leaves ${stranded.map(({ name }) => name).join(" and ")} behind`] : []),
  ];
  return costs.length > 0
    ? { type: "text", tone: "danger", text: `Leaving now ${costs.join(", and ")}.` }
    : { type: "text", text: "The crew drives off when this turn ends." };
}
