// Package view turns a player's state into what a client may see, so that no
// client re-implements the rules. After the first view it gives only what changed.
package view

import (
	"github.com/go-json-experiment/json/jsontext"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
)

// Amounts are numbers by id.
type Amounts map[string]decimal.Decimal

// View is all that a player sees if it has a Game, and otherwise what changed since the last one.
type View struct {
	Game *Game `json:"game,omitzero"`
	// At is the server's time of the tick that this shows.
	At core.Millis `json:"at"`
	// Amounts holds balances, generators' counts and upgrades' levels as of At.
	// Each grows by its rate for every whole tick since the view that last held it, between 0 and its cap.
	Amounts Amounts `json:"amounts,omitempty"`
	// Rates are net, per second. One that has not been sent is 0. A rate always comes with its amount.
	Rates Amounts `json:"rates,omitempty"`
	// About is sent once, when an entry comes into view.
	About map[string]*About `json:"about,omitempty"`
	// Entries replaces each entry's state as a whole.
	Entries map[string]*State `json:"entries,omitempty"`
	// Gone lists the entries that are no longer in view. All that was sent of them is void.
	Gone []string `json:"gone,omitempty"`
}

// Game describes the content.
type Game struct {
	ID   string      `json:"id"`
	Name string      `json:"name"`
	Tick core.Millis `json:"tick"`
	// Achievements is how many there are, secret ones included.
	Achievements int `json:"achievements"`
	// Leaderboards are in the designer's order.
	Leaderboards []Leaderboard `json:"leaderboards,omitempty"`
	// Tables says that it has shared tables, which the lobby tells of.
	Tables bool `json:"tables,omitzero"`
}

// Leaderboard describes a board that a client can ask about.
type Leaderboard struct {
	ID          string         `json:"id"`
	Name        string         `json:"name"`
	Description string         `json:"description,omitempty"`
	Meta        jsontext.Value `json:"meta,omitzero"`
	// Format is "duration" for a score in seconds, or else "number".
	Format string `json:"format"`
	// Repeats says that it has one period after another.
	Repeats bool `json:"repeats,omitzero"`
}

// About is what never changes of an entry under one content.
type About struct {
	// Kind is resource, value, setting, generator, upgrade, action, buff, automation or achievement.
	Kind string `json:"kind"`
	// Order is its place among all entries, as the designer declared them.
	Order       int            `json:"order"`
	Name        string         `json:"name"`
	Description string         `json:"description,omitempty"`
	Meta        jsontext.Value `json:"meta,omitzero"`
	// Names holds the names of quantities that it costs or gives, and that may not be in view themselves.
	Names map[string]string `json:"names,omitempty"`
	// Ops lists the operations that the player may send for it.
	Ops []string `json:"ops,omitempty"`
	// Bulk says that a command for it may have a count above 1.
	Bulk bool `json:"bulk,omitzero"`
	// PerSecond is how fast an action's allowance refills. It holds five seconds' worth.
	PerSecond decimal.Decimal `json:"perSecond,omitzero"`
	// Repeats says that a timed action has `repeat` or `auto`, and Random that an action has outcomes.
	Repeats bool   `json:"repeats,omitzero"`
	Random  bool   `json:"random,omitzero"`
	Group   string `json:"group,omitempty"`
	// Resets names the layer that an action resets.
	Resets string `json:"resets,omitempty"`
	// Min and Max are a setting's range.
	Min *decimal.Decimal `json:"min,omitempty"`
	Max *decimal.Decimal `json:"max,omitempty"`
}

// State is what can change of an entry, other than its amount. Moments are in the server's time.
type State struct {
	// Locked says that it is shown, but its `requires` does not hold.
	Locked bool `json:"locked,omitzero"`
	// On is a switch that is on, a running action, an active buff, or an achievement that is won.
	On bool `json:"on,omitzero"`
	// Value is that of a value or a setting.
	Value *decimal.Decimal `json:"value,omitempty"`
	Cap   *decimal.Decimal `json:"cap,omitempty"`
	// Curved says that the rate itself changes, so that the amount between two views is only an estimate.
	Curved bool `json:"curved,omitzero"`

	// Price is that of the next purchase or action.
	Price Amounts `json:"price,omitempty"`
	// Bought is a generator's units bought, and Max the most that can be, or an upgrade's top level.
	Bought decimal.Decimal  `json:"bought,omitzero"`
	Max    *decimal.Decimal `json:"max,omitempty"`
	AtMax  bool             `json:"atMax,omitzero"`
	// Produces and Consumes are per generator and second, at full supply.
	Produces Amounts `json:"produces,omitempty"`
	Consumes Amounts `json:"consumes,omitempty"`

	// Gain is what an action, a reset too, would give now.
	Gain Amounts `json:"gain,omitempty"`
	// Duration is how long a timed action takes, in milliseconds.
	Duration core.Millis `json:"duration,omitzero"`
	// EndsAt is when a running action completes, or a buff ends.
	EndsAt core.Millis `json:"endsAt,omitzero"`
	// ReadyAt is when a cooldown of that many milliseconds is over.
	ReadyAt  core.Millis `json:"readyAt,omitzero"`
	Cooldown core.Millis `json:"cooldown,omitzero"`
	// RefilledAt is when the allowance is full again. It refills in whole ticks.
	RefilledAt core.Millis `json:"refilledAt,omitzero"`
}

// Detail is what a client can ask about an entry in view.
type Detail struct {
	// Prices holds what 10 and 100 cost, by "10" and "100", whether or not the player could buy them.
	Prices map[string]Amounts `json:"prices,omitempty"`
	// Most is what "max" would do now. It is absent when that is nothing.
	Most *Purchase `json:"most,omitzero"`
	// Refund is what selling one would give.
	Refund Amounts `json:"refund,omitempty"`
	// PossibleAt is when one purchase or action will be accepted if the player
	// only waits. It is absent when that is not in sight.
	PossibleAt core.Millis `json:"possibleAt,omitzero"`
	// Reset is what a resetting action would do to the entries in view.
	Reset *Reset `json:"reset,omitzero"`
	// Breakdowns is there when it was asked for.
	Breakdowns []Breakdown `json:"breakdowns,omitempty"`
}

// Purchase is a count with its price.
type Purchase struct {
	Count decimal.Decimal `json:"count"`
	Price Amounts         `json:"price,omitempty"`
}

// Reset holds by how much amounts would rise and fall. An achievement, buff or running action that is lost counts 1.
type Reset struct {
	Gains Amounts `json:"gains,omitempty"`
	Loses Amounts `json:"loses,omitempty"`
}

// Breakdown says why a number is what it is: (Base + the adds) × the muls.
type Breakdown struct {
	// Field is rate, produces, consumes, gain, cost, cap, duration or value, and Of the quantity, where there is one.
	Field string          `json:"field"`
	Of    string          `json:"of,omitempty"`
	Base  decimal.Decimal `json:"base"`
	Parts []Part          `json:"parts,omitempty"`
	Total decimal.Decimal `json:"total"`
}

// Part is what one entry does to a number. In a rate, each generator is an add.
type Part struct {
	// From is the entry's id, or empty for those that are not in view.
	From string           `json:"from"`
	Add  *decimal.Decimal `json:"add,omitempty"`
	Mul  *decimal.Decimal `json:"mul,omitempty"`
}
