// The Tickless SDK. docs/sdk.md is its manual.

export { type Account, AccountError } from "./account.js";
export { Client, connect, type Ids, type Options, type RankQuery, type Snapshot, type Status } from "./client.js";
export type { Command, Count, Outcome } from "./command.js";
export { add, compare, multiply, type Numeric, ratio, subtract } from "./decimal.js";
export { type KeyValueStorage, type Locks, memoryStorage } from "./device.js";
export type { Entry } from "./entries.js";
export type { Timer } from "./estimate.js";
export { type FormatOptions, format, formatBalance, formatDuration, formatPrice, type Notation } from "./format.js";
export type { Socket, SocketClass } from "./link.js";
export type {
  About,
  Amount,
  Amounts,
  Away,
  Breakdown,
  Credentials,
  Detail,
  Game,
  Leaderboard,
  Part,
  PasswordChange,
  Profile,
  Proof,
  Purchase,
  Rank,
  Ranks,
  Recovery,
  Reset,
  SessionInfo,
  State,
} from "./wire.js";
