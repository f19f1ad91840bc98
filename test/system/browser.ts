import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium } from "playwright-core";

const FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
  // Without a real one, Chromium would emulate it, which is far slower than drawing on the processor.
  "--disable-gpu",
];

export const DESKTOP: BrowserContextOptions = { viewport: { width: 1280, height: 720 } };

export const PHONE: BrowserContextOptions = {
  viewport: { width: 390, height: 760 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

export function launchChromium(flags: readonly string[] = []): Promise<Browser> {
  const executablePath = findProgram("chromium", "chromium-browser", "google-chrome");
  return chromium.launch({ executablePath, args: [...FLAGS, ...flags] });
}

/** The first name is also that of Debian's package. */
export function findProgram(...names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const path = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isProgram);
  if (path) return path;
  throw new Error(
    `This needs a program, and none of ${names.join(", ")} is on the PATH. ` +
      `On Debian, "sudo apt-get install ${names[0]}" installs it.`,
  );
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
