// The button that says who plays, and the dialog behind it.

import type { Client, Profile, SessionInfo, Snapshot } from "../src/index.js";
import { openDialog } from "./dialog.js";
import { button, type Child, el, setAttribute, setText } from "./dom.js";
import { download, minor, troubleSpot } from "./forms.js";
import { dateLocale, t } from "./language.js";
import { changePassword, erase, register, rename, renewCodes, signIn } from "./signin.js";
import { askToLeave } from "./tables/parting.js";
import { byNumber } from "./words.js";

// A browser names those that it descends from too, so the most particular come first.
const BROWSERS = { "Edg/": "Edge", "OPR/": "Opera", "Firefox/": "Firefox", "Chrome/": "Chrome", "Safari/": "Safari" };
const SYSTEMS = { Android: "Android", iPhone: "iPhone", iPad: "iPad", Windows: "Windows", Mac: "Mac", Linux: "Linux" };

function deviceName(agent = ""): string {
  const found = [BROWSERS, SYSTEMS].map((names) => Object.entries(names).find(([mark]) => agent.includes(mark))?.[1]);
  const [browser, system] = found;
  if (browser && system) return t("{browser} on {system}", { browser, system });
  return browser || system || agent || t("A device");
}

export class AccountButton {
  readonly root: HTMLElement;

  constructor(client: Client) {
    this.root = button("minor who", () => new AccountDialog(client));
  }

  draw(snapshot: Snapshot): void {
    const name = snapshot.problem?.code === "unauthorized" ? t("Signed out") : (snapshot.name ?? t("Guest"));
    setText(this.root, name);
    setAttribute(this.root, "aria-label", t("Account: {name}", { name }));
  }
}

class AccountDialog {
  readonly #body = el("div", "account", el("p", "", t("Asking the server…")));
  readonly #trouble = troubleSpot();
  readonly #dialog = openDialog(t("Account"), t("Done"), [this.#body, this.#trouble.root]);

  constructor(private readonly client: Client) {
    void this.#load();
  }

  async #load(): Promise<void> {
    let profile: Profile | undefined;
    await this.#trouble.attempt(async () => {
      profile = await this.client.account.profile();
    });
    const standing = profile ? [...this.#standing(profile), ...this.#data(profile)] : [row(this.#signIn())];
    this.#body.replaceChildren(...standing, ...this.#keptGuests());
  }

  #signIn(): HTMLElement {
    return button("plain", () => signIn(this.client), t("Sign in"));
  }

  #standing(profile: Profile): Child[] {
    const { client } = this;
    if (profile.guest) {
      const create = button("primary", () => register(client), t("Create an account"));
      const risk = t("You play as a guest. If this browser's data is cleared, your game is lost.");
      return [el("p", "", risk), row(create, this.#signIn())];
    }
    const named = [
      minor(t("Change name"), () => rename(client)),
      minor(t("Change password"), () => changePassword(client)),
      minor(t("New codes"), () => renewCodes(client)),
    ];
    const left = profile.name ? ` ${t("Recovery codes left: {count}.", { count: profile.codesLeft ?? 0 })}` : "";
    const [before = "", after = ""] = t("Signed in as {name}.").split(/\{\s*name\s*\}/);
    const unlisted = t("Other players see you as Player #{number}. To show a name, change to one without an @.", {
      number: profile.player,
    });
    const hidden = t("The game's support has hidden your name. Other players see you as {alias}.", {
      alias: profile.alias ?? byNumber(profile.player),
    });
    return [
      el(
        "p",
        "",
        before,
        el("b", "name", profile.name ?? t("player {number}", { number: profile.player })),
        after,
        left,
      ),
      profile.unlisted ? el("p", "name", profile.hidden ? hidden : unlisted) : "",
      row(
        minor(t("Sign out"), () =>
          this.#finish(t("Sign out"), t("Leave and sign out"), () => client.account.signOut()),
        ),
        ...(profile.name ? named : []),
      ),
      el("h3", "", t("Devices")),
      el("ul", "rows", ...profile.sessions.map((session) => this.#session(session))),
    ];
  }

  #session({ id, current, device, used }: SessionInfo): HTMLElement {
    const label = deviceName(device);
    const when = current
      ? t("This device")
      : t("Last used {date}", { date: new Date(used).toLocaleDateString(dateLocale()) });
    const revoke = async () => (await this.#trouble.attempt(() => this.client.account.revoke(id))) && this.#load();
    const end = Object.assign(minor(t("Sign out"), revoke), {
      ariaLabel: t("Sign out {device}", { device: label }),
      hidden: current,
    });
    return el("li", "", el("span", "name", label, el("small", "", when)), end);
  }

  #data(profile: Profile): Child[] {
    const { client } = this;
    const save = async () =>
      download(`player-${profile.player}.json`, JSON.stringify(await client.account.export(), null, 2));
    return [
      el("h3", "", t("Your data")),
      row(
        minor(t("Download"), () => this.#trouble.attempt(save)),
        minor(t("Delete"), () => erase(client, profile)),
      ),
    ];
  }

  #keptGuests(): Child[] {
    const { account } = this.client;
    const rows = account.keptGuests.map((player) => {
      const resume = minor(t("Switch to it"), () =>
        this.#finish(t("Switch"), t("Leave and switch"), () => account.resumeGuest(player)),
      );
      return el("li", "", el("span", "", t("Guest {number}", { number: player })), resume);
    });
    return rows.length > 0 ? [el("h3", "", t("Kept on this device")), el("ul", "rows", ...rows)] : [];
  }

  async #finish(title: string, verb: string, work: () => Promise<void>): Promise<void> {
    if (askToLeave(this.client, title, verb, work)) return;
    if (await this.#trouble.attempt(work)) this.#dialog.close();
  }
}

function row(...buttons: HTMLElement[]): HTMLElement {
  return el("div", "choices", ...buttons);
}
