import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Perform } from "../../input/actions.ts";
import type { Controlled } from "../../input/controls.ts";
import { useUpdates } from "../hooks.ts";

/** What every part of the match screen works with. It lasts as long as the seat does. */
export interface Table extends Controlled {
  readonly perform: Perform;
}

export const TableContext = createContext<Table | null>(null);

/** The table, for a component that renders again when the view or the player's intention changes. */
export function useTable(): Table {
  const table = useContext(TableContext);
  if (!table) throw new Error("This component belongs inside a match.");
  useUpdates(table.planner);
  return table;
}
