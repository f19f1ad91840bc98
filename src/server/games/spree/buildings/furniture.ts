/** All furniture bars the way. What is low hides whoever crouches behind it, and what is tall stops sight. */
import { defineKind, type Kind, type Look } from "takeback";
import { crate } from "takeback/kit";

function low(name: string, label: string, colour: string, shape: Look["shape"] = "box"): Kind {
  return defineKind(name, { label, known: true, blocks: true, height: 0.9, look: { shape, colour } });
}

function tall(name: string, label: string, colour: string): Kind {
  const look = { shape: "box", colour } as const;
  return defineKind(name, { label, known: true, blocks: true, opaque: true, height: 2, look });
}

const KINDS = {
  crate,
  desk: low("desk", "Desk", "#9a7550"),
  table: low("table", "Table", "#8a6246", "table"),
  counter: low("counter", "Counter", "#a9a39b"),
  sofa: low("sofa", "Sofa", "#4f7f8c"),
  bed: low("bed", "Bed", "#6f7fb8"),
  cot: low("cot", "Cot", "#8b93a3"),
  piano: low("piano", "Piano", "#33384a"),
  stove: low("stove", "Stove", "#aab3c4"),
  cabinet: low("cabinet", "Cabinet", "#7d8aa3"),
  workbench: low("workbench", "Workbench", "#b5c4cc"),
  showcase: low("showcase", "Showcase", "#8fc3d4"),
  statue: low("statue", "Statue", "#c9ccd8"),
  barrel: low("barrel", "Barrel", "#7d5a3c"),
  bin: low("bin", "Bin", "#4f7564"),
  planter: low("planter", "Plant", "#5c9a66", "plant"),
  bush: low("bush", "Bush", "#47805a", "plant"),
  fountain: low("fountain", "Fountain", "#7fb2d6"),
  shelf: tall("shelf", "Shelves", "#6e5038"),
  locker: tall("locker", "Lockers", "#5f7896"),
  rack: tall("rack", "Server rack", "#394158"),
} as const;

export type Furnishing = keyof typeof KINDS;

/** The kit's `crate` is among them. */
export const furnitureKinds: readonly Kind[] = Object.values(KINDS);
