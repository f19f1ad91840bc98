/** A mistake of whoever ran the command. Its message is printed, and no stack. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}
