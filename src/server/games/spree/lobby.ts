const specialists = [
  {
    value: "driller",
    icon: "driller",
    help: "Drills cracked walls, blasts others, and walls up a way behind him.",
  },
  {
    value: "hacker",
    icon: "hacker",
    help: "Turns cameras, scans the floor plan, and rings phones to lure guards.",
  },
  { value: "grifter", icon: "grifter", help: "Walks past guards in disguise, and bribes them to go home." },
  {
    value: "bruiser",
    icon: "bruiser",
    help: "Takes unwary guards down for free, dashes, and smashes cameras.",
  },
] as const;

export const lobby = {
  match: {
    difficulty: {
      choices: [
        { value: "easy", help: "A slow alarm, and a spare charge." },
        { value: "normal", help: "A quicker alarm and more guards, for a higher score." },
        { value: "hard", help: "The quickest alarm, and enforcers from the start, for the highest score." },
      ],
    },
    partner: {
      label: "Solo partner",
      help: "The second thief of a lone player.",
      choices: specialists,
      default: "hacker",
    },
  },
  seat: { specialist: { choices: specialists } },
} as const;
