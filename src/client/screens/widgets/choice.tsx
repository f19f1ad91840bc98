import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";

interface Props<T> {
  readonly label: string;
  readonly values: readonly T[];
  readonly value: T | undefined;
  readonly onChange: (value: T) => void;
  /** What to show for a value. */
  readonly face: (value: T) => ComponentChildren;
  readonly isDisabled?: (value: T) => boolean;
  /** A class in place of the row of chips. */
  readonly look?: string;
}

/** One of a few, all of them in view. */
export function Choice<T>({
  label,
  values,
  value,
  onChange,
  face,
  isDisabled,
  look = "chips",
}: Props<T>): VNode {
  const name = useId();
  return (
    <fieldset class={`choice ${look}`}>
      <legend>{label}</legend>
      {values.map((each, index) => (
        <label key={index}>
          <input
            type="radio"
            name={name}
            checked={each === value}
            disabled={isDisabled?.(each)}
            onChange={() => onChange(each)}
          />
          {face(each)}
        </label>
      ))}
    </fieldset>
  );
}

interface FlagProps {
  readonly label: string;
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
}

export function Flag({ label, checked, onChange }: FlagProps): VNode {
  return (
    <label class="flag">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
