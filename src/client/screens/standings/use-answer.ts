import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../widgets/hooks.ts";

interface Asked<T> {
  /** Undefined until the present question has been answered. */
  readonly answer: T | undefined;
  readonly problem: string | null;
  readonly retry: () => void;
}

/** Asks again whenever `question` changes, and ignores the answers to earlier ones. */
export function useAnswer<T>(question: string, ask: () => Promise<T>): Asked<T> {
  const [tries, setTries] = useState(0);
  const [state, setState] = useState<{ asked?: string; answer?: T; problem?: string }>({});
  const asked = `${tries} ${question}`;
  useEffect(() => {
    let isCurrent = true;
    ask().then(
      (answer) => isCurrent && setState({ asked, answer }),
      (error: unknown) => isCurrent && setState({ asked, problem: messageOf(error) }),
    );
    return () => {
      isCurrent = false;
    };
  }, [asked]);
  const { answer, problem = null } = state.asked === asked ? state : {};
  return { answer, problem, retry: () => setTries(tries + 1) };
}
