export type { Beat, Brief, Building, Job, Post, Sort } from "./building.ts";
export { SORTS } from "./building.ts";
export { furnitureKinds } from "./furniture.ts";
export { buildingFor } from "./generate.ts";
export { surfaces } from "./surfaces.ts";
