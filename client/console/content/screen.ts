// The game's versions, the pushes that are planned, and a new registry on its way in.

import { button, type Child, el, glyph } from "../../page/dom.js";
import { call, failure, may } from "../api.js";
import type { Plan, Version } from "../calls.js";
import { offer } from "../forms.js";
import { forgetGame, game, learnGame } from "../game.js";
import { box, heading, later, link, pill, playerLink, problem, quiet, table, time, utc, words } from "../parts.js";
import { go, refresh, type Screen, whileShown } from "../shell.js";
import { cancel, pushLater, pushNow, revert } from "./changes.js";
import { diffBox, trialBox } from "./review.js";

/** It is read once, so that what is pushed is what was reviewed, even if the file is built anew. */
let upload: { name: string; body: Blob } | undefined;

const short = (hash: string) => el("code", "", hash.slice(0, 12));

function uploadBox(): Child {
  if (!may("POST /v1/content")) return "";
  const picker = Object.assign(el("input"), { type: "file", ariaLabel: "Upload a registry" });
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    upload = { name: file.name, body: new Blob([await file.arrayBuffer()]) };
    go("content", "new");
  });
  const hint = quiet(
    "Drop the file from ",
    el("code", "", "contentc build"),
    " here. You see what it changes before anything does.",
  );
  return el(
    "div",
    "upload",
    glyph("M12 16V4M7 9l5-5 5 5M4 15v5h16v-5"),
    el("b", "", "Upload a registry"),
    hint,
    picker,
  );
}

async function uploadPage(): Promise<Child[]> {
  if (!upload) return [heading("Content"), uploadBox()];
  const { name, body } = upload;
  try {
    const diff = await call("POST /v1/content/diff", { body });
    return [
      heading(
        el("span", "", words(name), " ", el("small", "", short(diff.hash))),
        offer("POST /v1/content", "Push now", () => pushNow(name, body), "primary"),
        offer("POST /v1/content/plans", "Push at a set time", () => pushLater(name, body), "plain"),
      ),
      diffBox(`Changes from version ${diff.from}`, diff),
      trialBox({ body }),
    ];
  } catch (error) {
    const why = error instanceof Error ? error.message.replace(/^the body: /i, "") : error;
    return [heading("Content"), problem(`${name}: ${why}`, () => go("content", "new")), uploadBox()];
  }
}

async function planPage(at: string): Promise<Child[]> {
  const plan = (await call("GET /v1/content/plans")).find((plan) => plan.at === at);
  if (!plan) throw failure("That push has happened, or has been cancelled.");
  const diff = await call("GET /v1/content/diff", { query: { plan: at } });
  return [
    heading(
      `The push at ${utc(at)} UTC`,
      offer("DELETE /v1/content/plans/{at}", "Cancel the push", () => cancel(plan), "plain"),
    ),
    diffBox(`Changes from version ${diff.from}`, diff),
    trialBox({ query: { plan: at } }),
  ];
}

async function versionPage(number: number): Promise<Child[]> {
  const diff = (from?: number) => call("GET /v1/content/diff", { query: { from, to: number } });
  const [back, brought] = await Promise.all([diff(), number > 1 ? diff(number - 1) : undefined]);
  const serves = back.from === number;
  return [
    heading(
      el("span", "", `Version ${number} `, el("small", "", short(back.hash)), serves ? pill("Serving", "good") : ""),
      serves ? "" : offer("POST /v1/content/reverts", "Revert to this", () => revert(number), "primary"),
    ),
    ...(serves
      ? []
      : [diffBox(`What a revert from version ${back.from} changes`, back), trialBox({ query: { to: number } })]),
    brought ? diffBox("What it changed when it came", brought) : quiet("This is the first version."),
  ];
}

function plansTable(plans: readonly Plan[]): Child {
  return table(plans, {
    "At (UTC)": ({ at }) => link(utc(at), "content", "plan", at),
    State: ({ failure }) =>
      el("div", "event", failure ? pill("Failed", "bad") : pill("Waiting", "gold"), el("small", "", words(failure))),
    By: ({ by }) => words(by),
    Registry: ({ hash }) => short(hash),
    "": (plan) => offer("DELETE /v1/content/plans/{at}", "Cancel", () => cancel(plan)),
  });
}

function versionsTable(versions: readonly Version[]): Child {
  return table(versions.toReversed(), {
    Version: ({ number }) =>
      el(
        "span",
        "",
        link(`Version ${number}`, "content", String(number)),
        number === versions.length ? pill("Serving", "good") : "",
      ),
    "Since (UTC)": ({ since }) => time(since),
    By: ({ by }) => words(by ?? "the server's file"),
    Registry: ({ hash, clockRepair }) => (clockRepair ? "clock repair" : short(hash)),
  });
}

function strandedBox(): Child {
  const list = async () => [
    table(
      await call("GET /v1/content/stranded", { signal: whileShown() }),
      {
        Player: ({ player }) => playerLink(player),
        Version: ({ content }) => String(content),
        Why: ({ why }) => words(why),
      },
      "Nobody is stranded.",
    ),
  ];
  const place = el("div", "", quiet("A player for whom a migration faults plays on under their old version."));
  return box(
    "Stranded players",
    [place],
    button("minor", () => place.replaceChildren(later(list)), "Look for them"),
  );
}

/** A planned push takes over this long after its time, at most. */
const CHANGEOVER = 3000;
const LONGEST_WAIT = 3_600_000;

/** Builds the screen anew once the next push is due, so that it is seen to happen. */
function watchFor(plans: readonly Plan[]): void {
  const next = plans.find(({ failure }) => !failure);
  if (!next) return;
  const wait = Math.min(Math.max(Date.parse(next.at) - Date.now(), 0), LONGEST_WAIT) + CHANGEOVER;
  const timer = setTimeout(refresh, wait);
  whileShown().addEventListener("abort", () => clearTimeout(timer));
}

async function overview(): Promise<Child[]> {
  const signal = whileShown();
  const [plans, versions] = await Promise.all([call("GET /v1/content/plans"), call("GET /v1/content")]);
  if (!signal.aborted) watchFor(plans);
  if (versions.length !== game.version) {
    forgetGame();
    await learnGame();
  }
  return [
    heading("Content"),
    uploadBox(),
    plans.length > 0 ? box("Planned pushes", [plansTable(plans)]) : "",
    box("Versions", [versionsTable(versions)]),
    versions.length > 1 ? strandedBox() : "",
  ];
}

export const content: Screen = {
  id: "content",
  title: "Content",
  icon: "m12 3 9 5-9 5-9-5zm-9 9.5 9 5 9-5M3 16.5l9 5 9-5",
  show(page, at = "") {
    if (page === "new") return uploadPage();
    if (page === "plan") return planPage(at);
    return page ? versionPage(Number(page)) : overview();
  },
};
