/** The two kinds of button by which an operator changes something: one that acts at once, and one that asks first. */
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { Problem } from "../screens/widgets/card.tsx";
import { Dialog } from "../screens/widgets/dialog.tsx";
import { useAttempt } from "../screens/widgets/hooks.ts";
import { useIsSettled } from "../screens/widgets/settled.ts";
import { type AdminRequest, lastChange, send } from "./api.ts";

interface ActionProps {
  readonly label: string;
  readonly request: AdminRequest;
  /** What is said once it is done. */
  readonly done: ComponentChildren;
}

export function Action({ label, request, done }: ActionProps): VNode {
  const { busy, problem, run } = useAttempt();
  const act = (): void => run(() => send(request).then(() => lastChange.set({ words: done })));
  return (
    <>
      <button type="button" disabled={busy} onClick={act}>
        {label}
      </button>
      <Problem text={problem} />
    </>
  );
}

interface AskingProps extends ActionProps {
  readonly question: string;
  /** Makes the request's body of the dialog's fields. */
  readonly bodyOf?: (fields: FormData) => object;
  /** What follows from a yes, and any fields. */
  readonly children: ComponentChildren;
}

export function AskingAction(props: AskingProps): VNode {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setAsking(true)}>
        {props.label}…
      </button>
      {isAsking && <Question {...props} onClose={() => setAsking(false)} />}
    </>
  );
}

function Question(props: AskingProps & { onClose: () => void }): VNode {
  const { label, request, done, question, bodyOf, children, onClose } = props;
  const { busy, problem, run } = useAttempt();
  const isReady = useIsSettled() && !busy;

  async function submit(form: HTMLFormElement): Promise<void> {
    await send(bodyOf ? { ...request, body: bodyOf(new FormData(form)) } : request);
    onClose();
    lastChange.set({ words: done });
  }

  return (
    <Dialog title={question} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          run(() => submit(event.currentTarget));
        }}
      >
        {children}
        <Problem text={problem} />
        <div class="buttons">
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button type="submit" class="why" disabled={!isReady}>
            Yes, {label.toLowerCase()}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
