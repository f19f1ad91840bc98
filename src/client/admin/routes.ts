/** The only part of the admin page that is always loaded. */

/** The parameters of an address that asks for the admin page. `admin` names the view. */
export function adminPlaceIn(fragment: string): URLSearchParams | null {
  const place = new URLSearchParams(fragment.replace(/^#/, ""));
  return place.has("admin") ? place : null;
}

export type ListName = "reports" | "matches" | "players" | "sanctions";

export function adminFragment(
  view: ListName | "match" | "player",
  parameters: Readonly<Record<string, string>> = {},
): string {
  return `#${new URLSearchParams({ admin: view, ...parameters })}`;
}
