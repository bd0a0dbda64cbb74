// The admin page: the game, and one player at a time.

import { History } from "./history.js";
import { $, attempt, call, fill, learnNames, nameOf, onSubmit, showSignedIn, signOut, time, Unanswered } from "./parts.js";

/** The player on screen: their number, their label and their history. Forms act on nobody else. */
let shown;

async function showGame() {
  const [status, versions, deeds, entries] = await Promise.all(["status", "content", "deeds", "content/entries"].map((path) => call(path)));
  learnNames(entries);
  $("#status").textContent = `${status.game}, version ${status.content.number}, ${status.players} ${status.players === 1 ? "player" : "players"}`;
  fill("#versions", ["Version", "Since (UTC)", "By", "Registry"],
    versions.reverse().map((v) => [v.number, time(v.since), v.by ?? "the server's file", v.clockRepair ? "clock repair" : v.hash.slice(0, 12)]));
  fill("#deeds", ["When (UTC)", "Who", "What", "Player", "Detail"], deeds.map((d) => [time(d.at), d.by, d.action, d.player, d.detail]));
  $("#entries").replaceChildren(...entries.filter((e) => e.kind !== "value").map((e) => new Option(e.name, e.id)));
  showSignedIn(true);
}

/** Gives the account that a number, a name or an imported id leads to. A number will do if the account is damaged. */
async function identify(typed) {
  const number = /^#?(\d+)$/.exec(typed)?.[1];
  const address = number ?? (/^(name|import):/.test(typed) ? typed : `name:${typed}`);
  return call(`players/${encodeURIComponent(address)}/account`).catch((error) => {
    if (!number || error instanceof Unanswered) throw error;
    return { player: number, unreadable: true };
  });
}

function clearPlayer() {
  shown = undefined;
  $("#player").hidden = true;
  for (const form of $("#player").querySelectorAll("form")) form.reset();
}

// The history comes before the standing, since it can be read, and restored from, when the save is damaged.
async function showPlayer(typed, stillWanted = () => true) {
  const { player, name, guest, banned, unreadable } = await identify(typed);
  const lines = await call(`players/${player}/history`);
  if (!stillWanted()) return;
  const called = unreadable ? "account not read" : (name ?? (guest ? "a guest" : "no name"));
  const mine = { player, label: `player ${player} (\u2068${called}\u2069)`, history: new History() };
  shown = mine;
  mine.history.add(lines);
  for (const place of document.querySelectorAll(".whom")) place.textContent = mine.label;
  $("#standing").textContent = banned ? "Banned." : "";
  $("#holdings").replaceChildren();
  $("#player").hidden = false;
  const s = await call(`players/${player}`);
  if (shown !== mine) return;
  const presence = banned ? "Banned" : s.playing ? "Playing" : "Away";
  $("#standing").textContent = `${presence}, at revision ${s.revision}, under version ${s.content}${s.stranded ? " (stranded by a migration)" : ""}.`;
  fill("#holdings", ["Entry", "Amount", "Kind", "Note"], s.holdings.map((h) => [nameOf(h.id), h.amount, h.kind, h.note ?? ""]));
}

/** Posts a form for the player on screen. What `tell` makes of the answer stands, whatever becomes of the refresh. */
async function change(form, what, body, { tell, unanswered }) {
  const whom = shown;
  const answer = await call(`players/${whom.player}/${what}`, body).catch((error) => {
    throw error instanceof Unanswered ? new Error(`No answer came about ${whom.label}. ${unanswered}`) : error;
  });
  const stillShown = () => shown === whom;
  if (stillShown()) form.reset();
  const stale = await Promise.all([showPlayer(whom.player, stillShown), showGame()]).then(
    () => [],
    (error) => [`What is shown below may be from before that. ${error.message}`],
  );
  return [...tell(answer, whom.label), ...stale].join("\n");
}

function destination(revision, at) {
  if (revision) return `revision ${revision}`;
  const then = shown.history.lines.find((line) => new Date(line.at) <= at);
  return `${time(at.toISOString())} UTC, ${then ? `when they were at revision ${then.revision}` : "before the revisions shown"}`;
}

onSubmit("#signIn", ({ secret }, form) => {
  sessionStorage.secret = secret.trim();
  form.reset();
  return showGame();
});
onSubmit("#find", ({ player }) => {
  clearPlayer();
  return showPlayer(player.trim());
});
onSubmit("#grant", ({ entry, amount, key, note, perishable }, form) =>
  change(form, "grants", { key: key.trim(), note, amounts: { [entry.trim()]: amount.trim() }, perishable: !!perishable }, {
    tell: (answer, label) => [`${answer.replayed ? "That was granted before" : "Granted"} to ${label}, at revision ${answer.revision}.`],
    unanswered: "Press Grant again: the same ticket is never paid twice.",
  }));
onSubmit("#restore", (fields, form) => {
  const [revision, at] = [Number(fields.revision) || undefined, fields.at ? new Date(`${fields.at}Z`) : undefined];
  if (!revision === !at) throw new Error("Give either a revision or a time to go back to.");
  if (!confirm(`Take ${shown.label} back to ${destination(revision, at)}? They keep what was granted since.`)) return;
  return change(form, "restores", { note: fields.note, revision, at }, {
    tell: (answer, label) => [
      `Restored ${label} to revision ${answer.from}, as revision ${answer.revision}${answer.estimated ? ", by an estimate" : ""}.`,
      ...answer.kept.map((gift) => `Kept ${gift}`), ...answer.unplaced.map((gift) => `Could not keep ${gift}`)],
    unanswered: "Find them again, and see in their history whether it was done.",
  });
});
$("#filter").addEventListener("submit", (event) => event.preventDefault());
$("#filter").addEventListener("input", () => shown.history.draw());
$("#older").addEventListener("click", () => attempt($("#older"), async () => {
  const whom = shown;
  const older = await call(`players/${whom.player}/history?before=${whom.history.lines.at(-1).revision}`);
  if (shown === whom) whom.history.add(older);
}));
$("#signOut").addEventListener("click", signOut);
if (sessionStorage.secret) attempt($("#signIn button"), showGame);
