import { type Away, formatDuration, type Snapshot } from "../src/index.js";
import type { Context } from "./context.js";
import { openDialog } from "./dialog.js";
import { el } from "./dom.js";

/** A reload or a dropped connection is not worth a dialog. */
const SHORTEST = 60_000;

/** Gives a function that opens the summary of each absence once. */
export function awaySummary({ words }: Context): (snapshot: Snapshot) => void {
  let told: Away | undefined;
  let dialog: HTMLDialogElement | undefined;
  return ({ away, status, game }) => {
    if (!away || away === told || status !== "online") return;
    told = away;
    const won = away.won.map((id) => [id, ""] as const);
    const news = [
      ...words.tally("Gained", "gains", words.lines("+", away.gained)),
      ...words.tally("Bought for you", "", words.lines("×", away.bought)),
      ...words.tally("Completed", "", words.lines("×", away.completed)),
      ...words.tally("Achievements", "", won),
    ];
    if (away.for < SHORTEST || news.length === 0) return;
    const differs = Math.abs(away.for - away.credited) > Math.max(1000, game?.tick ?? 0);
    const [length, credited] = [away.for, away.credited].map((time) => formatDuration(time - (time % 1000)));
    const summary = `You were gone for ${length}${differs ? `, which counted as ${credited}` : ""}.`;
    dialog?.close();
    dialog = openDialog("While you were away", "Continue", [el("p", "", summary), ...news]);
  };
}
