import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import { isSign } from "../../board/looks.ts";
import { serverUrl } from "../../server-address.ts";
import { ArtContext } from "./art.ts";

/** The game's own picture for a command, if it brings one. */
export function CommandIcon({ type }: { type: string }): VNode | null {
  return usePicture(type);
}

/** The icon of a choice, a card, a counter or an effect: the game's picture of that name, or else a sign. */
export function GameIcon({ icon = "" }: { icon: string | undefined }): VNode | null {
  const picture = usePicture(icon);
  return picture ?? (isSign(icon) ? <span class="sign" data-sign={icon} aria-hidden="true" /> : null);
}

function usePicture(name: string): VNode | null {
  const { icons } = useContext(ArtContext);
  const picture = Object.hasOwn(icons, name) ? icons[name] : undefined;
  if (!picture) return null;
  return <img class="command-icon" src={serverUrl(picture.url)} alt="" data-smooth={picture.smooth} />;
}
