import { answerRig } from "./contender.ts";

await answerRig(await import(process.argv[2] ?? ""));
