/** Greyish and about equally light, so that pieces and cones read the same on each. None changes what a step costs. */
export const surfaces = {
  weak: { label: "Weak wall", colour: "#c79a62", pattern: "rocks" },
  pavement: { colour: "#565e75", pattern: "checks" },
  lawn: { colour: "#587569", pattern: "grass" },
  marble: { colour: "#7d839b", pattern: "checks" },
  parquet: { colour: "#7f7374", pattern: "checks" },
  boards: { label: "Floorboards", colour: "#716c70", pattern: "checks" },
  carpet: { colour: "#5d7886", pattern: "checks" },
  rug: { colour: "#726c8e", pattern: "checks" },
  tiles: { colour: "#6c8590", pattern: "checks" },
  slate: { colour: "#6b7998", pattern: "checks" },
  concrete: { colour: "#6a6f7d", pattern: "checks" },
  steel: { colour: "#8a8775", pattern: "checks" },
} as const;

export type Surface = keyof typeof surfaces;
