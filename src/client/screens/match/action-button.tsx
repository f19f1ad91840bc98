import type { VNode } from "preact";
import type { Action } from "../../input/actions.ts";
import { IconButton } from "../hint.tsx";
import type { IconName } from "../icon.tsx";
import { useTable } from "./table.ts";

interface Props {
  readonly action: Action;
  readonly icon: IconName;
  readonly label?: string;
  readonly disabled?: boolean;
}

/** An icon that performs one of the match's actions. */
export function ActionButton(props: Props): VNode {
  const { perform } = useTable();
  return <IconButton {...props} onClick={() => perform(props.action)} />;
}
