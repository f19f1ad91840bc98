// Imports run one way. docs/architecture.md has the diagram.
const server = (...folders) => `^src/server/(${folders.join("|")})/`;
const engine = (...folders) => server(...folders.map((folder) => `engine/${folder}`));
/** All that holds the real world, its dice or a brain's memory. */
const HOLDS_THE_WORLD = [
  "^src/server/engine/(match|simulation|perception/side|resolving/(real-state|match-dice|dice))\\.ts$",
  engine("brains"),
];
/** A kind's callbacks take entities, an entity has a kind, and both belong to a world: these types refer to each other. */
const NEED_EACH_OTHER = [
  "engine/definition/(aspect|bot|brain|command|effect|field|game|handler|import-rule|kind|selector|sense|stances|target)\\.ts$",
  "engine/definition/(leaderboard|panel|phase|prompt|variable-kinds)\\.ts$",
  "engine/turns/(acting|turn-policy|turns)\\.ts$",
  "engine/world/(asking|effects|ground|off-board|owners|shown-variables)\\.ts$",
  "engine/world/(change-set|entity|handle-cache|issued-command|new-entity|rules|transactions|world|world-state)\\.ts$",
];
const ENTRIES = "^src/server/(kit/)?index\\.ts$|^shared/space/index\\.ts$";
const RULES = [server("engine", "ai", "kit", "games"), "^shared/"];
/** All that runs and keeps matches without knowing of sockets. */
const MATCHES = ["store", "scheduling", "session", "replay", "lobby", "standings"];

/** What each part may import, besides itself. */
const MAY_IMPORT = {
  "^shared/": [],
  [server("engine")]: ["^shared/"],
  [server("ai")]: ["^shared/", server("engine")],
  [server("kit")]: ["^shared/", server("engine", "ai")],
  "^src/server/index\\.ts$": ["^shared/", server("engine", "ai")],
  [server("games")]: [ENTRIES],
  [server("levels")]: ["^shared/", server("engine")],
  [server("store")]: ["^shared/", server("engine")],
  [server("scheduling")]: ["^shared/"],
  [server("session")]: ["^shared/", server("engine", "levels", "store", "scheduling")],
  [server("replay")]: ["^shared/", server("engine", "store", "scheduling", "session")],
  [server("lobby")]: ["^shared/", server("engine", "levels", ...MATCHES)],
  [server("standings")]: ["^shared/", server("engine", "store", "session", "lobby")],
  [server("accounts")]: ["^shared/", server("engine", ...MATCHES)],
  [server("outbox")]: [server("store")],
  [server("push")]: ["^shared/", server(...MATCHES, "outbox")],
  [server("results")]: ["^shared/", server("store", "outbox")],
  [server("moderation")]: ["^shared/", server(...MATCHES)],
  [server("rooms")]: ["^shared/", server("engine", ...MATCHES)],
  [server("inspector")]: ["^shared/", server("engine", "ai", ...MATCHES)],
  [server("cluster")]: ["^shared/", server(...MATCHES)],
  [server("http")]: [
    "^shared/",
    server(...MATCHES, "rooms", "inspector", "cluster", "accounts", "push", "results", "moderation"),
  ],
  [server("service")]: [
    "^shared/",
    server(
      "engine",
      ...MATCHES,
      "rooms",
      "cluster",
      "accounts",
      "push",
      "outbox",
      "results",
      "moderation",
      "http",
    ),
  ],
  [server("testing")]: ["^shared/", server("engine", "ai", "kit", "levels", ...MATCHES)],
  [server("cli")]: ["^shared/", "^src/server/", "^src/client/connection/"],
  "^src/client/": ["^shared/"],
  "^src/client/connection/": ["^shared/"],
};

export default {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([part, others]) => ({
      name: "one-way",
      severity: "error",
      from: { path: part },
      to: { path: "^(src|shared|test|bench|examples)/", pathNot: [part, ...others] },
    })),
    {
      name: "rules-do-no-io",
      severity: "error",
      from: { path: RULES },
      to: { dependencyTypes: ["core"] },
    },
    {
      name: "rules-use-pure-packages-only",
      severity: "error",
      from: { path: RULES, pathNot: "^shared/protocol/" },
      to: { path: "^node_modules/", pathNot: "^node_modules/(mnemonist|lru-cache|siphash|@noble/hashes)/" },
    },
    {
      name: "no-cycle-at-run-time",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
    {
      name: "no-cycle-of-types",
      severity: "error",
      from: { pathNot: NEED_EACH_OTHER },
      to: { circular: true },
    },
    {
      name: "planning-cannot-reach-the-world",
      severity: "error",
      from: { path: engine("planning", "rehearsal") },
      to: { path: HOLDS_THE_WORLD, reachable: true },
    },
    { name: "resolvable", severity: "error", from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["takeback-source", "import", "node", "default", "types"],
    },
  },
};
