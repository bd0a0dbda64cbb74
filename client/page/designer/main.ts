// The page as `contentc play --web` serves it: with time controls, and the game's mistakes.

import { button, connect, el, formatDuration, setText, start } from "../page.js";

/** The answer to GET designer/state. */
interface State {
  readonly reloads: number;
  readonly skipped: number;
  readonly problems: readonly string[];
  readonly speed: number;
  /** Says that the latest save can be played only from the start. */
  readonly heldBack: boolean;
}

const POLL = 250;
const LENGTHS = { "1m": 60, "10m": 600, "1h": 3600, "8h": 8 * 3600, "1d": 86_400, "7d": 7 * 86_400 };

// The tab's own storage keeps this guest apart from one that a real server on the same address may have.
const client = connect({ storage: sessionStorage });
start(client);
// Players last only as long as contentc runs.
client.subscribe(() => client.getSnapshot().problem?.code === "unauthorized" && client.newGuest());

function select(label: string, options: Record<string, number>, chosen: number) {
  const list = el("select", "", ...Object.entries(options).map(([text, value]) => new Option(text, String(value))));
  list.ariaLabel = label;
  list.value = String(chosen);
  return list;
}

let known: State | undefined;

function order(what: string): Promise<unknown> {
  return fetch(`designer/${what}`, { method: "POST" }).catch(() => {
    // The connection's badge tells that contentc has gone.
  });
}

const speed = select("Speed", { "Speed ×1": 1, "Speed ×10": 10, "Speed ×100": 100, "Speed ×1000": 1000 }, 1);
const length = select("Length of time", LENGTHS, LENGTHS["10m"]);
const summary = el("span");
const problems = el("pre");
const fold = el("details", "", el("summary", "", "Messages"), problems);
const bar = el(
  "aside",
  "designer",
  el(
    "div",
    "",
    speed,
    length,
    button("minor", () => order(`wait?for=${length.value}s`), "Wait"),
    button("minor", () => order(`away?for=${length.value}s`), "Go away"),
    button("minor", () => (known?.heldBack ? order("afresh") : client.newGuest()), "New player"),
    summary,
  ),
  fold,
);
speed.addEventListener("change", () => order(`speed?times=${speed.value}`));
bar.ariaLabel = "Designer";
problems.role = "alert";
document.head.append(Object.assign(el("link"), { rel: "stylesheet", href: "designer.css" }));
document.body.prepend(bar);

async function refresh(): Promise<void> {
  const state = (await (await fetch("designer/state")).json()) as State;
  // Any question brings the player up to the new time, and its answer tells the client that time.
  if (state.skipped !== known?.skipped) await client.details(client.getSnapshot().ids.slice(0, 1));
  if (state.speed !== known?.speed) speed.value = String(state.speed);
  known = state;
  setText(summary, `${formatDuration(state.skipped)} skipped · reloads: ${state.reloads}`);
  const text = state.problems.join("\n\n");
  fold.open ||= text !== problems.textContent;
  setText(problems, text);
}

for (;;) {
  if (!document.hidden && client.getSnapshot().status === "online") await refresh().catch(() => {});
  await new Promise((resolve) => setTimeout(resolve, POLL));
}
