/** Whether rules may read secret fields, variables, routes and zones just now. It is shut unless it is opened. */
export class SecretGate {
  readonly #transactions: { readonly isOpen: boolean };
  #isOpen = false;

  constructor(transactions: { readonly isOpen: boolean }) {
    this.#transactions = transactions;
  }

  get isOpen(): boolean {
    return this.#isOpen;
  }

  openFor<T>(work: () => T): T {
    const wasOpen = this.#isOpen;
    this.#isOpen = true;
    try {
      return work();
    } finally {
      this.#isOpen = wasOpen;
    }
  }

  /** Throws if it is shut. */
  check(what: string): void {
    if (this.#isOpen) return;
    const remedy = this.#transactions.isOpen
      ? "Use it inside onResolve(...)."
      : "A check, a cost, a panel, a scoreboard or a bot cannot read it. Keep what players may know in a field.public or a field.own.";
    throw new Error(`${what} is a secret. ${remedy}`);
  }
}
