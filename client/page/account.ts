// The button that says who plays, and the dialog behind it.

import type { Client, Profile, SessionInfo, Snapshot } from "../src/index.js";
import { openDialog } from "./dialog.js";
import { button, type Child, el, setAttribute, setText } from "./dom.js";
import { download, minor, troubleSpot } from "./forms.js";
import { changePassword, erase, register, rename, renewCodes, signIn } from "./signin.js";
import { askToLeave } from "./tables/parting.js";

// A browser names those that it descends from too, so the most particular come first.
const BROWSERS = { "Edg/": "Edge", "OPR/": "Opera", "Firefox/": "Firefox", "Chrome/": "Chrome", "Safari/": "Safari" };
const SYSTEMS = { Android: "Android", iPhone: "iPhone", iPad: "iPad", Windows: "Windows", Mac: "Mac", Linux: "Linux" };

function deviceName(agent = ""): string {
  const found = [BROWSERS, SYSTEMS].map((names) => Object.entries(names).find(([mark]) => agent.includes(mark))?.[1]);
  return found.filter(Boolean).join(" on ") || agent || "A device";
}

export class AccountButton {
  readonly root: HTMLElement;

  constructor(client: Client) {
    this.root = button("minor who", () => new AccountDialog(client));
  }

  draw(snapshot: Snapshot): void {
    const name = snapshot.problem?.code === "unauthorized" ? "Signed out" : (snapshot.name ?? "Guest");
    setText(this.root, name);
    setAttribute(this.root, "aria-label", `Account: ${name}`);
  }
}

class AccountDialog {
  readonly #body = el("div", "account", el("p", "", "Asking the server…"));
  readonly #trouble = troubleSpot();
  readonly #dialog = openDialog("Account", "Done", [this.#body, this.#trouble.root]);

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
    return button("plain", () => signIn(this.client), "Sign in");
  }

  #standing(profile: Profile): Child[] {
    const { client } = this;
    if (profile.guest) {
      const create = button("primary", () => register(client), "Create an account");
      const risk = "You play as a guest. If this browser's data is cleared, your game is lost.";
      return [el("p", "", risk), row(create, this.#signIn())];
    }
    const named = [
      minor("Change name", () => rename(client)),
      minor("Change password", () => changePassword(client)),
      minor("New codes", () => renewCodes(client)),
    ];
    const left = profile.name ? ` Recovery codes left: ${profile.codesLeft}.` : "";
    const unlisted = `Other players see you as Player #${profile.player}. To show a name, change to one without an @.`;
    return [
      el("p", "", "Signed in as ", el("b", "name", profile.name ?? `player ${profile.player}`), `.${left}`),
      profile.unlisted ? el("p", "", unlisted) : "",
      row(
        minor("Sign out", () => this.#finish("Sign out", () => client.account.signOut())),
        ...(profile.name ? named : []),
      ),
      el("h3", "", "Devices"),
      el("ul", "rows", ...profile.sessions.map((session) => this.#session(session))),
    ];
  }

  #session({ id, current, device, used }: SessionInfo): HTMLElement {
    const label = deviceName(device);
    const when = current ? "This device" : `Last used ${new Date(used).toLocaleDateString()}`;
    const revoke = async () => (await this.#trouble.attempt(() => this.client.account.revoke(id))) && this.#load();
    const end = Object.assign(minor("Sign out", revoke), { ariaLabel: `Sign out ${label}`, hidden: current });
    return el("li", "", el("span", "name", label, el("small", "", when)), end);
  }

  #data(profile: Profile): Child[] {
    const { client } = this;
    const save = async () =>
      download(`player-${profile.player}.json`, JSON.stringify(await client.account.export(), null, 2));
    return [
      el("h3", "", "Your data"),
      row(
        minor("Download", () => this.#trouble.attempt(save)),
        minor("Delete", () => erase(client, profile)),
      ),
    ];
  }

  #keptGuests(): Child[] {
    const { account } = this.client;
    const rows = account.keptGuests.map((player) => {
      const resume = minor("Switch to it", () => this.#finish("Switch", () => account.resumeGuest(player)));
      return el("li", "", el("span", "", `Guest ${player}`), resume);
    });
    return rows.length > 0 ? [el("h3", "", "Kept on this device"), el("ul", "rows", ...rows)] : [];
  }

  async #finish(verb: string, work: () => Promise<void>): Promise<void> {
    if (askToLeave(this.client, verb, work)) return;
    if (await this.#trouble.attempt(work)) this.#dialog.close();
  }
}

function row(...buttons: HTMLElement[]): HTMLElement {
  return el("div", "choices", ...buttons);
}
