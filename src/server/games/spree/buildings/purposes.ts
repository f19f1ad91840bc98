/** What a room can be for: its floor, and how it is furnished. */
import type { Range } from "./chance.ts";
import type { Furnishing } from "./furniture.ts";
import type { Surface } from "./surfaces.ts";

/** `arrangements.ts` says what each is. */
export type Arrangement = "wall" | "corners" | "centre" | "grid" | "rows" | "counter" | "spaced" | "quarters";

export interface Purpose {
  readonly label: string;
  readonly surface: Surface;
  /** The cells of floor that suit it. */
  readonly cells?: Range;
  /** In order of importance, each with the most pieces. */
  readonly furniture: readonly (readonly [Arrangement, Furnishing, number])[];
  /** Whether it has open doorways more often than doors. */
  readonly isOpen?: boolean;
  /** No door from the street leads into it. */
  readonly isPrivate?: boolean;
}

const SMALL: Range = [0, 16];
const MEDIUM: Range = [12, 28];
const LARGE: Range = [20, 99];

// biome-ignore format: a table
const TABLE = {
  street: { label: "street", surface: "pavement", furniture: [["corners", "bin", 2]] },
  alley: { label: "alley", surface: "pavement", furniture: [["corners", "crate", 1], ["spaced", "bin", 1]] },
  garden: { label: "garden", surface: "lawn", isOpen: true, furniture: [["centre", "fountain", 1], ["quarters", "bush", 4], ["corners", "bush", 3]] },
  corridor: { label: "corridor", surface: "slate", furniture: [["spaced", "planter", 3]] },
  lobby: { label: "lobby", surface: "marble", isOpen: true, furniture: [["counter", "counter", 3], ["quarters", "planter", 2], ["wall", "sofa", 2], ["corners", "planter", 1]] },
  foyer: { label: "entrance hall", surface: "marble", isOpen: true, furniture: [["centre", "statue", 1], ["quarters", "planter", 4], ["wall", "sofa", 2], ["corners", "statue", 1]] },

  bankingHall: { label: "banking hall", surface: "marble", furniture: [["counter", "counter", 5], ["quarters", "desk", 2], ["corners", "planter", 2], ["wall", "sofa", 2]] },
  openOffice: { label: "open office", surface: "carpet", cells: LARGE, isOpen: true, furniture: [["grid", "desk", 6], ["wall", "cabinet", 2], ["corners", "planter", 1]] },
  greatHall: { label: "great hall", surface: "marble", isOpen: true, furniture: [["centre", "statue", 1], ["quarters", "showcase", 4], ["spaced", "showcase", 3], ["corners", "planter", 2]] },
  ballroom: { label: "ballroom", surface: "parquet", furniture: [["corners", "piano", 1], ["grid", "table", 2], ["spaced", "sofa", 3], ["corners", "planter", 2]] },
  testHall: { label: "test hall", surface: "tiles", furniture: [["rows", "workbench", 6], ["wall", "rack", 2], ["corners", "barrel", 2]] },

  strongroom: { label: "strongroom", surface: "plates", furniture: [["wall", "locker", 2], ["corners", "crate", 1]] },
  cell: { label: "cell", surface: "concrete", furniture: [["corners", "cot", 1]] },
  guardRoom: { label: "guard room", surface: "concrete", isPrivate: true, furniture: [["wall", "locker", 2], ["centre", "table", 1], ["corners", "desk", 1]] },
  loadingBay: { label: "loading bay", surface: "concrete", furniture: [["corners", "crate", 2], ["wall", "barrel", 2]] },
  yard: { label: "back yard", surface: "pavement", furniture: [["corners", "bin", 1], ["wall", "crate", 2]] },
  backGarden: { label: "back garden", surface: "lawn", furniture: [["corners", "bush", 4]] },

  office: { label: "office", surface: "carpet", cells: [0, 20], furniture: [["centre", "desk", 1], ["wall", "cabinet", 2], ["corners", "planter", 1]] },
  manager: { label: "manager's office", surface: "parquet", cells: MEDIUM, isPrivate: true, furniture: [["centre", "desk", 1], ["wall", "shelf", 2], ["corners", "planter", 1], ["wall", "sofa", 1]] },
  meeting: { label: "meeting room", surface: "rug", cells: MEDIUM, furniture: [["centre", "table", 2], ["corners", "planter", 2]] },
  counting: { label: "counting room", surface: "boards", cells: LARGE, isPrivate: true, furniture: [["grid", "desk", 4], ["wall", "locker", 3]] },
  archive: { label: "archive", surface: "boards", cells: [12, 40], furniture: [["rows", "shelf", 4], ["wall", "cabinet", 3]] },
  servers: { label: "server room", surface: "tiles", cells: [0, 24], isPrivate: true, furniture: [["wall", "rack", 3], ["centre", "desk", 1]] },
  store: { label: "storeroom", surface: "concrete", cells: SMALL, furniture: [["wall", "crate", 2], ["corners", "barrel", 1], ["corners", "shelf", 1]] },
  cloakroom: { label: "cloakroom", surface: "tiles", cells: SMALL, furniture: [["wall", "locker", 3], ["corners", "bin", 1]] },
  canteen: { label: "canteen", surface: "tiles", cells: LARGE, isOpen: true, furniture: [["grid", "table", 4], ["wall", "counter", 2], ["corners", "stove", 1]] },
  lounge: { label: "lounge", surface: "rug", cells: MEDIUM, isOpen: true, furniture: [["wall", "sofa", 2], ["centre", "table", 1], ["corners", "planter", 2]] },

  gallery: { label: "gallery", surface: "parquet", cells: [15, 99], isOpen: true, furniture: [["grid", "showcase", 4], ["corners", "statue", 2]] },
  sculptures: { label: "sculpture room", surface: "marble", cells: [15, 99], isOpen: true, furniture: [["grid", "statue", 4], ["wall", "sofa", 1], ["corners", "planter", 1]] },
  jewels: { label: "jewel room", surface: "rug", cells: [0, 20], isOpen: true, isPrivate: true, furniture: [["centre", "showcase", 1], ["corners", "showcase", 2]] },
  shop: { label: "gift shop", surface: "carpet", cells: MEDIUM, isOpen: true, furniture: [["wall", "shelf", 3], ["centre", "counter", 2]] },
  workshop: { label: "workshop", surface: "boards", cells: MEDIUM, furniture: [["centre", "workbench", 2], ["wall", "crate", 2], ["corners", "barrel", 1]] },

  dining: { label: "dining room", surface: "parquet", cells: [15, 40], isOpen: true, furniture: [["centre", "table", 3], ["corners", "planter", 2], ["wall", "shelf", 1]] },
  kitchen: { label: "kitchen", surface: "tiles", cells: MEDIUM, furniture: [["corners", "stove", 1], ["wall", "counter", 2], ["centre", "table", 1]] },
  library: { label: "library", surface: "carpet", cells: [15, 99], furniture: [["wall", "shelf", 4], ["centre", "desk", 1], ["corners", "sofa", 1]] },
  music: { label: "music room", surface: "parquet", cells: MEDIUM, isOpen: true, furniture: [["centre", "piano", 1], ["wall", "sofa", 2], ["corners", "planter", 1]] },
  bedroom: { label: "bedroom", surface: "rug", cells: [0, 20], isPrivate: true, furniture: [["wall", "bed", 1], ["corners", "shelf", 1], ["corners", "planter", 1]] },
  cellar: { label: "wine store", surface: "concrete", cells: [0, 20], furniture: [["wall", "barrel", 3], ["corners", "crate", 1]] },
  conservatory: { label: "conservatory", surface: "tiles", cells: LARGE, isOpen: true, furniture: [["grid", "planter", 4], ["wall", "sofa", 1]] },

  lab: { label: "laboratory", surface: "tiles", cells: [15, 99], furniture: [["rows", "workbench", 5], ["wall", "cabinet", 2]] },
  specimens: { label: "specimen room", surface: "marble", cells: MEDIUM, isPrivate: true, furniture: [["grid", "showcase", 3], ["wall", "locker", 2]] },
  greenhouse: { label: "greenhouse", surface: "lawn", cells: LARGE, isOpen: true, furniture: [["rows", "planter", 6], ["corners", "barrel", 1]] },
  ward: { label: "sick bay", surface: "carpet", cells: MEDIUM, furniture: [["spaced", "cot", 3], ["corners", "cabinet", 1]] },
} as const satisfies Record<string, Purpose>;

export type PurposeName = keyof typeof TABLE;

export const PURPOSES: Readonly<Record<PurposeName, Purpose>> = TABLE;
