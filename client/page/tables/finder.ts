// Joining by a code or an invitation. The table is shown before any chip moves.

import type { TableKind, TableListing } from "../../src/index.js";
import type { Context } from "../context.js";
import { el, form, refiller } from "../dom.js";
import { named, t } from "../language.js";
import { prose } from "../prose.js";
import { nameOf } from "../words.js";
import { clamp, complain, readWhole, wholeField } from "./amount.js";
import { codeIn } from "./invitation.js";
import type { Sit } from "./lobby.js";
import { Wording } from "./wording.js";

const CODE_LENGTH = 10;

interface Found extends TableListing {
  readonly rules: TableKind;
}

export class Finder {
  readonly root: HTMLElement;
  readonly #code = Object.assign(el("input", "field code"), { required: true, spellcheck: false, autocomplete: "off" });
  readonly #buyIn = Object.assign(wholeField(t("Buy-in for that table")), { placeholder: t("Least") });
  readonly #preview = Object.assign(el("div", "found"), { ariaLive: "polite" });
  readonly #fill = refiller(this.#preview, (lines: [look: string, text: string][]) =>
    lines.map(([look, text]) => el("p", look, ...prose(text))),
  );

  constructor(
    private readonly page: Context,
    private readonly sit: Sit,
    /** Shows a table at which the player sits. */
    private readonly enter: (code: string) => void,
  ) {
    const fields = [el("label", "", t("Code"), this.#code), el("label", "", t("Buy-in"), this.#buyIn)];
    const row = form("by-code", () => this.#join(), ...fields, el("button", "primary", t("Join")));
    this.root = el("section", "venue", el("h2", "", t("Join by code")), this.#preview, row);
    this.#code.addEventListener("input", () => this.#glance());
  }

  propose(code: string): void {
    this.#code.value = code;
    this.#buyIn.focus();
    this.#fill([]);
    void this.#find().then(() => this.#buyIn.scrollIntoView({ block: "center" }));
  }

  clear(): void {
    this.#code.value = "";
    this.#buyIn.value = "";
    this.#fill([]);
  }

  #glance(): void {
    this.#fill([]);
    if (this.#code.value.replace(/\W/g, "").length >= CODE_LENGTH) void this.#find();
  }

  /** Shows the code's table and gives it, unless the code has changed meanwhile. */
  async #find(): Promise<Found | undefined> {
    const typed = this.#code.value;
    const lobby = await this.page.client.tables.lobby(codeIn(typed));
    if (typed !== this.#code.value) return undefined;
    const rules = lobby?.kinds.find(({ id }) => id === lobby.found?.kind);
    const found = lobby?.found && rules && { ...lobby.found, rules };
    const missing = lobby ? t("No table that is open to you has this code.") : t("The server cannot be reached.");
    this.#fill(found ? this.#describe(found) : [["trouble", missing]]);
    return found;
  }

  #describe({ code, seated, rules }: Found): [string, string][] {
    const { buyIn } = new Wording(rules, this.page);
    const room = seated < rules.maxSeats ? t("bring {chips}", { chips: buyIn }) : t("it is full");
    return [
      ["name kind", nameOf(rules)],
      ["description name", named(rules.description)],
      [
        "terms",
        `${t("{count} of {seats} seated", { count: seated, seats: rules.maxSeats })} · ${this.#sitsAt(code) ? t("you sit there") : room}`,
      ],
    ];
  }

  #sitsAt(code: string): boolean {
    return this.page.client.getSnapshot().tables.has(code);
  }

  async #join(): Promise<void> {
    const found = await this.#find();
    if (!found) return;
    const { code, rules } = found;
    const buyIn = this.#buyIn.value.trim() ? readWhole(this.#buyIn.value) : rules.minBuyIn;
    if (this.#sitsAt(code)) this.enter(code);
    else if (buyIn && clamp(buyIn, rules.minBuyIn, rules.maxBuyIn) === buyIn) {
      this.sit(() => this.page.client.tables.join(code, buyIn));
    } else complain(this.#buyIn, t("Bring {chips}.", { chips: new Wording(rules, this.page).buyIn }));
  }
}
