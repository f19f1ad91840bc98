/** A PNG, JPEG, GIF, WebP or SVG. */
export interface Picture {
  /** Relative to the server's address. What is there never changes. */
  readonly url: string;
  /** In pixels. */
  readonly width: number;
  readonly height: number;
  /** False for pixel art, which is scaled to its nearest pixel. */
  readonly smooth: boolean;
}

/** A rectangle of a picture, in its pixels. */
export interface Region {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}
