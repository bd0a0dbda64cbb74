// A player's own guild. Each part is built anew only when it changes, so that the others keep the focus.

import {
  compare,
  type GuildGoal,
  type GuildHolding,
  type GuildMember,
  type GuildView,
  ratio,
} from "../../src/index.js";
import { openDialog, warn } from "../dialog.js";
import { button, type Child, el, refiller, setBar } from "../dom.js";
import { minor } from "../forms.js";
import { listGifts } from "../inbox.js";
import { formatDuration, mark, named, t, typedNumber } from "../language.js";
import { prose } from "../prose.js";
import { readWhole } from "../tables/amount.js";
import { byNumber } from "../words.js";
import { INVITATION } from "./finder.js";
import { askFor, type Hall, list, listPrice, refuse, row } from "./parts.js";

const ROLES = [mark("applicant"), mark("member"), mark("officer"), mark("leader")];
const OFFICER = 2;
const MINUTE = 60_000;
const LARGEST_DONATION = "1e18";
const NOTICE_BYTES = 1000;

const nameOf = ({ name, player }: GuildMember) => name ?? byNumber(player);

/** Also reads a large number as the page may write it, such as 2e15. */
function readDonation(text: string): string {
  const typed = typedNumber(text);
  const amount = readWhole(text) ?? (/^\d+e\d\d?$/.test(typed) ? typed : "0");
  if (compare(amount, 1) < 0 || compare(amount, LARGEST_DONATION) > 0) {
    refuse(mark("Type a whole number from 1 to 1e18."));
  }
  return amount;
}

export class Home {
  readonly root = el("div", "home");
  readonly #parts: ((view: GuildView) => void)[] = [];

