import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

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
  const folders = (process.env.PATH ?? "").split(delimiter);
  const executablePath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(isProgram);
  if (!executablePath) {
    throw new Error(
      `This needs Chromium, and none of ${NAMES.join(", ")} is on the PATH. ` +
        'On Debian, "sudo apt-get install chromium" installs it.',
    );
  }
  return chromium.launch({ executablePath, args: [...FLAGS, ...flags] });
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
