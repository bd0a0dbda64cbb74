import type { Amounts, Entry, Reset } from "../src/index.js";
import { promised } from "./cards/offer.js";
import type { Context } from "./context.js";
import { openDialog } from "./dialog.js";
import { button, el, refiller } from "./dom.js";
import { mark, t } from "./language.js";
import { prose } from "./prose.js";
import { nameOf } from "./words.js";

const ASKING = mark("Asking the server what this would do…");
const OFFLINE = mark(
  "There is no connection, and only the server can say what this would do. It waits until that is back.",
);

/** Says what a reset, or an action that clears purchases, gains and loses. It cannot be confirmed until the server has told that. */
export function confirmReset({ client, details, words, news }: Context, entry: Entry): void {
  const { id, about } = entry;
  const target = (about.form === "use" && about.parent) || id;
  const reset = async () => {
    dialog.close();
    const shown = client.getSnapshot().entries.get(id) ?? entry;
    const outcome = await client.act(target, 1, { maxPrice: promised(shown, shown.state.price) });
    if (outcome.ok && about.resets) news.say("won", t("A new beginning"), nameOf(about), entry);
  };
  const confirm = button("primary name", reset, nameOf(about));
  const effects = el("div");
  const fill = refiller(effects, ([known, price]: [Reset | string, Amounts | undefined]) => {
    if (typeof known === "string") return [el("p", "", t(known))];
    const gains = words.tally(t("You gain"), "gains", words.lines("+", known.gains));
    const losses = words.tally(t("You lose"), "losses", words.lines("−", known.loses));
    const fee = words.tally(t("Costs"), "losses", words.lines("−", price));
    return [...(gains.length > 0 ? gains : [el("h3", "", t("You gain nothing yet"))]), ...losses, ...fee];
  });
  const draw = (known?: Reset) => {
    const { status, entries } = client.getSnapshot();
    fill([known ?? (status === "online" ? ASKING : OFFLINE), entries.get(id)?.state.price]);
    confirm.disabled = !known;
  };
  draw();
  const dialog = openDialog(
    nameOf(about),
    t("Not now"),
    [el("p", "name", ...prose(words.description(entry))), effects],
    confirm,
  );
  const unfollow = details.follow(id, false, (detail) => draw(detail?.reset));
  dialog.addEventListener("close", unfollow);
}
