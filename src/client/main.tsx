/**
 * The stock client. It has no rules and knows no game: `connection/` talks to the server, `input/`
 * turns gestures into commands, `board/` draws what it is told, and `screens/` is the page around it.
 */

import { render } from "preact";
import { connect } from "./connection/index.ts";
import { dropStrayClicks } from "./input/devices/double-clicks.ts";
import { App } from "./screens/app.tsx";
import { answerWorker } from "./screens/notifications/open-match.tsx";
import { keepSubscribed } from "./screens/notifications/subscription.ts";
import { currentToken } from "./screens/sign-in/state.ts";
import { applyPreferences } from "./screens/storage/preferences.ts";
import { followProfile } from "./screens/storage/profile-sync.ts";
import { dispatcher } from "./screens/widgets/hint.tsx";
import { serverUrl } from "./server-address.ts";
import { speaker } from "./sound/speaker.ts";

// Not the origin: the page may be under a path.
const address = new URL(".", location.href).href;

applyPreferences();
dispatcher.listen();
dropStrayClicks();
speaker.listen();
answerWorker();
keepSubscribed();
document.querySelector(".curtain")?.remove();
render(
  <App server={followProfile(connect(serverUrl(), { token: currentToken }))} address={address} />,
  document.body,
);
