// The operator's console: a sign-in, and then the screens.

import { el, form } from "../page/dom.js";
import { troubleSpot } from "../page/forms.js";
import { hasSecret, signIn } from "./api.js";
import { input } from "./forms.js";
import { SCREENS } from "./screens.js";
import { logo, openShell } from "./shell.js";

const trouble = troubleSpot();
const enter = (secret?: string) => trouble.attempt(async () => openShell(await signIn(secret), SCREENS));

const gate: HTMLFormElement = form(
  "ask gate box",
  () => enter(String(new FormData(gate).get("secret"))),
  logo(),
  el("h1", "", "Tickless console"),
  input("secret", "Admin key", { type: "password", required: true, autofocus: true }),
  trouble.root,
  el("button", "primary", "Sign in"),
  el("p", "quiet", "Make a key on the server with ", el("code", "", "tickless key add YOUR_NAME")),
);

if (!hasSecret() || !(await enter())) document.body.replaceChildren(el("main", "", gate));
