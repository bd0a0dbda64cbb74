// What an operator should know before players complain.

import { type Child, el } from "../../page/dom.js";
import { formatDuration } from "../../src/index.js";
import { call, callRaw } from "../api.js";
import type { Fault, Health, StatsServer } from "../calls.js";
import { box, count, link, listed, pill, table, time, whole, words } from "../parts.js";
import { csvButton, footnote, period, tile, tiles } from "./parts.js";

/** A daily backup may be a little late. */
const BACKUP_OVERDUE = 26 * 3_600_000;
const LAGGING = 60_000;
const MANY_REPORTS = 100_000;

function bytes(number: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(number, 1024)) / 10), 4);
  return `${(number / 1024 ** power).toFixed(1)} ${["B", "KiB", "MiB", "GiB", "TiB"][power]}`;
}

const running = ({ servers }: Health) => servers.filter(({ silent }) => !silent);
const backupAge = ({ now, lastBackup }: Health) => (lastBackup ? Date.parse(now) - Date.parse(lastBackup) : undefined);
const backupOverdue = (health: Health) =>
  (backupAge(health) ?? Date.parse(health.now) - Date.parse(health.since)) > BACKUP_OVERDUE;
const freeBytes = (health: Health) => running(health).find(({ freeBytes }) => freeBytes >= 0)?.freeBytes;
/** A backup needs room for two copies. */
const diskLow = (health: Health) =>
  (freeBytes(health) ?? Number.POSITIVE_INFINITY) < Math.max(2 * health.databaseBytes, 2 ** 28);
const lag = (health: Health) => Math.max(0, ...running(health).map((server) => server.leaderboardLagMillis));

function troubles(server: StatsServer): string[] {
  const counts = {
    "database error": server.storeFailures,
    panic: server.panics,
    lockout: server.lockouts,
    "unpruned journal": server.unpruned,
    "costly catch-up": server.overruns,
  };
  const all = Object.entries(counts).flatMap(([thing, number]) => (number > 0 ? count(number, thing) : []));
  return server.clockDoubtMillis === 0
    ? all
    : [...all, `clock off by ${formatDuration(Math.abs(server.clockDoubtMillis))}`];
}

/** A sentence for each thing that needs a look. */
export function concerns(health: Health): string[] {
  const { faults, stranded, servers, waiting } = health;
  const silent = servers.length - running(health).length;
  const troubled = running(health).filter((server) => troubles(server).length > 0).length;
  return [
    faults.length > 0 && `${count(faults.length, "formula")} faulted.`,
    stranded > 0 && `${count(stranded, "player")} ${stranded === 1 ? "is" : "are"} stranded on older content.`,
    backupOverdue(health) && "There is no backup from the last day.",
    diskLow(health) && "The disk is nearly full.",
    silent > 0 && `${count(silent, "server")} went silent.`,
    troubled > 0 && `${count(troubled, "server")} had trouble.`,
    lag(health) > LAGGING && "The leaderboards are behind.",
    waiting > MANY_REPORTS && "The statistics are behind.",
  ].flatMap((sentence) => sentence || []);
}

function headline(health: Health): HTMLElement {
  const [age, free] = [backupAge(health), freeBytes(health)];
  const { stranded, faults, lastBackup, databaseBytes } = health;
  const badIf = (bad: boolean) => (bad ? "bad" : "");
  const ago = age === undefined ? "None" : age < 60_000 ? "Just now" : `${formatDuration(age - (age % 60_000))} ago`;
  return tiles(
    tile(
      "Last backup",
      ago,
      lastBackup ? time(lastBackup) : el("span", "", "serve with ", el("code", "", "--backup-dir")),
      badIf(backupOverdue(health)),
    ),
    tile(
      "Database",
      bytes(databaseBytes),
      free === undefined ? "its disk is not in view" : `${bytes(free)} free`,
      badIf(diskLow(health)),
    ),
    tile(
      "Leaderboard lag",
      formatDuration(lag(health)),
      `${count(health.waiting, "report")} to be counted`,
      badIf(lag(health) > LAGGING),
    ),
    tile("Faulting formulas", whole(faults.length), `in ${period.days} days`, badIf(faults.length > 0)),
    tile(
      "Stranded players",
      whole(stranded),
      stranded > 0 ? link("See who", "content") : "by a migration",
      badIf(stranded > 0),
    ),
  );
}

function formula({ formula, part }: Fault): Child {
  const at = formula.indexOf(part);
  if (at < 0) return el("code", "name", formula);
  return el("code", "name", formula.slice(0, at), el("mark", "", part), formula.slice(at + part.length));
}

export async function healthPage(): Promise<Child[]> {
  const query = { days: period.days };
  const health = await call("GET /v1/stats/health", { query });
  const faults = table(
    health.faults,
    {
      Where: ({ path }) => words(path),
      Formula: formula,
      "Times#": (fault) => whole(fault.count),
      First: ({ first }) => el("time", "", first),
      Last: ({ last }) => el("time", "", last),
    },
    "No formula has faulted in these days.",
  );
  const servers = table(health.servers, {
    Server: ({ number, silent }) =>
      el("span", "", `${number} `, silent ? pill("Silent", "bad") : pill("Running", "good")),
    "Seen (UTC)": ({ seen }) => time(seen),
    "Connections#": ({ connections }) => whole(connections),
    "A commit takes#": ({ commitMicros }) => (commitMicros > 0 ? `${(commitMicros / 1000).toFixed(1)} ms` : ""),
    "Since its start": (server) =>
      troubles(server).length > 0
        ? listed(troubles(server).map((trouble) => el("span", "loss", trouble)))
        : "No trouble",
  });
  return [
    headline(health),
    box(
      "Faults",
      [faults],
      csvButton("faults", () => callRaw("GET /v1/stats/health.csv", { query })),
    ),
    box("Servers", [servers]),
    footnote(health),
  ];
}
