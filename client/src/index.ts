// The Tickless SDK. docs/sdk.md is its manual.

export { type Account, AccountError } from "./account.js";
export { Client, connect, type Ids, type Limit, type RankQuery } from "./client.js";
export { type Command, type Count, isAtTable, type Outcome } from "./command.js";
export type { Options, Waiting } from "./connection.js";
export { add, compare, multiply, type Numeric, ratio, subtract } from "./decimal.js";
export { type KeyValueStorage, type Locks, memoryStorage } from "./device.js";
export type { Entry } from "./entries.js";
export type { Timer } from "./estimate.js";
export { SaveError, type Saves, type StorageProblem } from "./exported.js";
export { type FormatOptions, format, formatBalance, formatDuration, formatPrice, type Notation } from "./format.js";
export type { Guilds } from "./guilds.js";
export type { Socket, SocketClass } from "./link.js";
export type { Table } from "./seating.js";
export type { Snapshot, Status } from "./store.js";
export type { Tables } from "./tables.js";
export { type Figure, fillText, type Translations, translate } from "./texts.js";
export type {
  About,
  Amount,
  Amounts,
  Away,
  Bag,
  Balance,
  Blows,
  Breakdown,
  Cause,
  Credentials,
  Detail,
  Drawn,
  Effect,
  EntryLook,
  Factor,
  Fight,
  Fighter,
  Game,
  Gift,
  GuildGoal,
  GuildHall,
  GuildHolding,
  GuildListing,
  GuildMember,
  GuildView,
  Job,
  Language,
  Leaderboard,
  Letter,
  Line,
  Lobby,
  Look,
  LookSection,
  LookTab,
  MoveMade,
  MoveOption,
  Need,
  Odds,
  Part,
  PasswordChange,
  Prize,
  Profile,
  Proof,
  Purchase,
  Queue,
  Rank,
  Ranks,
  Reading,
  Recovery,
  Reset,
  SeatView,
  SessionInfo,
  Shown,
  Slot,
  State,
  Stop,
  Struck,
  TableKind,
  TableListing,
  TablePart,
  TableResult,
} from "./wire.js";
