/** `takeback/kit`: stock kinds, commands and behaviours. */
export { chase } from "./behaviours/chase.ts";
export { fleeFrom } from "./behaviours/flee-from.ts";
export { goTo, lead } from "./behaviours/go-to.ts";
export { investigate } from "./behaviours/investigate.ts";
export { lookAround } from "./behaviours/look-around.ts";
export { patrol } from "./behaviours/patrol.ts";
export { shout } from "./behaviours/shout.ts";
export { strike } from "./behaviours/strike.ts";
export { closeDoor, openDoor, peek } from "./commands/doors.ts";
export { face } from "./commands/face.ts";
export { move } from "./commands/move.ts";
export { swap } from "./commands/swap.ts";
export { take } from "./commands/take.ts";
export { wait } from "./commands/wait.ts";
export { door } from "./door.ts";
export { walkingUp } from "./walking-up.ts";
