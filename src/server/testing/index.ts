/** `takeback/testing`: play a game headless, by hand on a map drawn in the test, or by bots. */
export { playOut } from "./play-out.ts";
export { type Scenario, scenario } from "./scenario.ts";
export { simulate } from "./simulator.ts";
