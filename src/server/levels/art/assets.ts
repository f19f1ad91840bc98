/** Gives each file in a game's folder of assets its role, and audits the folder. */
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import type { Art, Clip, Sound, Sprite } from "../../../../shared/protocol/art.ts";
import type { Picture } from "../../../../shared/protocol/picture.ts";
import type { Game } from "../../engine/definition/game.ts";
import type { AssetSettings } from "../../engine/definition/import-rule.ts";
import { filesIn, isFolder, isWithin, shown } from "../io/files.ts";
import { LevelError, quoted } from "../problems/level-error.ts";
import { Problems } from "../problems/problems.ts";
import { keyOf, matchName, nearest } from "../problems/spelling.ts";
import type { ArtStore } from "./art-store.ts";
import { statesOf } from "./asset-rules.ts";
import { isSheetWord, sheetNamedBy } from "./clip-names.ts";
import { type Cut, cutsOf, titleOf } from "./clips.ts";
import { isMedia, type Media, mediaIn } from "./media.ts";
import { STOCK_SOUNDS } from "./stock-sounds.ts";

export type Assets = Omit<Art, "tiling">;

/** Levels, tilesets and notes may lie among the assets. They are never served, and need no warning. */
const IGNORED_FILES =
  /(\.(tmx|tmj|tsx|tsj|tx|tj|json|txt|map|md|tiled-project|tiled-session|world|xml)|^(licen[cs]e|readme|thumbs\.db|desktop\.ini))$/i;

/** Call it after the levels are drawn, which tells the art store what their tilesets use. */
export function assetsOf(game: Game, artStore: ArtStore, problems: Problems): Assets {
  const folder = game.assets && fileURLToPath(game.assets);
  const here = problems.at({ file: folder && shown(folder) });
  if (folder !== undefined && !isFolder(folder))
    here.error("missing-asset", "There is no such folder.", "Make it, or correct `assets`.");
  const sprites = new Map<string, Sprite>();
  const clips = new Map<string, Clip[]>();
  const icons = new Map<string, Picture>();
  const sounds = new Map<string, Sound>();
  const takenBy = new Map<string, string>();
  const needed = game.importRules.flatMap(({ needsAssets = [] }) => needsAssets);

  const claim = (part: string, subject: string, path: string): void => {
    const rival = takenBy.get(`${part} ${subject}`);
    if (rival) {
      const fault =
        rival === shown(path)
          ? `It has the ${part} twice.`
          : `${rival} is the ${part} of ${quoted(subject)} too.`;
      throw new LevelError("duplicate-name", fault, "Remove one of them.");
    }
    takenBy.set(`${part} ${subject}`, shown(path));
  };

  const admit = (path: string, root: string): void => {
    if (!isWithin(path, root))
      throw new LevelError("outside-folder", "This link leads out of the folder.", "Copy the file in.");
    if (IGNORED_FILES.test(basename(path))) return;
    // A tileset's image has been audited as that, and needs no role. It may have one: a sprite is a good tile to place.
    const file = (artStore.isUsed(path) ? new Problems() : problems).at({ file: shown(path) });
    const media = file.attempt(() => mediaIn(path), isMedia(path) ? "error" : "warning");
    if (!media) return;
    const settings = artStore.settingsOf(path, root, media);
    const { role = "none", subject = "", turns = false } = settings;
    if (role === "none") {
      file.warn("unused-asset", "Nothing uses this file, so it is not served.", renaming(path, game));
      return;
    }
    checkRole(settings, media, game);
    if (role === "sound") checkSound(subject, [...needed, ...STOCK_SOUNDS], file);
    const cuts = role === "sprite" ? auditSprite(path, settings, media, game, file) : [];
    const frame = cuts[0]?.frames[0];
    if (frame) {
      for (const cut of cuts) claim(titleOf(cut), subject, path);
      const ofFrame = artStore.settingsOf(path, root, media, Math.max(frame.width, frame.height));
      const sheet = { ...artStore.publish(path, media, ofFrame), turns };
      clips.set(subject, [...(clips.get(subject) ?? []), ...cuts.map((cut) => ({ ...sheet, ...cut }))]);
      return;
    }
    claim(role, subject, path);
    // One with other words in its name has been told of those.
    if (role === "sprite" && basename(path).split(".").length === 2) checkStrip(subject, media, file);
    const picture = artStore.publish(path, media, settings);
    if (role === "sprite") sprites.set(subject, { ...picture, turns });
    else if (role === "icon") icons.set(subject, picture);
    else sounds.set(subject, { url: picture.url });
  };
  if (folder !== undefined && isFolder(folder)) {
    for (const path of here.attempt(() => filesIn(folder)) ?? [])
      problems.at({ file: shown(path) }).attempt(() => admit(path, folder));
  }

  const present = new Set([sprites, clips, icons, sounds].flatMap((each) => [...each.keys()].map(keyOf)));
  for (const name of needed) {
    if (!present.has(keyOf(name)))
      here.error("missing-asset", `The game needs an asset for ${quoted(name)}.`, "Add a file of that name.");
  }
  return {
    sprites: Object.fromEntries(sprites),
    ...(clips.size > 0 && { clips: Object.fromEntries(clips) }),
    icons: Object.fromEntries(icons),
    sounds: Object.fromEntries(sounds),
  };
}

