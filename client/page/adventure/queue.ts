// The queue, and the dialog that adds a job to it.

import type { About, Count, Entry, Job, Snapshot } from "../../src/index.js";
import type { Context } from "../context.js";
import { openDialog } from "../dialog.js";
import { button, decorative, el, form, glyph, isolate, refiller, setBar, setText, show } from "../dom.js";
import { submitter } from "../forms.js";
import { t } from "../language.js";
import { confirmEnd, startAction } from "../stop.js";
import { emblem, nameOf } from "../words.js";
import { countField } from "./count.js";

function askForJob(page: Context, entry: Entry): void {
  const { client } = page;
  const count = countField(t("How many times"));
  const add = (times: Count | undefined) => {
    if (!times) return;
    dialog.close();
    const send = () => client.queue(entry.id, times);
    // A first job starts at once, in place of whatever runs in its group.
    if (client.getSnapshot().queue?.jobs) void send();
    else startAction(page, entry, send);
  };
  const field = el("label", "", t("How many times"), count.root);
  const endless = button("plain", () => add("max"), t("Until I stop it"));
  const asking = form("job", () => add(count.read()), field, endless);
  const submit = submitter(asking, t("Add"));
  const title = t("Queue {name}", { name: isolate(nameOf(entry.about)) });
  const dialog = openDialog(title, t("Cancel"), [asking], submit);
  count.root.focus();
}

export function queueButton(page: Context, entry: Entry): HTMLElement {
  const made = button("tool", () => askForJob(page, entry), glyph("M4 6h16M4 12h8M4 18h8M18 13v8M14 17h8"));
  made.ariaLabel = t("Add to the queue: {name}", { name: nameOf(entry.about) });
  made.title = t("Add to the queue");
  return made;
}

/** All that a row is built from, so that new content builds it anew. */
type Row = [action: string, name: string, about: About | undefined];

export class QueueList {
  readonly root: HTMLElement;
  readonly #note = el("span", "note");
  readonly #list = el("ol");
  readonly #bar = decorative(el("progress"));
  readonly #fill = refiller(this.#list, (rows: Row[]) => rows.map((row, i) => this.#row(row, i)));

  constructor(private readonly page: Context) {
    const heading = el("h2", "", t("Queue"), " ", this.#note);
    heading.tabIndex = -1;
    this.root = el("section", "queue", heading, this.#list);
  }

  draw({ queue, entries }: Snapshot): void {
    const { jobs = [], size = 0 } = queue ?? {};
    show(this.root, jobs.length > 0);
    this.#fill(jobs.map(({ action }) => [action, this.page.words.name(action), entries.get(action)?.about]));
    const first = jobs[0]?.action;
    if (!first) return;
    setText(this.#note, t("{part} of {all}", { part: jobs.length, all: size }));
    setBar(this.#bar, this.page.client.progress(first)?.done);
    for (const [place, note] of this.#list.querySelectorAll("small").entries()) {
      const waits = place === 0 && !entries.get(first)?.state.on;
      setText(note, [this.#length(jobs[place]), waits && t("waiting")].filter(Boolean).join(", "));
    }
  }

  #length(job: Job | undefined): string {
    return job?.left ? t("{count} to go", { count: this.page.words.exact(job.left) }) : t("until stopped");
  }

  #row([action, name, about]: Row, place: number): HTMLElement {
    const { client } = this.page;
    const current = () => client.getSnapshot().entries.get(action);
    const remove = () => {
      const entry = current();
      const send = () => client.unqueue(action, place + 1);
      this.root.querySelector("h2")?.focus({ preventScroll: true });
      if (place === 0 && entry?.state.on) confirmEnd(this.page, entry, t("Stop it"), send);
      else void send();
    };
    const cross = button("tool", remove, glyph("M7 7l10 10M17 7 7 17"));
    cross.ariaLabel = t("Take out of the queue: {name}", { name });
    const text = el("div", "", el("b", "name", name), " ", el("small"));
    return el("li", "", about ? emblem(about) : "", text, cross, place === 0 ? this.#bar : "");
  }
}
