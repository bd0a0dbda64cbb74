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
	// Guilds is nil for a game without any.
	Guilds *Guilds `json:"guilds,omitzero"`
	// Look is nil for a game that has no look, languages or live numbers.
	Look *Look `json:"look,omitzero"`

	Calendar Calendar `json:"calendar,omitzero"`
	// BagSize is how many kinds of item a player can hold, or nil for all.
	BagSize *Formula `json:"bagSize,omitzero"`
	Slots   []Slot   `json:"slots,omitempty"`
	// Loadouts names the setting that picks a set of equipment, if there is one.
	Loadouts Ref `json:"loadouts,omitzero"`
	// QueueSize is how many jobs a player can line up. It is nil for a game without a queue.
	QueueSize *Formula `json:"queueSize,omitzero"`
	Fight     *Fight   `json:"fight,omitzero"`

	// Hash is set on linking.
	Hash Hash `json:"-"`
	// readsCalendar is set on linking.
	readsCalendar bool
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
	// What is an id that was removed, or an id with a dot and what is lost of it, as in "pick.max".
	What string `json:"what"`
	Why  string `json:"why"`
}

// Kind is what the core takes an entry for.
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

// Entry is anything that has an id. EntrySection.Fields says which fields it may use.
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
	// Perk says that it is an upgrade of the player's guild, whose level only the server sets.
	Perk bool `json:"perk,omitzero"`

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
	// After takes the place of Every in a reaction.
	After []Cause `json:"after,omitempty"`

	// A setting with Options has a Min of 0, a Step of 1, and the last one's place for its Max.
	Step    decimal.Decimal `json:"step,omitzero"`
	Options []string        `json:"options,omitempty"`

	Takes   []Amount `json:"takes,omitempty"`
	Clears  []Ref    `json:"clears,omitempty"`
	Cancels []Ref    `json:"cancels,omitempty"`
	Once    Period   `json:"once,omitzero"`
	// The Weight of a roll is its chance.
	Rolls []Outcome `json:"rolls,omitempty"`
	Say   *Line     `json:"say,omitzero"`

	Form Form `json:"form,omitzero"`
	// Parent is the item of a use, or the question of an answer.
	Parent Ref `json:"parent,omitzero"`

	Category string   `json:"category,omitempty"`
	Sells    []Amount `json:"sells,omitempty"`
	Slot     string   `json:"slot,omitempty"`
	// Charges is how many uses one item holds, or 0 for one.
	Charges decimal.Decimal `json:"charges,omitzero"`
	// Use is set on linking, for an item that has one.
	Use Ref `json:"-"`

	Health     *Formula `json:"health,omitzero"`
	AttackTime *Formula `json:"attackTime,omitzero"`
	HitChance  *Formula `json:"hitChance,omitzero"`
	Damage     *Bounds  `json:"damage,omitzero"`
	// The keys of Stats are names of their own, in alphabetical order, and no entries.
	Stats []Amount `json:"stats,omitempty"`
	Foes  []Ref    `json:"foes,omitempty"`
}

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

// Effect changes its targets' numbers. It has at least one of Add, Mul and Pow.
type Effect struct {
	On  []Target `json:"on"`
	Add *Formula `json:"add,omitzero"`
	Mul *Formula `json:"mul,omitzero"`
	Pow *Formula `json:"pow,omitzero"`
}

// Outcome is one of an action's `outcomes` or `rolls`.
type Outcome struct {
	Weight *Formula `json:"weight"`
	Gain   []Amount `json:"gain,omitempty"`
	Starts []Ref    `json:"starts,omitempty"`
	Name   string   `json:"name,omitempty"`
	Takes  []Amount `json:"takes,omitempty"`
	Sets   []Amount `json:"sets,omitempty"`
	Say    *Line    `json:"say,omitzero"`
}

// Line is what an entry says into the log. Only its Text is stored.
type Line struct {
	Text string
	// Live is set on linking.
	Live *LiveText
}

// MarshalText gives the text, which is all that is stored of a Line.
func (l *Line) MarshalText() ([]byte, error) { return []byte(l.Text), nil }

// UnmarshalText reads what MarshalText wrote.
func (l *Line) UnmarshalText(text []byte) error {
	*l = Line{Text: string(text)}
	return nil
}
