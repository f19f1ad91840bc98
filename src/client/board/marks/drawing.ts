import type { PlannedCell } from "../../../../shared/protocol/ground.ts";
import type { Mark } from "../../../../shared/protocol/marks.ts";
import type { Point } from "../../../../shared/space/index.ts";
import type { Viewport } from "../canvas.ts";
import type { Label } from "../labels/label.ts";
import type { Pen } from "../pen.ts";

/** The board's own marks, beside those that the server sends. */
type Highlight =
  | { readonly type: "reach" | "limit" | "target" | "cursor" | "refusal"; readonly nodes: readonly number[] }
  | { readonly type: "ground"; readonly cell: PlannedCell }
  | { readonly type: "facing"; readonly at: number; readonly degrees: number }
  | { readonly type: "compass"; readonly at: number; readonly facing: number | null };

export interface Drawing {
  readonly mark: Mark | Highlight;
  readonly colour: string;
  /** Not settled yet: a path is dotted, and the rest is paler. */
  readonly tentative?: boolean;
  /** It lies on unexplored ground, where a wall may yet prove it wrong. It is faint. */
  readonly guessed?: boolean;
  /** For a cone: where its watcher stands, in art pixels. */
  readonly apex?: Point;
}

/** A drawing whose geometry has been worked out, so that it is cheap to repeat on each frame. */
export type DrawFn = (pen: Pen, viewport: Viewport) => void;

export type LabelFn = (pen: Pen, viewport: Viewport) => Label;
