// The admin page. All that comes from the server is put in as text, never as markup.

const $ = (selector) => document.querySelector(selector);
const time = (moment) => moment.slice(0, 19).replace("T", " ");
const signed = (amount) => (amount.startsWith("-") ? amount : `+${amount}`);
const cause = (change) => `${change.cause}${change.estimated ? ", estimated" : ""}`;
const changes = (list = []) => list.map((c) => `${c.quantity} ${signed(c.by)} (${cause(c)})`).join("\n");

let player;
let lines = [];

async function call(path, body) {
  const response = await fetch(`v1/${path}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${sessionStorage.secret}` },
    body: body && JSON.stringify(body),
  });
  const answer = await response.json();
  if (response.status === 401) {
    signOut();
    throw new Error("That key is not known.");
  }
  if (!response.ok) throw new Error(answer.message);
  return answer;
}

function say(text, failed = false) {
  Object.assign($("#message"), { textContent: text ?? "", hidden: !text, className: failed ? "failed" : "" });
}

async function attempt(work) {
  try {
    say(await work());
  } catch (error) {
    say(error.message, true);
  }
}

function onSubmit(selector, work) {
  $(selector).addEventListener("submit", async (event) => {
    event.preventDefault();
    const button = event.target.querySelector("button");
    button.disabled = true;
    await attempt(() => work(Object.fromEntries(new FormData(event.target)), event.target));
    button.disabled = false;
  });
}

function fill(selector, headings, rows) {
  const row = (tag, cells) => {
    const tr = document.createElement("tr");
    for (const cell of cells) tr.appendChild(document.createElement(tag)).textContent = cell ?? "";
    return tr;
  };
  $(selector).replaceChildren(row("th", headings), ...rows.map((cells) => row("td", cells)));
}

function showSignedIn(signedIn) {
  $("main").hidden = $("#signOut").hidden = !signedIn;
  $("#signIn").hidden = signedIn;
}

function signOut() {
  delete sessionStorage.secret;
  $("#status").textContent = "";
  $("#player").hidden = true;
  showSignedIn(false);
}

async function showGame() {
  const [status, versions, deeds] = await Promise.all([call("status"), call("content"), call("deeds")]);
  $("#status").textContent = `${status.game}, version ${status.content.number}, ${status.players} players`;
  fill("#versions", ["Version", "Since (UTC)", "By", "Registry"],
    versions.reverse().map((v) => [v.number, time(v.since), v.by ?? "the server's file", v.clockRepair ? "clock repair" : v.hash.slice(0, 12)]));
  fill("#deeds", ["When (UTC)", "Who", "What", "Player", "Detail"], deeds.map((d) => [time(d.at), d.by, d.action, d.player, d.detail]));
  showSignedIn(true);
}

async function showHistory(before) {
  const history = await call(`players/${encodeURIComponent(player)}/history?before=${before}`);
  lines = [...(before ? lines : []), ...history.lines.reverse()];
  fill("#history", ["Revision", "When (UTC)", "Event", "By", "Changes", "Time before it"],
    lines.map((l) => [l.revision, time(l.at), [`${l.kind} ${l.what ?? ""}`, l.note, l.problem].filter(Boolean).join("\n"),
      l.by, changes(l.changes), changes(l.before)]));
  if (!before) fill("#totals", ["Quantity", "Cause", "Total"], history.totals.map((t) => [t.quantity, cause(t), signed(t.by)]));
  $("#older").hidden = lines.length === 0 || lines.at(-1).revision <= history.pruned + 1;
  $("#pruned").textContent = history.pruned ? `Revisions up to ${history.pruned} have been pruned, and count in the totals.` : "";
}

// The history comes first, since it can be read, and restored from, when the save is damaged.
async function showPlayer(name) {
  $("#player").hidden = true;
  player = name;
  await showHistory(0);
  $("#player h2").textContent = `Player ${name}`;
  $("#standing").textContent = "";
  $("#holdings").replaceChildren();
  $("#player").hidden = false;
  const s = await call(`players/${encodeURIComponent(name)}`);
  $("#player h2").textContent = `Player ${s.player}`;
  $("#standing").textContent =
    `${s.playing ? "Playing" : "Away"}, at revision ${s.revision}, under version ${s.content}${s.stranded ? " (stranded by a migration)" : ""}.`;
  fill("#holdings", ["Entry", "Kind", "Amount"], s.holdings.map((h) => [h.id, h.kind, h.amount]));
  $("#entries").replaceChildren(...s.holdings.map((h) => new Option(h.id)));
}

async function change(what, body, form) {
  const answer = await call(`players/${encodeURIComponent(player)}/${what}`, body);
  form.reset();
  await Promise.all([showPlayer(player), showGame()]);
  return answer;
}

onSubmit("#signIn", ({ secret }, form) => {
  sessionStorage.secret = secret.trim();
  form.reset();
  return showGame();
});
onSubmit("#find", (fields) => showPlayer(fields.player.trim()));
onSubmit("#grant", async ({ entry, amount, key, note, perishable }, form) => {
  const answer = await change("grants", { key: key.trim(), note, amounts: { [entry.trim()]: amount.trim() }, perishable: !!perishable }, form);
  return `${answer.replayed ? "That was granted before" : "Granted"}, at revision ${answer.revision}.`;
});
onSubmit("#restore", async ({ revision, at, note }, form) => {
  const to = { note, revision: revision ? Number(revision) : undefined, at: at ? new Date(`${at}Z`).toISOString() : undefined };
  if (!confirm(`Take player ${player} back? They keep what was granted since.`)) return;
  const answer = await change("restores", to, form);
  return [`Restored to revision ${answer.from}, as revision ${answer.revision}${answer.estimated ? ", by an estimate" : ""}.`,
    ...answer.kept.map((gift) => `Kept ${gift}`), ...answer.unplaced.map((gift) => `Could not keep ${gift}`)].join("\n");
});
$("#older").addEventListener("click", () => attempt(() => showHistory(lines.at(-1).revision)));
$("#signOut").addEventListener("click", signOut);
if (sessionStorage.secret) attempt(showGame);
