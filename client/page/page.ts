// The page: its parts, put together and driven frame by frame.

import type { Client, Snapshot } from "../src/index.js";
import { AccountButton } from "./account.js";
import { tellOfAbsences } from "./away.js";
import { Board } from "./board.js";
import { Connection } from "./connection.js";
import { Context } from "./context.js";
import { closeDialogs } from "./dialog.js";
import { el } from "./dom.js";
import { GuildTab } from "./guilds/tab.js";
import { Inbox } from "./inbox.js";
import { Languages } from "./languages.js";
import { Leaderboards } from "./leaderboards.js";
import { endPage, followClient } from "./lifetime.js";
import { Title } from "./masthead.js";
import { eachFrame } from "./motion.js";
import { optionsButton } from "./options.js";
import { Preferences } from "./preferences.js";
import { guardDoublePresses } from "./presses.js";
import { SavesButton } from "./saves.js";
import { SavingNotice } from "./saving.js";
import { MuteButton, Sound } from "./sound.js";
import { TablesTab } from "./tables/tab.js";
import { followLook } from "./theme.js";

export { connect, formatDuration } from "../src/index.js";
export { button, el, setText } from "./dom.js";

/** Fills the document with the client's game. */
export function start(client: Client): void {
  const preferences = new Preferences();
  const sound = new Sound(client, preferences);
  let parts: HTMLElement[] = [];
  const languages: Languages = new Languages(client, preferences, endPage, () => {
    for (const part of parts) part.remove();
    parts = build(new Context(client, preferences, sound, languages));
  });
  languages.start();
  followLook(client, preferences);
  guardDoublePresses();
  closeDialogsWithPlayer(client);
}

/** Builds the page in the present language, and gives its parts. */
function build(page: Context): HTMLElement[] {
  const { client } = page;
  const title = new Title();
  const mute = new MuteButton(page.sound);
  const connection = client.saves ? new SavingNotice(client, client.saves) : new Connection(client);
  const account = client.saves ? new SavesButton(client, client.saves) : new AccountButton(client);
  const board = new Board(page);
  const tables = new TablesTab(page, board.tabs);
  const leaderboards = new Leaderboards(page, board.tabs);
  const guild = new GuildTab(page, board.tabs);
  const inbox = new Inbox(page, board.tabs);
  const header = el(
    "header",
    "masthead",
    title.icon.root,
    title.root,
    connection.badge,
    account.root,
    mute.root,
    optionsButton(page),
  );
  const parts = [header, connection.notice, board.root, page.news.root, page.tooltip.root];
  document.body.append(...parts);

  tellOfAbsences(page);
  followClient(client, (snapshot) => title.draw(snapshot));

  let shown: Snapshot | undefined;
  eachFrame((now) => {
    const snapshot = client.getSnapshot();
    if (snapshot.entries !== shown?.entries || snapshot.look !== shown.look) page.news.read(snapshot);
    shown = snapshot;
    mute.draw(snapshot);
    account.draw(snapshot);
    connection.draw(snapshot, now);
    leaderboards.draw(snapshot, now);
    guild.draw(snapshot, now);
    inbox.draw(snapshot, now);
    board.draw(snapshot, now);
    tables.draw(snapshot, now);
    page.stage.draw(snapshot, now);
    page.details.poll(snapshot, now);
  });
  return parts;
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
