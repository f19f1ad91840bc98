type Names = readonly (readonly [name: string, sign: RegExp])[];

/** In this order, since each also claims to be some of those after it. */
const BROWSERS: Names = [
  ["Edge", /Edg(e|A|iOS)?\//],
  ["Opera", /OPR\//],
  ["Samsung Internet", /SamsungBrowser\//],
  ["Firefox", /(Firefox|FxiOS)\//],
  ["Chrome", /(Chrome|CriOS)\//],
  ["Safari", /Safari\//],
];
const SYSTEMS: Names = [
  ["iPhone", /iPhone/],
  ["iPad", /iPad/],
  ["Android", /Android/],
  ["ChromeOS", /CrOS/],
  ["Windows", /Windows/],
  ["Mac", /Macintosh/],
  ["Linux", /Linux/],
];

/** Such as "Firefox on Android". */
export function deviceLabel(userAgent: string): string {
  const firstOf = (names: Names): string | undefined => names.find(([, sign]) => sign.test(userAgent))?.[0];
  const [browser = "A browser", system] = [firstOf(BROWSERS), firstOf(SYSTEMS)];
  return system ? `${browser} on ${system}` : browser;
}
