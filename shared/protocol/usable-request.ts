/** Apart from `usable.ts`, which a browser loads, since this needs the parser. */
import { z } from "zod";
import { optionsSchema } from "./requests.ts";

const id = optionsSchema.shape.actor;
const inputs = z.record(id, z.union([id, z.number(), z.boolean()]));

export const usableSchema = z.strictObject({ actor: id, on: id.optional() });

export const whyNotSchema = z.strictObject({
  actor: id,
  subject: z.union([z.strictObject({ type: id, inputs: inputs.optional() }), z.strictObject({ on: id })]),
});
