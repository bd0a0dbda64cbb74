// A player's history, with a row for each run of the same event.

import { $, fill, nameOf, time } from "./parts.js";

const signed = (amount) => (amount.startsWith("-") ? amount : `+${amount}`);
const cause = (change) => `${change.cause}${change.estimated ? ", estimated" : ""}`;
const changes = (list = []) => list.map((c) => `${nameOf(c.quantity)} ${signed(c.by)} (${cause(c)})`).join("\n");

/** A command's second word is the id of its entry. */
const deed = ({ kind, what = "" }) => `${kind} ${what.replace(/^(act|buy|sell|toggle|choose) (\w+)/, (_, op, id) => `${op} ${nameOf(id)}`)}`;
const event = (line) => [deed(line), line.note, line.problem].filter(Boolean).join("\n");
const cells = (line) => [line.revision, time(line.at), event(line), line.by, changes(line.changes), changes(line.before)];
/** What is the same for the lines of a run, whose clicks came in batches of any size. */
const sort = (line) => `${line.by} ${event(line).replace(/ x \d+$/, "")}`;

export class History {
  /** Newest first. */
  lines = [];
  #pruned = 0;
  #opened = new Set();

  /** Adds an answer that is older than all so far. */
  add({ lines, totals, pruned }) {
    if (this.lines.length === 0) fill("#totals", ["Quantity", "Cause", "Total"], totals.map((t) => [nameOf(t.quantity), cause(t), signed(t.by)]));
    this.lines.push(...lines.toReversed());
    this.#pruned = pruned;
    this.draw();
  }

  draw() {
    const wanted = $("#filter input").value.trim().toLowerCase();
    const shown = this.lines.filter((line) => [...cells(line), line.what].join(" ").toLowerCase().includes(wanted));
    const runs = [];
    for (const line of shown) {
      const last = runs.at(-1)?.at(-1);
      if (last?.revision === line.revision + 1 && sort(last) === sort(line)) runs.at(-1).push(line);
      else runs.push([line]);
    }
    fill("#history", ["Revision", "When (UTC)", "Event", "By", "Changes", "Time before it"], runs.flatMap((run) => this.#rows(run)));
    $("#older").hidden = this.lines.length === 0 || this.lines.at(-1).revision <= this.#pruned + 1;
    $("#extent").textContent = [
      wanted && `${shown.length} of the ${this.lines.length} newest revisions match.`,
      this.#pruned && `Revisions up to ${this.#pruned} have been pruned, and count in the totals.`,
    ].filter(Boolean).join(" ");
  }

  #rows(run) {
    const [newest, oldest] = [run[0], run.at(-1)];
    if (run.length < 3 || this.#opened.has(newest.revision)) return run.map(cells);
    const open = Object.assign(document.createElement("button"), { textContent: `Show all ${run.length}` });
    open.addEventListener("click", () => {
      this.#opened.add(newest.revision);
      this.draw();
    });
    return [[`${oldest.revision}–${newest.revision}`, time(newest.at), event(newest).replace(/ x \d+$/, ""), newest.by, open, ""]];
  }
}
