/** `takeback/testing`: play a game headless, on a map drawn in the test. */
export { type Scenario, scenario } from "./scenario.ts";
