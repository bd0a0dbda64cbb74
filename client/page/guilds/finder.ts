// For a player without a guild: the search, invitations, and founding one.

import type { GuildHall, GuildListing } from "../../src/index.js";
import { button, el, refiller, setText, show } from "../dom.js";
import { minor } from "../forms.js";
import { mark, t } from "../language.js";
import { askFor, type Hall, listPrice, row } from "./parts.js";

export const INVITATION = "#guild=";

export class Finder {
  readonly root: HTMLElement;
  readonly search = Object.assign(el("input", "field"), { type: "search", maxLength: 64 });
  readonly #note = el("p", "note");
  readonly #actions: HTMLElement;
  readonly #fill: (found: readonly GuildListing[]) => void;
  #price = "";

  constructor(private readonly hall: Hall) {
    const found = el("ul");
    this.search.ariaLabel = this.search.placeholder = t("Search by name");
    this.search.addEventListener("input", () => hall.lookAgain());
    this.#actions = el(
      "div",
      "buttons",
      button("primary", () => this.#found(), t("Found a guild")),
      button("plain", () => this.#askForInvitation(), t("Use an invitation")),
    );
    this.root = el("div", "finder", el("h2", "", t("Find a guild")), this.#actions, this.search, found, this.#note);
    this.#fill = refiller(found, (all: readonly GuildListing[]) => all.map((listing) => this.#row(listing)));
  }

  draw({ found = [], price, locked }: GuildHall): void {
    this.#price = listPrice(this.hall.page, price);
    this.#fill(found);
    show(this.#actions, !locked);
    setText(this.#note, locked ? t("Guilds are not open to you yet.") : found[0] ? "" : t("No guild was found."));
  }

  #row({ code, name, closed, members, size }: GuildListing): HTMLElement {
    const join = () => this.hall.send(() => this.hall.page.client.guilds.join(code));
    const count = t("{count} of {size} members", { count: members, size });
    return row(el("bdi", "", name), count, minor(closed ? t("Apply") : t("Join"), join));
  }

  #found(): void {
    const before = this.#price ? [el("p", "", t("It costs {price}.", { price: this.#price }))] : [];
    const question = { title: t("Found a guild"), before, label: mark("The guild's name"), verb: t("Found it") };
    askFor(this.hall, question, (name) => this.hall.page.client.guilds.found(name));
  }

  #askForInvitation(): void {
    const question = { title: t("Use an invitation"), before: [], label: mark("Invitation or link"), verb: t("Join") };
    askFor(this.hall, question, (text) => this.hall.page.client.guilds.join(text.split(INVITATION).at(-1) ?? ""));
  }
}
