/** What hosts tell of their work, for the server's metrics. */
export interface Meters {
  intent(result: "accepted" | "refused" | "unavailable" | "repeated"): void;
  tick(seconds: number): void;
}
