import type { Cell } from "../../problems/level-error.ts";

/** The cells between two corners, both included. */
export class Box {
  left = Infinity;
  top = Infinity;
  right = -Infinity;
  bottom = -Infinity;

  constructor(cells: readonly Cell[] = []) {
    for (const cell of cells) this.include(cell);
  }

  get width(): number {
    return Math.max(0, this.right - this.left + 1);
  }

  get height(): number {
    return Math.max(0, this.bottom - this.top + 1);
  }

  include({ x, y }: Cell): void {
    this.left = Math.min(this.left, x);
    this.top = Math.min(this.top, y);
    this.right = Math.max(this.right, x);
    this.bottom = Math.max(this.bottom, y);
  }
}
