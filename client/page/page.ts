// The page: its parts, put together and driven frame by frame.

import type { Client, Snapshot } from "../src/index.js";
import { AccountButton } from "./account.js";
import { tellOfAbsences } from "./away.js";
import { Board } from "./board.js";
import { Connection } from "./connection.js";
import { Context } from "./context.js";
import { closeDialogs } from "./dialog.js";
import { el, setText } from "./dom.js";
import { Leaderboards } from "./leaderboards.js";
import { eachFrame } from "./motion.js";
import { optionsButton } from "./options.js";
import { guardDoublePresses } from "./presses.js";
import { SavesButton } from "./saves.js";
import { SavingNotice } from "./saving.js";
import { TablesTab, turnsIn } from "./tables/tab.js";

export { connect, formatDuration } from "../src/index.js";
export { button, el, setText } from "./dom.js";

/** Fills the document with the client's game. */
export function start(client: Client): void {
  const page = new Context(client);
  const title = el("h1", "name");
  const connection = client.saves ? new SavingNotice(client, client.saves) : new Connection(client);
  const account = client.saves ? new SavesButton(client, client.saves) : new AccountButton(client);
  const board = new Board(page);
  const tables = new TablesTab(page, board.tabs);
  const leaderboards = new Leaderboards(page, board.tabs);
  const header = el("header", "masthead", title, connection.badge, account.root, optionsButton(page));
  document.body.append(header, connection.notice, board.root, page.news.root, page.tooltip.root);

  guardDoublePresses();
  closeDialogsWithPlayer(client);
  tellOfAbsences(page);

  // A browser's tab that is hidden gets no frames, and its title is all that can be seen of it.
  client.subscribe(() => {
    const snapshot = client.getSnapshot();
    const name = snapshot.game?.name ?? "Tickless";
    const caption = turnsIn(snapshot) > 0 ? `Your turn · ${name}` : name;
    if (document.title !== caption) document.title = caption;
    setText(title, name);
  });

  let shown: Snapshot | undefined;
  eachFrame((now) => {
    const snapshot = client.getSnapshot();
    if (snapshot.entries !== shown?.entries) page.news.read(snapshot);
    shown = snapshot;
    account.draw(snapshot);
    connection.draw(snapshot, now);
    leaderboards.draw(snapshot, now);
    board.draw(snapshot, now);
    tables.draw(snapshot, now);
    page.stage.draw(snapshot, now);
    page.details.poll(snapshot, now);
  });
}

/** A form that was opened for one player must never act on the next. */
function closeDialogsWithPlayer(client: Client): void {
  let last: string | undefined;
  client.subscribe(() => {
    const { player } = client.getSnapshot();
    if (last !== undefined && player !== last) closeDialogs();
    last = player;
  });
}
