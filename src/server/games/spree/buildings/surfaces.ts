/** Greyish and about equally light, so that pieces and cones read the same on each. None changes what a step costs. */
export const surfaces = {
  weak: { label: "Weak wall", colour: "#b08a5a", pattern: "rocks" },
  pavement: { colour: "#5a6278", pattern: "checks" },
  lawn: { colour: "#567468", pattern: "grass" },
} as const;

export type Surface = keyof typeof surfaces;
