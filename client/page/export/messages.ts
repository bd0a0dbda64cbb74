// What contentc gives the scripts of an export, and what the page and its worker tell each other.

import type { StorageProblem } from "../../src/exported.js";

export interface GameScript {
  /** Names the game's database. It stays the same from one upload to the next. */
  readonly name: string;
  readonly id: string;
  readonly registry: string;
  /** The code of worker.ts. */
  readonly worker: string;
  /** The paths of the EngineScript and of the service worker. */
  readonly engine: string;
  readonly offline: string;
  /** The path of the script with the game's fonts and the page's words as data, if it has any. */
  readonly inlined?: string;
}

export interface EngineScript {
  /** Go's script for running WebAssembly. */
  readonly loader: string;
  /** In gzip, and then in base64. */
  readonly wasm: string;
}

export interface OfflineScript {
  /** Is the same for all uploads of a game. */
  readonly game: string;
  readonly version: string;
  readonly paths: readonly string[];
}

/** The worker's first message. */
export interface Start {
  readonly wasm: string;
  readonly registry: string;
  readonly name: string;
  /** The name that the game at this address last had, if that was another. */
  readonly former: string | undefined;
}

/** Its later ones. `id` numbers a connection or a call. */
export interface Order {
  readonly type: "open" | "send" | "close" | "download" | "load" | "erase";
  readonly id: number;
  readonly text?: string;
}

export type Report =
  | { readonly type: "message" | "closed" | "done" | "refused"; readonly id: number; readonly text: string }
  | { readonly type: "ready" }
  | { readonly type: "stopped"; readonly text: string }
  | { readonly type: "storage"; readonly problem: StorageProblem | undefined };
