// Adding to a stack. The server takes chips only between rounds, so those asked for in one wait here.

import { type Amount, compare, subtract, type Table } from "../../src/index.js";
import type { Context } from "../context.js";
import { openDialog } from "../dialog.js";
import { button, el, form, setText, show } from "../dom.js";
import { submitter, troubleLine } from "../forms.js";
import { t } from "../language.js";
import { AmountInput, clamp, mostPayable } from "./amount.js";
import { inRound, type Wording } from "./wording.js";

export class TopUp {
  readonly root = button("minor", () => this.#ask());
  /** What waits for the round's end. */
  #promised: Amount | undefined;

  constructor(
    private readonly page: Context,
    private readonly wording: Wording,
    private table: Table,
  ) {}

  take(table: Table): void {
    this.table = table;
    this.#keepPromise();
  }

  draw(): void {
    setText(
      this.root,
      this.#promised ? t("+{amount} after this round", { amount: this.page.words.exact(this.#promised) }) : t("Top up"),
    );
    show(this.root, this.#promised || (!this.#obstacle && !this.table.own?.leaving));
  }

  cancel(): void {
    this.#promised = undefined;
  }

  /** How many more chips the stack may hold. */
  get #room(): Amount {
    return subtract(this.wording.kind.maxBuyIn, this.table.own?.stack ?? 0);
  }

  get #obstacle(): string | undefined {
    if (!this.table.own) return t("Nothing was added, since you no longer sit at this table.");
    return compare(this.#room, 0) > 0 ? undefined : t("Nothing was added, since your stack is at the limit.");
  }

  #ask(): void {
    const { stake, maxBuyIn } = this.wording.kind;
    const amount = new AmountInput(t("Top up by"));
    const most = mostPayable(this.page.client, stake, "1", this.#room);
    amount.offer("1", most, most);
    const trouble = troubleLine();
    const promise = (chips: Amount | undefined) => {
      this.#promised = chips;
      this.#keepPromise();
      dialog.close();
    };
    const confirm = () => (this.#obstacle ? setText(trouble, this.#obstacle) : amount.take() && promise(amount.value));
    const limit = t("A stack can be topped up to {chips}, between rounds.", { chips: this.wording.chips(maxBuyIn) });
    const fields = form("ask", confirm, el("p", "", limit), amount.root, trouble);
    const undo = this.#promised ? [button("plain", () => promise(undefined), t("Add nothing"))] : [];
    const dialog = openDialog(t("Top up"), t("Cancel"), [fields], ...undo, submitter(fields, t("Top up")));
  }

  #keepPromise(): void {
    const chips = this.#promised;
    if (!chips || inRound(this.table)) return;
    this.#promised = undefined;
    if (this.#obstacle) this.page.news.say("refusal", t("Top up"), this.#obstacle);
    else void this.#send(chips, clamp(chips, "1", this.#room));
  }

  async #send(asked: Amount, chips: Amount): Promise<void> {
    const { client, news } = this.page;
    const outcome = await client.tables.topUp(this.table.code, chips);
    if (outcome.ok) {
      if (chips !== asked)
        news.say(
          "unfinished",
          t("Top up"),
          t("There was room for only {chips}.", { chips: this.wording.chips(chips) }),
        );
    } else if (outcome.code === "seated") {
      this.#promised = asked; // The next round began while it was on its way.
    } else if (this.#obstacle) {
      news.say("refusal", t("Top up"), this.#obstacle);
    }
  }
}
