// A site with a sign-in of its own, whose members play under /tactics. It lets anyone in as Ada, where yours asks who it is.
// Run it with `npx tsx examples/mounted/club.ts`.
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { defineServer } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import type { Request } from "express";
import { mount } from "takeback/server";
import game, { authenticate, sessions } from "../members.ts";

const sessionOf = (request: Request): string =>
  /\bclub=([\w-]+)/.exec(request.get("Cookie") ?? "")?.[1] ?? "";

const server = createServer();
const colyseus = defineServer({
  greet: false,
  transport: new WebSocketTransport({ server }),
  rooms: {},
  async express(app) {
    app.get("/club", (request, response) => {
      const label = sessions.has(sessionOf(request)) ? "Leave the club" : "Enter as Ada";
      response.send(`<form method="post"><button>${label}</button></form>`);
    });
    app.post("/club", (request, response) => {
      if (!sessions.delete(sessionOf(request))) {
        const session = randomUUID();
        sessions.set(session, { id: "member-1", nickname: "Ada", title: "Captain", handicap: 2 });
        response.cookie("club", session, { httpOnly: true, sameSite: "lax" });
      }
      response.redirect("/tactics/");
    });
    // A real site gives a short-lived token here, which is good for the game only.
    app.get("/club/token", (request, response) => {
      const token = sessionOf(request);
      if (sessions.has(token)) response.set("Cache-Control", "no-store").json({ token });
      else response.sendStatus(401);
    });
    const takeback = await mount({
      app,
      server,
      path: "/tactics",
      games: [game],
      dataDir: process.env.DATA_DIR,
      authenticate,
      signIn: { tokenPath: "/club/token", page: "/club" },
    });
    colyseus.onBeforeShutdown(takeback.close);
  },
});

const port = Number(process.env.PORT ?? 2567);
await colyseus.listen(port, "127.0.0.1");
console.log(`Play at http://127.0.0.1:${port}/tactics/`);
