/** Serves games' art. It answers from memory alone, with what was audited at the start. */
import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { type RequestHandler, Router } from "express";
import type { ServedGame } from "../lobby/served-game.ts";

/** An SVG that is opened by itself is a page. Under this it can run and load nothing, and has no origin. */
const INERT = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; sandbox";

interface CachedBody {
  readonly plain: Buffer;
  readonly gzipped: Buffer;
  readonly hash: string;
}

export function artRouter(servedGames: ReadonlyMap<string, ServedGame>): Router {
  // Cached, since a large level's tiles run to megabytes and anyone may ask.
  const cache = new Map<string, CachedBody>();
  const art: RequestHandler = (request, response, next) => {
    const { game, level: asked } = request.query;
    const served = typeof game === "string" ? servedGames.get(game) : undefined;
    if (!served) return next();
    const level = typeof asked === "string" && served.tiled.has(asked) ? asked : undefined;
    const key = JSON.stringify([game, level]);
    const body = cache.get(key) ?? bodyOf(served.art(level));
    cache.set(key, body);

    const isGzipped = request.acceptsEncodings("gzip") === "gzip";
    if (isGzipped) response.set("Content-Encoding", "gzip");
    response.set({ "Cache-Control": "no-cache", ETag: `W/"${body.hash}"` }).vary("Accept-Encoding");
    response.type("json").send(isGzipped ? body.gzipped : body.plain);
  };

  const files = new Map([...servedGames.values()].flatMap((served) => [...served.files]));
  const file: RequestHandler = (request, response, next) => {
    const media = files.get(request.path.slice(1));
    if (!media) return next();
    response.set({
      "Cache-Control": "public, max-age=31536000, immutable",
      "Content-Security-Policy": INERT,
      // The name is the content's hash.
      ETag: `"${request.path}"`,
    });
    response.type(media.type).send(media.bytes);
  };
  return Router().get("/art", art).get("/art/:file", file);
}

function bodyOf(art: object): CachedBody {
  const plain = Buffer.from(JSON.stringify(art));
  const gzipped = gzipSync(plain);
  return { plain, gzipped, hash: createHash("sha256").update(gzipped).digest("base64url") };
}
