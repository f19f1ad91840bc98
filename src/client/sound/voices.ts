/** The stock sounds, as scores for a synthesizer: nothing is downloaded. */

/** One sound that starts at once and dies away. */
export interface Note {
  /** `noise` is hiss, filtered to a band round the pitch. */
  readonly wave: "sine" | "triangle" | "square" | "sawtooth" | "noise";
  readonly hertz: number;
  /** The pitch that it slides to. */
  readonly toHertz?: number;
  readonly afterMs?: number;
  readonly lengthMs: number;
  /** From 0 to 1. */
  readonly gain: number;
}

function tune(wave: Note["wave"], beatMs: number, gain: number, ...pitches: number[]): Note[] {
  return pitches.map((hertz, beat) => ({
    wave,
    hertz,
    afterMs: beat * beatMs,
    lengthMs: beatMs * 2.5,
    gain,
  }));
}

export const VOICES = {
  select: [{ wave: "sine", hertz: 660, lengthMs: 60, gain: 0.2 }],
  queue: [{ wave: "triangle", hertz: 520, toHertz: 780, lengthMs: 90, gain: 0.3 }],
  undo: [{ wave: "triangle", hertz: 620, toHertz: 370, lengthMs: 110, gain: 0.3 }],
  refuse: tune("square", 60, 0.08, 165, 139),
  ready: tune("triangle", 60, 0.25, 392, 294),
  turn: tune("sine", 100, 0.3, 587, 880),
  chat: tune("sine", 50, 0.18, 988, 1319),
  step: [{ wave: "noise", hertz: 420, toHertz: 220, lengthMs: 55, gain: 0.3 }],
  noise: [
    { wave: "noise", hertz: 900, toHertz: 300, lengthMs: 140, gain: 0.4 },
    { wave: "sine", hertz: 150, toHertz: 70, lengthMs: 120, gain: 0.35 },
  ],
  leap: [{ wave: "sine", hertz: 240, toHertz: 620, lengthMs: 220, gain: 0.25 }],
  blink: [
    { wave: "sine", hertz: 1500, toHertz: 300, lengthMs: 130, gain: 0.18 },
    { wave: "sine", hertz: 400, toHertz: 1900, afterMs: 130, lengthMs: 150, gain: 0.18 },
  ],
  dash: [{ wave: "noise", hertz: 500, toHertz: 3200, lengthMs: 260, gain: 0.5 }],
  throw: [{ wave: "noise", hertz: 2200, toHertz: 900, lengthMs: 160, gain: 0.25 }],
  shot: [
    { wave: "noise", hertz: 2400, toHertz: 250, lengthMs: 200, gain: 0.8 },
    { wave: "sawtooth", hertz: 190, toHertz: 50, lengthMs: 120, gain: 0.2 },
  ],
  info: tune("sine", 70, 0.16, 784, 1047),
  warning: tune("triangle", 90, 0.3, 440, 554),
  danger: tune("sawtooth", 80, 0.12, 740, 523, 740),
  win: tune("triangle", 130, 0.3, 523, 659, 784, 1047),
  lose: tune("triangle", 190, 0.3, 392, 349, 311, 233),
} as const satisfies Record<string, readonly Note[]>;

export type Voice = keyof typeof VOICES;
