// The state of the connection: a badge at all times, and a notice when the player should know more.

import type { Client, Snapshot, Status } from "../src/index.js";
import { button, el, setAttribute, setBar, setText, show } from "./dom.js";
import { mark, t } from "./language.js";
import { signIn } from "./signin.js";

const LABELS: Record<Status, string> = {
  connecting: mark("Connecting"),
  "catching-up": mark("Catching up"),
  online: mark("Online"),
  offline: mark("Offline"),
  refused: mark("Disconnected"),
  closed: mark("Disconnected"),
};

/** A connection that is back within this time was never worth a notice. */
const GRACE = 1200;

function explain({ status, silent, problem, durable, remembered, game, name }: Snapshot): string {
  switch (status) {
    case "online":
      if (silent) return t("The server is not answering. What you do now is kept until it does.");
      if (durable || remembered) return "";
      return name
        ? t("This browser is not storing anything, so you will have to sign in again next time.")
        : t("This browser is not storing anything, so this game will be lost when you close the page.");
    case "catching-up":
      return t("Working out what happened while you were away…");
    case "refused":
      if (problem?.code !== "unauthorized")
        return t("Your game cannot be loaded: {reason}", { reason: t(problem?.message ?? "") });
      return name
        ? t("This device has been signed out, or its account was deleted.")
        : t("The server does not know the game that was played on this device.");
    case "closed":
      return "";
    default:
      return game ? t("No connection. What you do now is kept, and sent when it is back.") : t("Reaching the server…");
  }
}

export class Connection {
  readonly badge = el("span", "link");
  readonly notice: HTMLElement;
  readonly #text = el("p");
  readonly #waiting = el("b");
  readonly #bar = el("progress");
  readonly #retry: HTMLElement;
  readonly #restart: HTMLElement;
  readonly #signIn: HTMLElement;
  #onlineAt = performance.now();

  constructor(client: Client) {
    this.badge.role = "status";
    this.#text.role = "alert";
    this.#bar.ariaLabel = t("Catching up");
    this.#retry = button("plain", () => client.reconnect(), t("Try now"));
    this.#restart = button("plain", () => client.newGuest(), t("Start a new game"));
    this.#signIn = button("primary", () => signIn(client), t("Sign in"));
    this.notice = el("aside", "notice", this.#text, this.#waiting, this.#bar, this.#retry, this.#restart, this.#signIn);
    show(this.notice, false);
  }

  draw(snapshot: Snapshot, now: number): void {
    const { status, problem, pending, caughtUp } = snapshot;
    const silent = snapshot.silent && status === "online";
    const held = silent || status !== "online";
    if (status === "online") this.#onlineAt = now;
    const passing = (status === "offline" || status === "connecting") && now - this.#onlineAt < GRACE;
    const text = passing ? "" : explain(snapshot);
    setText(this.badge, silent ? t("No answer") : t(LABELS[status]));
    setAttribute(this.badge, "data-status", silent ? "connecting" : status);
    show(this.notice, text);
    setText(this.#text, text);
    setText(this.#waiting, held && pending > 0 ? t("{count} waiting", { count: pending }) : "");
    setBar(this.#bar, status === "catching-up" ? caughtUp : undefined);
    show(this.#retry, held && status !== "catching-up");
    for (const way of [this.#restart, this.#signIn]) show(way, problem?.code === "unauthorized");
  }
}
