// Clients whose traffic a test can see and lose.

import { WebSocket } from "ws";
import { connect, memoryStorage } from "../src/index.js";

/** Opens a client as a tab would. While `tab.deaf` is set, nothing reaches it. */
export function tapped(options) {
  const tab = { sent: [], heard: [], deaf: false, storage: options.storage ?? memoryStorage(), socket: null };
  class Tapped extends WebSocket {
    constructor(url) {
      super(url);
      tab.socket = this;
    }
    send(text) {
      const message = JSON.parse(text);
      if (message.type === "command") tab.sent.push(message);
      super.send(text);
    }
    emit(event, ...news) {
      if (event === "message") tab.heard.push(JSON.parse(news[0]));
      return event === "message" && tab.deaf ? false : super.emit(event, ...news);
    }
  }
  const game = connect({ WebSocket: Tapped, storage: tab.storage, ...options });
  return Object.assign(tab, { game, errors: () => tab.heard.filter((m) => m.type === "error").map((m) => m.code) });
}

export const keys = (storage) => Array.from({ length: storage.length }, (_, i) => storage.key(i));
