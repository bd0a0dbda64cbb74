// Package registry holds a compiled game: its types, its canonical bytes and
// hash, and the validation that both the compiler and the server run.
package registry

import (
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/linking"
)

// The types that a game shares with its tables.
type (
	// Millis is a length of time, or a moment in Unix time, in milliseconds.
	Millis = int64
	// Hash identifies a game's content: the SHA-256 of its canonical bytes.
	Hash = linking.Hash
	// Path is a place in a game, in the designer's words.
	Path = linking.Path
	// Problem is one reason why a game is not valid.
	Problem = linking.Problem
	// Ref names an entry or a layer.
	Ref = linking.Ref
	// Formula is a formula, a plain number or a condition.
	Formula = linking.Formula
	// Amount is one key of `produces`, `consumes`, `gain` or `sets`.
	Amount = linking.Amount
)

// Game is a compiled game. Every default is filled in, and once it is linked
// every Ref and Formula in it is resolved.
type Game struct {
	ID            string   `json:"id"`
	Name          string   `json:"name"`
	Tick          Millis   `json:"tick"`
	OfflineLimit  Millis   `json:"offlineLimit"`
	OfflineCredit *Formula `json:"offlineCredit"`
	// Layers are innermost first, without Forever.
	Layers  []string `json:"layers"`
	Renames []Rename `json:"renames,omitempty"`
	// Losses are those that the designer intends, ordered by What.
	Losses []IntendedLoss `json:"losses,omitempty"`
	// Migrations are in the order in which they apply.
	Migrations []Migration `json:"migrations,omitempty"`
	// Entries are ordered by Kind, and within a kind as they act.
	Entries []Entry `json:"entries"`
	// Leaderboards are in the order declared.
	Leaderboards []Leaderboard `json:"leaderboards,omitempty"`
	// Tables are in the order declared.
	Tables []Table `json:"tables,omitempty"`
	// Look is nil for a game that has no look, languages or live numbers.
	Look *Look `json:"look,omitzero"`

	// Hash is set on linking.
	Hash Hash `json:"-"`
	// places maps each id to its place in Entries.
	places map[string]int
}

// Forever is the layer outside all others.
const Forever = "forever"

// Rename makes saves that hold From load it as To.
type Rename struct {
	From string `json:"from"`
	To   Ref    `json:"to"`
}

// IntendedLoss says that players are meant to lose something that an earlier version gave them.
type IntendedLoss struct {
	// What is an id that was removed, or an id with ".kind", ".layer", ".max" or ".scores".
	What string `json:"what"`
	Why  string `json:"why"`
}

// Kind is the section in which an entry is declared.
type Kind uint8

// The kinds, in the order of Game.Entries.
const (
	Resource Kind = iota
	Value
	Setting
	Generator
	Upgrade
	Action
	Buff
	Automation
	Achievement
)

