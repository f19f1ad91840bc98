import { capitalised } from "../../../../shared/capitalised.ts";
import type { Choice } from "../../../../shared/protocol/choice.ts";

/** As an author lists them: each a bare word, or one with a label, help and an icon. */
export type Choices<Value extends string = string> = readonly (
  | Value
  | (Omit<Choice<Value>, "label"> & { readonly label?: string })
)[];

export function wordOf<Value extends string>(choice: Choices<Value>[number]): Value {
  return typeof choice === "string" ? choice : choice.value;
}

/** With nothing else that an author's objects may have, since these are sent. */
export function choicesOf(listed: Choices): Choice[] {
  return listed.map((each) => {
    if (typeof each === "number")
      throw new TypeError(`A choice is a string, so write "${each}" for ${each}.`);
    const {
      value,
      label = capitalised(value),
      help,
      icon,
    } = typeof each === "string" ? { value: each } : each;
    return { value, label, ...(help !== undefined && { help }), ...(icon !== undefined && { icon }) };
  });
}
