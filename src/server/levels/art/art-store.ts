/**
 * A game's audited files. They are held in memory under names made from their content, so no request ever reaches
 * the disk, and a file that changes after its audit is not served.
 */

import { createHash } from "node:crypto";
import { realpathSync } from "node:fs";
import { basename, dirname, extname, relative, sep } from "node:path";
import type { Picture } from "../../../../shared/protocol/picture.ts";
import { type AssetSettings, type ImportRule, normalizeName } from "../../engine/definition/import-rule.ts";
import { shown } from "../io/files.ts";
import { LevelError, quoted } from "../problems/level-error.ts";
import { mergedSettings } from "../stock-rules.ts";
import { type Media, mediaIn } from "./media.ts";

export class ArtStore {
  /** By the path at which each is served. */
  readonly files = new Map<string, Media>();
  readonly #rules: readonly ImportRule[];
  readonly #used = new Set<string>();

  constructor(rules: readonly ImportRule[]) {
    this.#rules = rules;
  }

  /** Records the images that tilesets name, which are not unused even if no player is shown them. */
  markUsed(paths: readonly string[]): void {
    for (const path of paths) this.#used.add(realpathSync(path));
  }

  isUsed(path: string): boolean {
    return this.#used.has(realpathSync(path));
  }

  /** Audits and publishes the image of a tileset or a layer. */
  sheet(path: string, tileSize: number): Picture {
    try {
      const media = mediaIn(path, "sheet");
      if (media.medium === "sound") throw new LevelError("wrong-type", "It is a sound.", "Name a picture.");
      return this.publish(path, media, this.settingsOf(path, dirname(dirname(path)), media, tileSize));
    } catch (error) {
      if (!(error instanceof LevelError)) throw error;
      const { code, fault, remedy } = error.details;
      throw new LevelError(code, `The image ${quoted(shown(path))} is not drawn: ${fault}`, remedy);
    }
  }

  /** What the rules make of a file's name, and of its folders below `root`. */
  settingsOf(
    path: string,
    root: string,
    { medium, width, height }: Media,
    size = Math.max(width, height),
  ): AssetSettings {
    const [name = "", ...words] = basename(path, extname(path)).split(".").map(normalizeName);
    const folders = relative(root, dirname(path)).split(sep).filter(Boolean).map(normalizeName);
    return mergedSettings(this.#rules, (rule) =>
      rule.asset?.({ name, tags: [...folders, ...words], medium, size }),
    );
  }

  /** Makes a file public. */
  publish(path: string, media: Media, { smooth = true }: AssetSettings): Picture {
    const hash = createHash("sha256").update(media.bytes).digest("base64url").slice(0, 22);
    const url = `art/${hash}${extname(path).toLowerCase()}`;
    this.files.set(url, media);
    return { url, width: media.width, height: media.height, smooth };
  }
}
