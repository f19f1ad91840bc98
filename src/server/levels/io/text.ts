import { LevelError } from "../problems/level-error.ts";

export interface Line {
  /** Counts from 1. */
  readonly number: number;
  readonly text: string;
}

/** Reads text in the encodings that editors save: UTF-8, UTF-16 of either order, or Windows-1252. */
export function decode(bytes: Uint8Array): string {
  const text = decodeAs(encodingOf(bytes), bytes);
  // A crash in the middle of a save leaves the rest of the file as zeros.
  if (/^\s*[<{]/.test(text) && text.endsWith("\0"))
    throw new LevelError("cut-off", "The file is cut off, and ends in zeros.", "Fetch a good copy.");
  if (text.includes("\0")) throw new LevelError("not-text", "This is not a text file.", "Check its path.");
  return text.replace(/^\uFEFF+/, "");
}

/** Splits at any kind of line end, without a byte-order mark or trailing spaces. */
export function linesOf(text: string): Line[] {
  return [...eachLine(text)];
}

/** The lines of `linesOf`, one at a time: a tall map has millions, and a reader may refuse it after a few. */
function* eachLine(text: string): Generator<Line, void> {
  const lineEnd = /\r+\n?|\n/g;
  let start = /^\uFEFF*/.exec(text)?.[0].length ?? 0;
  let number = 1;
  for (let end = lineEnd.exec(text); end; end = lineEnd.exec(text)) {
    yield { number: number++, text: text.slice(start, end.index).trimEnd() };
    start = lineEnd.lastIndex;
    // Returns before a line feed belong to it. Any other ends a line of its own.
    const blanks = end[0].endsWith("\n") ? 0 : end[0].length - 1;
    for (let blank = 0; blank < blanks; blank++) yield { number: number++, text: "" };
  }
  yield { number, text: text.slice(start).trimEnd() };
}

export function filledLinesOf(text: string): Line[] {
  return [...eachFilledLine(text)];
}

export function* eachFilledLine(text: string): Generator<Line, void> {
  for (const line of eachLine(text)) {
    if (line.text !== "") yield { number: line.number, text: line.text.trimStart() };
  }
}

export function countOf(symbol: string, text: string): number {
  let count = 0;
  for (let index = 0; index < text.length; index++) if (text[index] === symbol) count++;
  return count;
}

function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return "utf-16be";
  return "utf-8";
}

function decodeAs(encoding: string, bytes: Uint8Array): string {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder(encoding === "utf-8" ? "windows-1252" : encoding).decode(bytes);
  }
}