  constructor(private readonly hall: Hall) {
    this.#part(
      ({ about, role, notice, invitation }) => ({ about, role, notice, invitation }),
      (head) => this.#head(head),
    );
    this.#roll(t("Applicants"), ({ role }) => role === "applicant");
    this.#part(
      ({ goals = [], members = [] }) => ({ goals, members, minute: Math.floor(hall.page.client.now() / MINUTE) }),
      ({ goals, members }) =>
        list(
          t("Goals"),
          goals.map((goal) => this.#goal(goal, members)),
        ),
    );
    this.#part(
      ({ resources = [] }) => resources,
      (all) =>
        list(
          t("Treasury"),
          all.map((resource) => this.#resource(resource)),
        ),
    );
    this.#part(
      ({ upgrades = [], spends }) => ({ upgrades, spends }),
      ({ upgrades, spends }) =>
        list(
          t("Upgrades"),
          upgrades.map((upgrade) => this.#upgrade(upgrade, spends)),
        ),
    );
    this.#roll(t("Members"), ({ role }) => role !== "applicant");
  }

  get #guilds() {
    return this.hall.page.client.guilds;
  }

  draw(view: GuildView): void {
    for (const part of this.#parts) part(view);
  }

  #part<Shown>(pick: (view: GuildView) => Shown, build: (shown: Shown) => Child[]): void {
    const fill = refiller(this.root.appendChild(el("section")), build);
    this.#parts.push((view) => fill(pick(view)));
  }

  #roll(heading: string, wanted: (member: GuildMember) => boolean): void {
    this.#part(
      ({ members = [], role }) => ({ members: members.filter(wanted), rank: ROLES.indexOf(role) }),
      ({ members, rank }) =>
        list(
          heading,
          members.map((member) => this.#member(member, rank)),
        ),
    );
  }

  #head({ about, role, notice, invitation }: Pick<GuildView, "about" | "role" | "notice" | "invitation">): Child[] {
    const applies = role === "applicant";
    const leave = () => this.hall.send(() => this.#guilds.leave());
    const warning = about.members > 1 ? t("Its perks end for you.") : t("The guild ends, with all that it owns.");
    const buttons = [
      applies ? minor(t("Withdraw"), leave) : minor(t("Leave"), () => confirm(t("Leave"), warning, leave)),
    ];
    if (invitation) {
      const close = () => this.hall.send(() => this.#guilds.setClosed(!about.closed));
      buttons.unshift(
        minor(t("Invite"), () => this.#invite(invitation)),
        minor(t("Write a notice"), () => this.#post(notice)),
        minor(about.closed ? t("Open to all") : t("Take applications"), close),
      );
    }
    const count = t("{count} of {size} members", { count: about.members, size: about.size });
    return [
      el("h2", "", el("bdi", "", about.name)),
      el("p", "note", applies ? t("You have applied. An officer must accept you.") : count),
      notice ? Object.assign(el("p", "posted", notice), { dir: "auto" }) : "",
      el("div", "buttons", ...buttons),
    ];
  }

  #invite(invitation: string): void {
    const link = el("p", "codes name", location.href.split("#")[0] + INVITATION + invitation);
    const renew = () => {
      dialog.close();
      this.hall.send(() => this.#guilds.renewInvitation());
    };
    const body = [el("p", "", t("Anyone with this code or link can join.")), el("p", "codes", invitation), link];
    const dialog = openDialog(t("Invite"), t("Done"), body, button("plain", renew, t("Make a new one")));
  }

  #post(draft = ""): void {
    const question = { title: t("Write a notice"), before: [], label: mark("Notice"), verb: t("Post"), draft };
    askFor(this.hall, question, (text) => {
      if (new Blob([text]).size > NOTICE_BYTES) refuse(mark("That notice is too long."));
      return this.#guilds.post(text);
    });
  }

  #donation(id: string, name: string, from: string): HTMLElement {
    const { client, words } = this.hall.page;
    const open = () => {
      const has = t("You have {amount} {name}.", {
        amount: words.balance(client.amount(from)),
        name: words.name(from),
      });
      const question = { title: named(name), before: [el("p", "", has)], label: mark("Whole amount"), verb: t("Give") };
      askFor(this.hall, question, (amount) => this.#guilds.donate(id, readDonation(amount)));
    };
    return Object.assign(minor(t("Give"), open), { ariaLabel: `${t("Give")}: ${named(name)}` });
  }

  #resource({ id, name, description, amount, from }: GuildHolding): HTMLElement {
    const figure = el("b", "score", this.hall.page.words.balance(amount));
    return row(named(name), named(description), figure, from ? this.#donation(id, name, from) : "");
  }

  #upgrade({ id, name, description, amount, price, locked, atMax }: GuildHolding, spends = false): HTMLElement {
    const cost = locked ? t("Locked") : atMax ? t("Maxed") : listPrice(this.hall.page, price);
    const buy = () => this.hall.send(() => this.#guilds.buy(id, Number(amount) + 1));
    const offer =
      spends && !locked && !atMax
        ? minor(cost ? t("Buy for {price}", { price: cost }) : t("Buy"), buy)
        : el("small", "note", cost);
    const made = row(named(name), "", el("b", "score", t("Level {level}", { level: Number(amount) })), offer);
    made.querySelector(".note")?.append(...prose(named(description)));
    return made;
  }

  #goal(goal: GuildGoal, members: readonly GuildMember[]): HTMLElement {
    const { page } = this.hall;
    const number = (amount: string) => page.words.number(amount);
    const bar = Object.assign(el("progress"), { ariaLabel: named(goal.name) });
    setBar(bar, ratio(goal.total, goal.target));
    const parts = members
      .map((member) => ({ member, amount: goal.parts[member.player] ?? "0" }))
      .filter(({ amount }) => amount !== "0")
      .sort((a, b) => compare(b.amount, a.amount))
      .map(({ member, amount }) => el("span", "", el("bdi", "", nameOf(member)), `: ${number(amount)}`));
    const least = `${number(goal.least)}\u00a0${page.words.name(goal.from)}`;
    const terms = [
      named(goal.description),
      t("All who give {least} or more win {prize}.", { least, prize: listGifts(page, goal.gifts) }),
      t("Ends in {time}.", { time: formatDuration(Math.ceil((goal.until - page.client.now()) / MINUTE) * MINUTE) }),
    ];
    const figure = el("b", "score", t("{part} of {all}", { part: number(goal.total), all: number(goal.target) }));
    const give =
      goal.total === goal.target ? el("small", "note", t("Reached")) : this.#donation(goal.id, goal.name, goal.from);
    return row(named(goal.name), terms.join(" ").trim(), figure, give, bar, el("p", "note parts", ...parts));
  }

  #member(member: GuildMember, own: number): HTMLElement {
    const rank = ROLES.indexOf(member.role);
    const offer = (label: string, how: "accept" | "remove" | "promote" | "handOver" | "demote", warning?: string) => {
      const send = () => this.hall.send(() => this.#guilds.manage(how, member.player));
      const title = `${label}: ${nameOf(member)}`;
      return Object.assign(minor(label, warning ? () => confirm(title, warning, send) : send), { ariaLabel: title });
    };
    const remove = () => offer(t("Remove"), "remove", t("They lose the guild's perks."));
    const buttons = () => {
      if (rank === 0) return [offer(t("Accept"), "accept"), offer(t("Decline"), "remove")];
      if (rank < OFFICER) return [offer(t("Promote"), "promote"), remove()];
      return [offer(t("Make leader"), "handOver", t("You become an officer.")), offer(t("Demote"), "demote"), remove()];
    };
    const isOwn = member.player === this.hall.page.client.getSnapshot().player;
    const note = isOwn ? `${t(member.role)} · ${t("You")}` : t(member.role);
    return row(
      el("bdi", "", nameOf(member)),
      note,
      own >= OFFICER && rank < own ? el("span", "buttons", ...buttons()) : "",
    );
  }
}

export function confirm(title: string, text: string, go: () => void): void {
  warn({ title, text, yes: title, no: t("Cancel") }, go);
}