// Entry is anything that has an id. Kind.Fields says which fields it may use.
type Entry struct {
	Kind        Kind   `json:"kind"`
	ID          string `json:"id"`
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	// Meta is canonical JSON that only clients read.
	Meta string `json:"meta,omitempty"`
	// Layer is empty for values, settings and automations. Its Index counts
	// from the innermost layer, and is len(Game.Layers) for Forever.
	Layer Ref      `json:"layer,omitzero"`
	Keep  *Formula `json:"keep,omitzero"`
	// Visible shows an entry to the player, and Secret hides it until it is won or active.
	Visible *Formula `json:"visible,omitzero"`
	Secret  bool     `json:"secret,omitzero"`
	// NotManual is `manual: false`.
	NotManual bool `json:"notManual,omitzero"`
	// Granted tells tools that a server's grants bring it. Play does not depend on it.
	Granted bool `json:"granted,omitzero"`

	// Start, for a setting, is a plain number, as are its Min and Max.
	Start *Formula `json:"start,omitzero"`
	Min   *Formula `json:"min,omitzero"`
	Max   *Formula `json:"max,omitzero"`
	Cap   *Formula `json:"cap,omitzero"`

	// Formula is a value's formula or, when it has Steps, the `of` of its table.
	Formula *Formula `json:"formula,omitzero"`
	Steps   []Step   `json:"steps,omitempty"`
	Refresh Millis   `json:"refresh,omitzero"`

	// ForSale says that a generator or upgrade has a `cost`, if only an empty one.
	ForSale  bool     `json:"forSale,omitzero"`
	Cost     []Price  `json:"cost,omitempty"`
	Requires *Formula `json:"requires,omitzero"`
	Refund   *Formula `json:"refund,omitzero"`
	Produces []Amount `json:"produces,omitempty"`
	Consumes []Amount `json:"consumes,omitempty"`
	// Pauses is `whenFull: "pause"`.
	Pauses  bool     `json:"pauses,omitzero"`
	Effects []Effect `json:"effects,omitempty"`

	Gain     []Amount `json:"gain,omitempty"`
	Sets     []Amount `json:"sets,omitempty"`
	Warp     *Formula `json:"warp,omitzero"`
	Cooldown *Formula `json:"cooldown,omitzero"`
	// RealClock is `clock: "real"`.
	RealClock bool `json:"realClock,omitzero"`
	// PerSecond is 0 when the action has no allowance.
	PerSecond decimal.Decimal `json:"perSecond,omitzero"`
	Duration  *Formula        `json:"duration,omitzero"`
	Repeat    bool            `json:"repeat,omitzero"`
	Auto      *Formula        `json:"auto,omitzero"`
	Group     string          `json:"group,omitempty"`
	// Resets names a layer, and is indexed as Layer is.
	Resets   Ref       `json:"resets,omitzero"`
	Starts   []Ref     `json:"starts,omitempty"`
	Stops    []Ref     `json:"stops,omitempty"`
	Outcomes []Outcome `json:"outcomes,omitempty"`
	// ShowsOdds is `showOdds: true`.
	ShowsOdds bool `json:"showsOdds,omitzero"`

	Schedule *Schedule `json:"schedule,omitzero"`
	// Extends is `stack: "extend"`.
	Extends bool `json:"extends,omitzero"`

	When  *Formula `json:"when,omitzero"`
	Every Millis   `json:"every,omitzero"`
	// An automation has one of Buy and Act. It has a Count of 0 for "max".
	Buy   Ref             `json:"buy,omitzero"`
	Act   Ref             `json:"act,omitzero"`
	Count decimal.Decimal `json:"count,omitzero"`
	// StartsOff is `on: false`.
	StartsOff bool `json:"startsOff,omitzero"`
}

// Path is where the entry is declared.
func (e *Entry) Path() Path { return Path{e.Kind.Section(), e.ID} }

// Rounding is a price's `round`.
type Rounding uint8

// The roundings.
const (
	RoundNone Rounding = iota
	RoundUp
	RoundDown
)

// Price is one key of `cost`. A plain formula is a Base with no Growth.
type Price struct {
	Of     Ref      `json:"of"`
	Base   *Formula `json:"base"`
	Growth *Formula `json:"growth,omitzero"`
	// Every is at least 1.
	Every int64    `json:"every"`
	Round Rounding `json:"round,omitzero"`
}

// Step is one row of a table. The rows rise strictly by From.
type Step struct {
	From   decimal.Decimal `json:"from"`
	Result decimal.Decimal `json:"result"`
}

// Aspect is the part of an entry that an effect changes.
type Aspect uint8

// The aspects. Output is a generator's `produces`, an action's `gain` or a value's formula.
const (
	Output Aspect = iota
	Cost
	Consumes
	Cap
	Duration
)

// Target is one item of an effect's `on`.
type Target struct {
	Entry  Ref    `json:"entry"`
	Aspect Aspect `json:"field,omitzero"`
}

// Effect changes its targets' numbers. It has an Add, a Mul or both.
type Effect struct {
	On  []Target `json:"on"`
	Add *Formula `json:"add,omitzero"`
	Mul *Formula `json:"mul,omitzero"`
}

// Outcome is one of an action's random results.
type Outcome struct {
	Weight *Formula `json:"weight"`
	Gain   []Amount `json:"gain,omitempty"`
	Starts []Ref    `json:"starts,omitempty"`
}

// Schedule is when a buff is active for everyone. Every is 0, or at least Until - From.
type Schedule struct {
	From  Millis `json:"from"`
	Until Millis `json:"until"`
	Every Millis `json:"every,omitzero"`
}
