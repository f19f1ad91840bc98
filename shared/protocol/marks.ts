/** What a mark means. The client picks the colour. */
export type Tone = "plan" | "info" | "warning" | "danger";

/** Something to draw on the board. Marks are how rules speak to a client that has none. */
export type Mark =
  /** A way through these nodes, the starting one first. */
  | { readonly type: "path"; readonly tone: Tone; readonly nodes: readonly number[] }
  /** A flight from one node to another, which peaks `rise` above the straight line. */
  | {
      readonly type: "arc";
      readonly tone: Tone;
      readonly from: number;
      readonly to: number;
      readonly rise: number;
    }
  /** A patch of ground, such as where a noise carries or what a guard will look over. */
  | { readonly type: "area"; readonly tone: Tone; readonly nodes: readonly number[] }
  /** What an actor sees now. */
  | { readonly type: "cone"; readonly tone: Tone; readonly nodes: readonly number[] }
  | { readonly type: "label"; readonly tone: Tone; readonly at: number; readonly text: string };
