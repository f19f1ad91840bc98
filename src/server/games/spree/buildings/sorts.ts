/** What sets one sort of building apart from another. */
import type { Sort } from "./building.ts";
import { pick, type Random } from "./chance.ts";
import type { LayoutName } from "./layouts.ts";
import type { PurposeName } from "./purposes.ts";

export interface Style {
  /** Each follows an owner's name. */
  readonly titles: readonly string[];
  readonly layouts: readonly LayoutName[];
  readonly lobby: PurposeName;
  readonly hall: PurposeName;
  readonly exit: PurposeName;
  /** The most telling first. */
  readonly rooms: readonly PurposeName[];
}

export const STYLES: Readonly<Record<Sort, Style>> = {
  bank: {
    titles: ["Savings Bank", "Trust", "Private Bank", "Credit Union"],
    layouts: ["hall", "spine", "tee", "ring"],
    lobby: "lobby",
    hall: "bankingHall",
    exit: "loadingBay",
    rooms: [
      "counting",
      "manager",
      "archive",
      "office",
      "meeting",
      "servers",
      "cloakroom",
      "lounge",
      "openOffice",
      "store",
    ],
  },
  office: {
    titles: ["Holdings", "Insurance", "Shipping", "& Partners"],
    layouts: ["spine", "tee", "ring", "wings"],
    lobby: "lobby",
    hall: "openOffice",
    exit: "yard",
    rooms: [
      "openOffice",
      "office",
      "meeting",
      "servers",
      "manager",
      "canteen",
      "archive",
      "store",
      "lounge",
      "cloakroom",
    ],
  },
  museum: {
    titles: ["Museum", "Gallery", "Collection", "Museum of Antiquities"],
    layouts: ["hall", "courtyard", "wings", "forecourt"],
    lobby: "lobby",
    hall: "greatHall",
    exit: "loadingBay",
    rooms: [
      "gallery",
      "sculptures",
      "jewels",
      "shop",
      "workshop",
      "archive",
      "store",
      "office",
      "canteen",
      "cloakroom",
    ],
  },
  villa: {
    titles: ["Manor", "House", "Lodge", "Hall"],
    layouts: ["courtyard", "forecourt", "hall", "wings"],
    lobby: "foyer",
    hall: "ballroom",
    exit: "backGarden",
    rooms: [
      "dining",
      "library",
      "bedroom",
      "kitchen",
      "music",
      "cellar",
      "lounge",
      "conservatory",
      "gallery",
      "store",
    ],
  },
  laboratory: {
    titles: ["Laboratories", "Institute", "Biotech", "Research"],
    layouts: ["ring", "wings", "spine", "tee", "hall"],
    lobby: "lobby",
    hall: "testHall",
    exit: "yard",
    rooms: [
      "lab",
      "servers",
      "specimens",
      "greenhouse",
      "store",
      "ward",
      "office",
      "workshop",
      "cloakroom",
      "canteen",
    ],
  },
};

const OWNERS = (
  "Ashgrove Bellamy Calloway Drummond Everly Fairweather Greaves Harlow Ingram Juniper Kestrel Lockwood " +
  "Marchetti Northcote Okafor Pemberton Quill Ravenscroft Sorensen Takeda Underhill Valmont Whitlock Yardley"
).split(" ");

export function nameFor({ titles }: Style, random: Random): string {
  return `${pick(OWNERS, random)} ${pick(titles, random)}`;
}
