/**
 * The stock client. It has no rules and knows no game: `connection/` talks to the server, `input/`
 * turns gestures into commands, `board/` draws what it is told, and `screens/` is the page around it.
 */
import { render } from "preact";
import { connect } from "./connection/index.ts";
import { App } from "./screens/app.tsx";

render(<App server={connect(location.origin)} />, document.body);
