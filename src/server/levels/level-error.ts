/** A fault in a level or scenario file, worded for the person who made it. */
export class LevelError extends Error {
  override readonly name = "LevelError";
  readonly code: string;

  /** `line` counts from 1. */
  constructor(code: string, message: string, line?: number) {
    super(line === undefined ? message : `line ${line}: ${message}`);
    this.code = code;
  }
}
