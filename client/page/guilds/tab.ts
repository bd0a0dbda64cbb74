// The guild tab. It asks the server only while it can be seen.

import type { Outcome, Snapshot } from "../../src/index.js";
import type { Context } from "../context.js";
import { el, setText, show } from "../dom.js";
import { troubleLine } from "../forms.js";
import { t } from "../language.js";
import type { Tab, Tabs } from "../tabs.js";
import { Finder, INVITATION } from "./finder.js";
import { confirm, Home } from "./home.js";
import type { Hall } from "./parts.js";

const REFRESH = 2000;

export class GuildTab implements Hall {
  readonly #tab: Tab;
  readonly #trouble = troubleLine();
  readonly #finder: Finder;
  readonly #home: Home;
  #player: string | undefined;
  #askAt = 0;
  #asking = false;
  /** Set until a command's result is on screen. A second press would buy the next level, or hand the guild over. */
  #sending = false;

  constructor(
    readonly page: Context,
    private readonly tabs: Tabs,
  ) {
    this.#finder = new Finder(this);
    this.#home = new Home(this);
    this.#tab = tabs.add("guild", t("Guild"), "M12 3l8 3v6c0 5-4 8-8 9-4-1-8-4-8-9V6z");
    this.#tab.mark(0, false);
    this.#tab.panel.append(el("div", "guild", this.#trouble, this.#finder.root, this.#home.root));
    this.#clear();
  }

  draw({ game, status, player }: Snapshot, now: number): void {
    this.#tab.offered = Boolean(game?.guilds);
    if (player !== this.#player) this.#clear();
    this.#player = player;
    if (!game?.guilds || status !== "online") return;
    if (location.hash.startsWith(INVITATION)) this.#takeInvitation();
    if (!this.#tab.panel.hidden && !this.#asking && now >= this.#askAt) void this.#ask();
  }

  lookAgain(): void {
    this.#askAt = 0;
  }

  async send(command: () => Promise<Outcome>): Promise<void> {
    if (this.#sending) return;
    this.#sending = true;
    const outcome = await command();
    setText(this.#trouble, outcome.ok ? "" : t(outcome.message));
    if (!outcome.ok) this.#trouble.scrollIntoView({ block: "center" });
    await this.#ask();
    this.#sending = false;
  }

  #clear(): void {
    show(this.#finder.root, false);
    show(this.#home.root, false);
    setText(this.#trouble, "");
    this.lookAgain();
  }

  #takeInvitation(): void {
    const invitation = location.hash.slice(INVITATION.length);
    history.replaceState(null, "", location.pathname + location.search);
    this.tabs.choose(this.#tab);
    const join = () => this.send(() => this.page.client.guilds.join(invitation));
    confirm(t("Join"), t("You have been invited to a guild."), join);
  }

  async #ask(): Promise<void> {
    const player = this.#player;
    this.#asking = true;
    this.#askAt = performance.now() + REFRESH;
    const hall = await this.page.client.guilds.look(this.#finder.search.value);
    this.#asking = false;
    if (!hall || player !== this.#player) return;
    show(this.#finder.root, !hall.guild);
    show(this.#home.root, hall.guild);
    if (hall.guild) this.#home.draw(hall.guild);
    else this.#finder.draw(hall);
  }
}
