import { defineConfig } from "vite";
import { SOCKET_PATH } from "./shared/protocol/socket.ts";

const server = `http://127.0.0.1:${process.env.PORT ?? 2567}`;

export default defineConfig({
  root: "src/client",
  // So that the client also works where a server is mounted under a path.
  base: "./",
  build: {
    outDir: "../../dist/web",
    emptyOutDir: true,
    // The oldest browsers that docs/playing.md names. Vite's default rises with its releases.
    target: ["chrome111", "firefox121", "safari16.4", "ios16.4"],
    // The content security policy allows no `data:` addresses.
    assetsInlineLimit: 0,
  },
  server: {
    // The Host header is kept, so that the server takes the page's origin for its own.
    proxy: {
      "/api": { target: server, changeOrigin: false },
      // Not the admin page's own source files, which lie under the same path.
      "^/admin/[^.?]*(\\?|$)": { target: server, changeOrigin: false },
      "/art": { target: server, changeOrigin: false },
      [SOCKET_PATH]: { target: server, changeOrigin: false, ws: true },
    },
  },
});
