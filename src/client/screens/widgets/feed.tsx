import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  readonly label: string;
  /** It scrolls to its end whenever this changes. */
  readonly latest: number | undefined;
  readonly children: ComponentChildren;
}

/** Lines that screen readers announce as they come. */
export function Feed({ label, latest, children }: Props): VNode {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => list.current?.scrollTo({ top: list.current.scrollHeight }), [latest]);
  useLayoutEffect(() => (list.current ? holdLastLine(list.current) : undefined), []);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
    <div ref={list} class="scrolls" role="log" aria-label={label} aria-relevant="additions" tabIndex={0}>
      {children}
    </div>
  );
}

/** A box that loses height keeps its top line, and so would hide the latest. Returns how to stop. */
function holdLastLine(box: HTMLElement): () => void {
  let height = box.clientHeight;
  const resizes = new ResizeObserver(() => {
    box.scrollTop += Math.max(0, height - box.clientHeight);
    height = box.clientHeight;
  });
  resizes.observe(box);
  return () => resizes.disconnect();
}
