await import("./minds/trees.ts");
await import("./minds/machines.ts");
await import("./minds/crowds.ts");