/** A sprite is drawn one cell wide, so a row of frames would be squeezed into it. */
function checkStrip(subject: string, { width, height }: Media, problems: Problems): void {
  const frames = width / height;
  if (frames < 3 || !Number.isInteger(frames)) return;
  const remedy = `If it is one, name it ${quoted(`${subject}.stand${frames}`)}, or with walk, act or hit.`;
  problems.warn(
    "unknown-clip",
    `It looks like a strip of ${frames} frames, and is drawn as one picture.`,
    remedy,
  );
}

/** The stock rules never fail this, but a game's own may. */
function checkRole({ role, subject = "" }: AssetSettings, { medium }: Media, { kinds }: Game): void {
  if ((role === "sound") !== (medium === "sound")) {
    throw new LevelError(
      "wrong-type",
      `This file cannot be a ${role}.`,
      "Replace it, or correct the rule that makes it one.",
    );
  }
  const [name = ""] = subject.split(".");
  if (role === "sprite" && !kinds.has(name)) {
    throw new LevelError(
      "unused-asset",
      `It is the ${role} of ${quoted(subject)}, which the game does not have.`,
      "Correct the rule that says so.",
    );
  }
}

/** Returns its clips: those that a rule describes, or else those that its name gives. A kind's states are no clips. */
function auditSprite(
  path: string,
  settings: AssetSettings,
  media: Media,
  game: Game,
  problems: Problems,
): Cut[] {
  const { subject = "", grid, clips } = settings;
  const kind = game.kinds.get(subject.split(".")[0] ?? "");
  const words = basename(path).split(".").slice(1, -1);
  const others = words.filter((word) => !(kind && matchName(word, statesOf(kind))));
  const cuts = cutsOf(grid || clips ? settings : sheetNamedBy(others, problems), media);
  checkStates(cuts.length > 0 ? words.filter((word) => !isSheetWord(word)) : words, subject, game, problems);
  return cuts;
}

/** "door.opne.png" would otherwise pass for the sprite of a shut door. */
function checkStates(words: readonly string[], subject: string, { kinds }: Game, problems: Problems): void {
  const kind = kinds.get(subject);
  if (!kind) return;
  for (const word of words) {
    const guess = nearest(word, statesOf(kind));
    if (guess?.isSlip)
      problems.warn(
        "unknown-state",
        `A ${subject} is never ${quoted(word)}.`,
        `Did you mean ${quoted(guess.name)}?`,
      );
  }
}

/** It is served all the same, since a game's code can announce a type that nothing declares. */
function checkSound(subject: string, known: readonly string[], problems: Problems): void {
  if (matchName(subject, known)) return;
  const guess = nearest(subject, known);
  const hint = guess?.isSlip ? `Did you mean ${quoted(guess.name)}? ` : "";
  problems.warn(
    "unused-asset",
    `No stock sound or notice is called ${quoted(subject)}.`,
    `${hint}If the game announces it, list it in an import rule's \`needsAssets\`.`,
  );
}

function renaming(path: string, { kinds, commands }: Game): string {
  const [name = ""] = basename(path).split(".");
  const known = [...kinds.keys(), ...commands.keys()];
  const guess = matchName(name, known) ? undefined : nearest(name, known);
  const strip =
    guess && kinds.has(guess.name)
      ? ` A strip of 4 frames is called ${quoted(`${guess.name}.walk4.png`)}.`
      : "";
  return `Name it after a kind or a command${guess ? `, such as ${quoted(guess.name)}` : ""}, or remove it.${strip}`;
}
