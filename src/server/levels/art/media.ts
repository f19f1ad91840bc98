/** Audits one file: that it is what its name says, that a browser can take it, and that it can do nothing but show. */
import { extname } from "node:path";
import type { XmlElement } from "@rgrove/parse-xml";
import { imageSize } from "image-size";
import type { AssetFacts } from "../../engine/definition/import-rule.ts";
import { bytesOf, sizeOf } from "../io/files.ts";
import { decode } from "../io/text.ts";
import { elementsIn, readXml } from "../io/xml.ts";
import { LevelError, quoted } from "../problems/level-error.ts";

export interface Media {
  readonly medium: AssetFacts["medium"];
  readonly type: string;
  readonly bytes: Buffer;
  /** 0 for a sound. */
  readonly width: number;
  readonly height: number;
}

/** By ending: the media type, and how such a file begins. */
const FORMATS = new Map<string, { readonly type: string; readonly start: RegExp }>([
  [".png", { type: "image/png", start: /^\x89PNG/ }],
  [".jpg", { type: "image/jpeg", start: /^\xff\xd8\xff/ }],
  [".jpeg", { type: "image/jpeg", start: /^\xff\xd8\xff/ }],
  [".gif", { type: "image/gif", start: /^GIF8/ }],
  [".webp", { type: "image/webp", start: /^RIFF.{4}WEBP/s }],
  [".svg", { type: "image/svg+xml", start: /^/ }],
  [".wav", { type: "audio/wav", start: /^RIFF.{4}WAVE/s }],
  [".ogg", { type: "audio/ogg", start: /^OggS/ }],
  [".mp3", { type: "audio/mpeg", start: /^(ID3|\xff[\xe0-\xff])/ }],
  [".m4a", { type: "audio/mp4", start: /^.{4}ftyp/s }],
]);

/** Older tilesets are often Windows bitmaps. They are too large to be worth having as anything else. */
const SHEET_FORMATS = new Map([...FORMATS, [".bmp", { type: "image/bmp", start: /^BM/ }]]);

/** An asset fits the largest texture that phones take. A sheet is only cut from, so it may be what browsers decode. */
const USES = {
  asset: { formats: FORMATS, megabytes: 4, side: 4096, megapixels: Infinity },
  sheet: { formats: SHEET_FORMATS, megabytes: 32, side: 65_535, megapixels: 128 },
} as const;
const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

export function isMedia(path: string): boolean {
  return FORMATS.has(extname(path).toLowerCase());
}

export function mediaIn(path: string, use: keyof typeof USES = "asset"): Media {
  const { formats, megabytes, side, megapixels } = USES[use];
  const ending = extname(path).toLowerCase();
  const format = formats.get(ending);
  if (!format) {
    throw new LevelError(
      "wrong-type",
      `A ${quoted(ending)} file cannot be used.`,
      `Export it as one of ${[...formats.keys()].join(" ")}.`,
    );
  }
  if (sizeOf(path) > megabytes * 1024 * 1024) {
    throw new LevelError(
      "asset-too-large",
      `The file has over ${megabytes} MB.`,
      "Make it smaller, or compress it more.",
    );
  }
  const { type, start } = format;
  const stored = bytesOf(path);
  const wrongType = new LevelError(
    "wrong-type",
    `The file ends in ${ending}, but is not one.`,
    "Export it again in that format.",
  );
  if (!start.test(stored.toString("latin1", 0, 12))) throw wrongType;
  if (type.startsWith("audio")) return { medium: "sound", type, bytes: stored, width: 0, height: 0 };

  const bytes = ending === ".svg" ? harmlessSvg(decode(stored)) : stored;
  const size = bytes && sizeIn(bytes);
  if (!bytes || !size) throw wrongType;
  const isTooLong = Math.max(size.width, size.height) > side;
  if (isTooLong || size.width * size.height > megapixels * 1e6) {
    const most = isTooLong ? `${side} each way` : `${megapixels} million in all`;
    const fault = `The picture is ${size.width}x${size.height} pixels, and the most is ${most}.`;
    throw new LevelError("asset-too-large", fault, "Scale it down, or split it.");
  }
  return { medium: ending === ".svg" ? "vector" : "bitmap", type, bytes, ...size };
}

function sizeIn(bytes: Buffer): { width: number; height: number } | undefined {
  try {
    const { width, height } = imageSize(bytes);
    return width > 0 && height > 0 ? { width, height } : undefined;
  } catch {
    return undefined;
  }
}

/**
 * The picture from its root on, in UTF-8, or nothing if it is no SVG. Browsers run no script in a picture, and the
 * server's headers forbid it in one that is opened by itself. This is so that its author hears of it too.
 */
function harmlessSvg(text: string): Buffer | undefined {
  const root = readXml(text);
  if (root.name !== "svg") return undefined;
  if (root.attributes.xmlns !== SVG_NAMESPACE) {
    throw new LevelError(
      "wrong-type",
      "Browsers show no SVG without its namespace.",
      `Add xmlns="${SVG_NAMESPACE}" to <svg>.`,
    );
  }
  const pending = [root];
  for (let element = pending.pop(); element; element = pending.pop()) {
    const part = activePartOf(element);
    if (part)
      throw new LevelError(
        "active-svg",
        `The SVG has ${quoted(part)}, which can run script or load a file.`,
        "Export it as plain SVG.",
      );
    for (const child of elementsIn(element)) pending.push(child);
  }
  return Buffer.from(text.slice(text.indexOf("<svg")));
}

function activePartOf({ name, attributes }: XmlElement): string | undefined {
  if (/(^|:)(script|foreignObject|iframe|handler)$/i.test(name)) return name;
  const isActive = ([key, value]: [string, string]): boolean =>
    /^on/i.test(key) ||
    /javascript:/i.test(value) ||
    (/(^|:)href$/i.test(key) && !/^(#|data:image\/(png|jpeg|gif|webp))/.test(value));
  return Object.entries(attributes).find(isActive)?.[0];
}
