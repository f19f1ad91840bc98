import { createContext, type VNode } from "preact";
import { useContext } from "preact/hooks";
import { type Art, NO_ART } from "../../../../shared/protocol/art.ts";

export const ArtContext = createContext<Art>(NO_ART);

/** The game's own picture for a command, if it brings one. */
export function CommandIcon({ type }: { type: string }): VNode | null {
  const { icons } = useContext(ArtContext);
  const picture = Object.hasOwn(icons, type) ? icons[type] : undefined;
  return picture ? <img class="command-icon" src={picture.url} alt="" data-smooth={picture.smooth} /> : null;
}
