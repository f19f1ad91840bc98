/** Greyish and about equally light, so that pieces and cones read the same on each. None changes what a step costs. */
export const surfaces = {
  weak: { label: "Weak wall", colour: "#c79a62", pattern: "cracks" },
  pavement: { colour: "#565e75", pattern: "tiles" },
  road: { colour: "#474d61", pattern: "road" },
  lawn: { colour: "#587569", pattern: "grass" },
  marble: { colour: "#7d839b", pattern: "marble" },
  parquet: { colour: "#7f7374", pattern: "planks" },
  boards: { label: "Floorboards", colour: "#6e6c74", pattern: "planks" },
  carpet: { colour: "#5d7886", pattern: "carpet" },
  rug: { colour: "#6f6e8e", pattern: "carpet" },
  tiles: { colour: "#6c8590", pattern: "marble" },
  slate: { colour: "#6b7998", pattern: "tiles" },
  concrete: { colour: "#6a6f7d", pattern: "tiles" },
  plates: { label: "Steel plates", colour: "#83827a", pattern: "marble" },
} as const;

export type Surface = keyof typeof surfaces;
