// A game that `contentc export` has written. It runs in the page's own worker, and is saved on the device.

import type { SocketClass } from "./link.js";

/** Why an exported game is not being saved. When `blocked` it goes on in memory. Otherwise it waits until it can save. */
export type StorageProblem = "blocked" | "full" | "failing";

/** What an exported page offers the SDK in place of a server. */
export interface Exported {
  /** Is the same for all uploads of the game, and for no other game. */
  readonly name: string;
  /** The folder that the game is served from. */
  readonly url: string;
  readonly Socket: SocketClass;
  /** Waits until the engine runs. */
  ready(): Promise<void>;
  readonly problem: StorageProblem | undefined;
  /** Gives the function that removes the listener. */
  onProblem(listener: () => void): () => void;
  /** Unless it is `ok`, the text is the code of a `SaveError`. */
  call(type: "download" | "load" | "erase", text?: string): Promise<{ ok: boolean; text: string }>;
}

export function findExported(): Exported | undefined {
  return (globalThis as { ticklessExported?: Exported }).ticklessExported;
}

const NO_SERVER = { code: "no_server", message: "This game has no server, and so no accounts.", retryable: false };

/** The options of `connect` that an export decides. The engine has one player, whatever the token. */
export function exportedOptions({ Socket }: Exported) {
  return { WebSocket: Socket, token: "exported", fetch: async () => Response.json(NO_SERVER, { status: 404 }) };
}

const MESSAGES = {
  not_a_save: "That is not a saved game.",
  damaged: "That save is damaged or incomplete.",
  other_game: "That save belongs to another game.",
  too_new: "That save needs a newer version of this game.",
  storage: "This browser's storage is full or cannot be reached.",
  stopped: "The game is not running.",
};

/** The engine takes no larger file. */
const LARGEST_SAVE = 32 << 20;

/** Why a call of `Saves` failed. The present save is as it was. */
export class SaveError extends Error {
  constructor(readonly code: keyof typeof MESSAGES) {
    super(MESSAGES[code]);
    this.name = "SaveError";
  }
}

/** Notepad's "Unicode" is UTF-16. */
async function readText(file: Blob): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder(bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8").decode(bytes);
}

/** The save of an exported game. A call that fails rejects with a `SaveError`. */
export class Saves {
  readonly #exported: Exported;
  readonly #replaced: () => void;

  constructor(exported: Exported, replaced: () => void) {
    this.#exported = exported;
    this.#replaced = replaced;
  }

  /** Gives the save as plain text, for a file or the clipboard. */
  download(): Promise<string> {
    return this.#call("download");
  }

  /** Plays from a downloaded save, in all tabs. The present one is lost, so call it only at the player's wish. */
  async load(save: string | Blob): Promise<void> {
    if ((typeof save === "string" ? save.length : save.size) > LARGEST_SAVE) throw new SaveError("not_a_save");
    await this.#call("load", typeof save === "string" ? save : await readText(save));
    this.#replaced();
  }

  /** Starts over, in all tabs. Call it only at the player's wish. */
  async erase(): Promise<void> {
    await this.#call("erase");
    this.#replaced();
  }

  async #call(...order: Parameters<Exported["call"]>): Promise<string> {
    const { ok, text } = await this.#exported.call(...order).catch(() => ({ ok: false, text: "stopped" }));
    if (!ok) throw new SaveError(text as SaveError["code"]);
    return text;
  }
}
