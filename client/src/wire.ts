export type Amount = string;
export type Amounts = Readonly<Record<string, Amount>>;
export interface View { readonly game?: Game; readonly at: number; readonly amounts?: Amounts; readonly rates?: Amounts; readonly about?: Readonly<Record<string, About>>; readonly entries?: Readonly<Record<string, State>>; readonly gone?: readonly string[] }
export interface Game { readonly id: string; readonly name: string; readonly tick: number; readonly achievements: number }
export interface About { readonly kind: string; readonly order: number; readonly name: string; readonly description?: string; readonly meta?: unknown; readonly ops?: readonly string[]; readonly bulk?: boolean; readonly perSecond?: Amount; readonly repeats?: boolean; readonly random?: boolean; readonly group?: string; readonly resets?: string; readonly min?: Amount; readonly max?: Amount }
export interface State { readonly locked?: boolean; readonly on?: boolean; readonly value?: Amount; readonly cap?: Amount; readonly curved?: boolean; readonly price?: Amounts; readonly bought?: Amount; readonly max?: Amount; readonly atMax?: boolean; readonly produces?: Amounts; readonly consumes?: Amounts; readonly gain?: Amounts; readonly duration?: number; readonly endsAt?: number; readonly readyAt?: number; readonly cooldown?: number; readonly refilledAt?: number }
export interface Detail { readonly prices?: Readonly<Record<string, Amounts>>; readonly most?: Purchase; readonly refund?: Amounts; readonly possibleAt?: number; readonly reset?: Reset; readonly breakdowns?: readonly Breakdown[] }
export interface Purchase { readonly count: Amount; readonly price?: Amounts }
export interface Reset { readonly gains?: Amounts; readonly loses?: Amounts }
export interface Breakdown { readonly field: string; readonly of?: string; readonly base: Amount; readonly parts?: readonly Part[]; readonly total: Amount }
export interface Part { readonly from: string; readonly add?: Amount; readonly mul?: Amount }
export interface Away { readonly for: number; readonly credited: number; readonly gained: Amounts; readonly bought: Amounts; readonly completed: Amounts; readonly won: readonly string[] }
export interface Guest { readonly player: string; readonly token: string }
export interface Welcome { readonly type: "welcome"; readonly player: string; readonly now: number; readonly revision: number; readonly away?: Away }
export interface Progress { readonly type: "progress"; readonly done: number; readonly total: number }
export interface Update { readonly type: "update"; readonly now: number; readonly revision: number; readonly view: View }
export interface Ack { readonly type: "ack"; readonly id: string; readonly revision: number; readonly replayed: boolean; readonly count: Amount }
export interface Problem { readonly type: "error"; readonly id?: string; readonly code: string; readonly message: string; readonly retryable: boolean; readonly revision?: number }
export interface Details { readonly type: "details"; readonly id: string; readonly now: number; readonly revision: number; readonly details: Readonly<Record<string, Detail>> }
export type ServerMessage = Welcome | Progress | Update | Ack | Problem | Details;
export type ClientMessage =
  | { type: "hello"; token: string; watch?: boolean }
  | { type: "command"; id: string; op: string; target: string; count?: string; on?: boolean; value?: Amount }
  | { type: "detail"; id: string; targets: readonly string[]; explain?: boolean };
