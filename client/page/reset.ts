import type { Entry, Reset } from "../src/index.js";
import { promised } from "./cards/offer.js";
import type { Context } from "./context.js";
import { openDialog } from "./dialog.js";
import { button, el, refiller } from "./dom.js";

const ASKING = "Asking the server what this would do…";
const OFFLINE = "There is no connection, and only the server can say what this would do. It waits until that is back.";

/** Says what a reset gains and loses. It cannot be confirmed until the server has told that. */
export function confirmReset({ client, details, words, news }: Context, entry: Entry): void {
  const { id, about } = entry;
  const reset = async () => {
    dialog.close();
    const shown = client.getSnapshot().entries.get(id) ?? entry;
    const outcome = await client.act(id, 1, { maxPrice: promised(shown, shown.state.price) });
    if (outcome.ok) news.say("won", "A new beginning", about.name, entry);
  };
  const confirm = button("primary name", reset, about.name);
  const effects = el("div");
  const fill = refiller(effects, (known: Reset | string) => {
    if (typeof known === "string") return [el("p", "", known)];
    const gains = words.tally("You gain", "gains", words.lines("+", known.gains));
    const losses = words.tally("You lose", "losses", words.lines("−", known.loses));
    return [...(gains.length > 0 ? gains : [el("h3", "", "You gain nothing yet")]), ...losses];
  });
  const draw = (known?: Reset) => {
    fill(known ?? (client.getSnapshot().status === "online" ? ASKING : OFFLINE));
    confirm.disabled = !known;
  };
  draw();
  const dialog = openDialog(about.name, "Not now", [el("p", "name", about.description ?? ""), effects], confirm);
  const unfollow = details.follow(id, false, (detail) => draw(detail?.reset));
  dialog.addEventListener("close", unfollow);
}
