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
	// Drawn holds what timed actions and automations have drawn since the last view, by action.
	// It also holds the wins and defeats of fights.
	Drawn map[string]*Drawn `json:"drawn,omitempty"`
	// Names holds those of entries that are not in view, and that the queue, a draw or the next answer mentions.
	Names map[string]string `json:"names,omitempty"`
	// Bag, Queue and Fight each replace the last one as a whole. A game whose bag has no limit has no Bag.
	Bag   *Bag   `json:"bag,omitzero"`
	Queue *Queue `json:"queue,omitzero"`
	Fight *Fight `json:"fight,omitzero"`
	Blows *Blows `json:"blows,omitzero"`
	// Log adds lines to the log, oldest first. Keep the last 200.
	Log []Line `json:"log,omitempty"`
	// Look replaces the last one as a whole. A game that declares none has none.
	Look *Look `json:"look,omitzero"`
	// Translations adds those of the texts that this view brings: by a language's code, and then by the text.
	Translations map[string]map[string]string `json:"translations,omitempty"`
}

// Drawn is what some draws of one action brought, on top of its own gain. It leaves out the quantities that are not in view, other than items.
type Drawn struct {
	Count decimal.Decimal `json:"count"`
	// Result is "won" for a foe or a dungeon and "lost" for a defeat. Count then says how often, and the amounts include the sure ones.
	Result string `json:"result,omitempty"`
	// Gain is what was received, and Spilled what did not fit under a cap or into the bag. Taken is what was lost.
	Gain    Amounts `json:"gain,omitempty"`
	Spilled Amounts `json:"spilled,omitempty"`
	Taken   Amounts `json:"taken,omitempty"`
	// Starts counts the starts of buffs.
	Starts Amounts `json:"starts,omitempty"`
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
	// Guilds says that players can be in one.
	Guilds bool `json:"guilds,omitzero"`
	// Languages are those in which it can be played, its own first. A game that is only in English has none.
	Languages []Language `json:"languages,omitempty"`
	// Slots are in the designer's order. Loadouts is the id of the setting that picks a set of equipment, if there is one.
	Slots    []Slot `json:"slots,omitempty"`
	Loadouts string `json:"loadouts,omitempty"`
	// Fights says that it has fights.
	Fights bool `json:"fights,omitzero"`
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
	Repeats bool    `json:"repeats,omitzero"`
	Prizes  []Prize `json:"prizes,omitempty"`
	// Guilds says that it ranks guilds. A line's player is then a guild's code.
	Guilds bool `json:"guilds,omitzero"`
}

// About is what never changes of an entry under one content.
type About struct {
	// Kind is resource, value, setting, generator, upgrade, action, buff, automation or achievement.
	Kind string `json:"kind"`
	// Form marks a special case: a resource may be an item, a value a question, and an action a use, answer, foe or dungeon.
	Form string `json:"form,omitempty"`
	// Parent is the item of a use, or the question of an answer. A command for a use names its item.
	Parent string `json:"parent,omitempty"`
	// Order is its place among all entries, as the designer declared them.
	Order       int            `json:"order"`
	Name        string         `json:"name"`
	Description string         `json:"description,omitempty"`
	Meta        jsontext.Value `json:"meta,omitzero"`
	// Names holds the names of quantities that it costs, consumes or sells for, and that may not be in view themselves.
	Names map[string]string `json:"names,omitempty"`
	// Ops lists the operations that the player may send for it.
	Ops []string `json:"ops,omitempty"`
	// Bulk says that a command for it may have a count above 1.
	Bulk bool `json:"bulk,omitzero"`
	// PriceDrifts says that its price can change with time alone, so a maxPrice needs some slack.
	PriceDrifts bool `json:"priceDrifts,omitzero"`
	// PerSecond is how fast an action's allowance refills. It holds five seconds' worth.
	PerSecond decimal.Decimal `json:"perSecond,omitzero"`
	// Repeats says that a timed action has `repeat` or `auto`, and Random that an action has outcomes or rolls, or shows the odds of a reaction.
	Repeats bool   `json:"repeats,omitzero"`
	Random  bool   `json:"random,omitzero"`
	Group   string `json:"group,omitempty"`
	// Resets names the layer that an action resets.
	Resets string `json:"resets,omitempty"`
	// Clears says that an action clears generators or upgrades. Its detail then has a Reset too.
	Clears bool `json:"clears,omitzero"`
	// Once is day, week or month, for an action that can be done once in each.
	Once string `json:"once,omitempty"`
	// Min and Max are a setting's range, and Step what lies between its choices. Options names those, from 0.
	Min     *decimal.Decimal `json:"min,omitempty"`
	Max     *decimal.Decimal `json:"max,omitempty"`
	Step    decimal.Decimal  `json:"step,omitzero"`
	Options []string         `json:"options,omitempty"`
	// Category, Slot and Charges are an item's, and Use is the id of the action of using it.
	Category string          `json:"category,omitempty"`
	Slot     string          `json:"slot,omitempty"`
	Charges  decimal.Decimal `json:"charges,omitzero"`
	Use      string          `json:"use,omitempty"`
	// Rooms is how many foes a dungeon has.
	Rooms int `json:"rooms,omitzero"`
	// Reacts says that an automation follows causes, which its detail lists.
	Reacts bool `json:"reacts,omitzero"`
	// Look is what the game's look says of it, if anything.
	Look *EntryLook `json:"look,omitzero"`
}

// State is what can change of an entry, other than its amount. Moments are in the server's time.
type State struct {
	// Locked says that it is shown, but its `requires` does not hold.
	Locked bool `json:"locked,omitzero"`
	// On is a switch that is on, a running action, an active buff, an achievement that is won, or an item that is worn.
	On bool `json:"on,omitzero"`
	// Value is that of a value or a setting.
	Value *decimal.Decimal `json:"value,omitempty"`
	Cap   *decimal.Decimal `json:"cap,omitempty"`
	// Curved says that the rate itself changes, so that the amount between two views is only an estimate.
	Curved bool `json:"curved,omitzero"`
	// Numbers are what {0}, {1} and so on in its description stand for.
	Numbers []decimal.Decimal `json:"numbers,omitempty"`

	// Price is that of the next purchase or action.
	Price Amounts `json:"price,omitempty"`
	// Bought is a generator's units bought, and Max the most that can be, or an upgrade's top level.
	Bought decimal.Decimal  `json:"bought,omitzero"`
	Max    *decimal.Decimal `json:"max,omitempty"`
	AtMax  bool             `json:"atMax,omitzero"`
	// Produces and Consumes are per generator and second, at full supply. Produces and Gain leave out what is not in view, unless Names has it.
	Produces Amounts `json:"produces,omitempty"`
	Consumes Amounts `json:"consumes,omitempty"`

	// Gain is what an action, a reset too, would give now, and Takes what it would take. Of a range they hold the least, and GainUpTo and TakesUpTo the most.
	Gain      Amounts `json:"gain,omitempty"`
	GainUpTo  Amounts `json:"gainUpTo,omitempty"`
	Takes     Amounts `json:"takes,omitempty"`
	TakesUpTo Amounts `json:"takesUpTo,omitempty"`
	// GainsMore says that an action also gains something that will come into view with that.
	GainsMore bool `json:"gainsMore,omitzero"`
	// Names holds those of the items that an action is sure to gain, and of the quantities that a reset's gain would bring into view.
	Names map[string]string `json:"names,omitempty"`
	// Duration is how long a timed action takes, in milliseconds.
	Duration core.Millis `json:"duration,omitzero"`
	// EndsAt is when a running action completes, or a buff ends.
	EndsAt core.Millis `json:"endsAt,omitzero"`
	// StartsAt is when a scheduled buff that is not active will be.
	StartsAt core.Millis `json:"startsAt,omitzero"`
	// ReadyAt is when a cooldown of that many milliseconds is over.
	ReadyAt  core.Millis `json:"readyAt,omitzero"`
	Cooldown core.Millis `json:"cooldown,omitzero"`
	// RefilledAt is when the allowance is full again. It refills in whole ticks.
	RefilledAt core.Millis `json:"refilledAt,omitzero"`
	// Wins is how often a foe or a dungeon has been beaten.
	Wins decimal.Decimal `json:"wins,omitzero"`

	// Sells is what selling one of an item brings. Kept says that one is part of a loadout, and cannot be sold.
	Sells Amounts `json:"sells,omitempty"`
	Kept  bool    `json:"kept,omitzero"`
	// Charges is how many uses are left of an item that has been begun. That one no longer counts in the amount.
	Charges decimal.Decimal `json:"charges,omitzero"`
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
	// Reset is what an action that resets or clears would do to the entries in view.
	Reset *Reset `json:"reset,omitzero"`
	// Needs is all that a locked entry still waits for.
	Needs []Need `json:"needs,omitempty"`
	// Breakdowns is there when it was asked for, and so are the Odds of the outcomes and the Rolls of an action that shows them, likeliest first.
	Breakdowns []Breakdown `json:"breakdowns,omitempty"`
	Odds       []Odds      `json:"odds,omitempty"`
	Rolls      []Odds      `json:"rolls,omitempty"`
	// Translations holds those of the names in the odds, as a view's does.
	Translations map[string]map[string]string `json:"translations,omitempty"`
	// Effects are those of an item while it is worn.
	Effects []Effect `json:"effects,omitempty"`
	// After is what a reaction follows.
	After []Cause `json:"after,omitempty"`
	// Fight is how one would begin now, with a foe that the player has beaten before.
	Fight *Fight `json:"fight,omitzero"`
}

// Reading is something in view that a formula reads, and what it reads now.
type Reading struct {
	// ID is empty for the measures time, absent, day, week and month.
	ID string `json:"id,omitempty"`
	// Measure is bought, earned, lifetime, rate, times, since, price, cap, worn or one of those. It is empty for the entry's own amount or value.
	Measure string          `json:"measure,omitempty"`
	Value   decimal.Decimal `json:"value"`
}

// Need is a part of a `requires` that does not hold. One with no fields is about something hidden.
type Need struct {
	// Reads is what it depends on. With an Op, which is one of == != < <= > >=, the one reading must compare so to Target.
	Reads  []Reading        `json:"reads,omitempty"`
	Op     string           `json:"op,omitempty"`
	Target *decimal.Decimal `json:"target,omitempty"`
	// AnyOf lists ways to meet it, each with all that it needs.
	AnyOf [][]Need `json:"anyOf,omitempty"`
}

// Odds is how likely a draw is to bring something.
type Odds struct {
	// Chance is from 0 to 1.
	Chance decimal.Decimal `json:"chance"`
	Name   string          `json:"name,omitempty"`
	// Gain and Takes hold the least of a range, and GainUpTo and TakesUpTo the most.
	Gain      Amounts  `json:"gain,omitempty"`
	GainUpTo  Amounts  `json:"gainUpTo,omitempty"`
	Takes     Amounts  `json:"takes,omitempty"`
	TakesUpTo Amounts  `json:"takesUpTo,omitempty"`
	Starts    []string `json:"starts,omitempty"`
	// Hidden says that it also brings something that is not in view.
	Hidden bool `json:"hidden,omitzero"`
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

// Breakdown says why a number is what it is: ((Base + the adds) × the muls) ^ the product of the pows.
type Breakdown struct {
	// Field is rate, produces, consumes, gain, takes, sells, cost, cap, duration or value, and Of the quantity, where there is one.
	// A value with an Of is one that an earlier breakdown reads.
	Field string          `json:"field"`
	Of    string          `json:"of,omitempty"`
	Base  decimal.Decimal `json:"base"`
	// Factors multiply to Base, if its formula reads anything. The first is the constant.
	Factors []Factor        `json:"factors,omitempty"`
	Parts   []Part          `json:"parts,omitempty"`
	Total   decimal.Decimal `json:"total"`
	// For a range, Base and Total are those of the least draw, and these of the greatest.
	BaseUpTo  *decimal.Decimal `json:"baseUpTo,omitempty"`
	TotalUpTo *decimal.Decimal `json:"totalUpTo,omitempty"`
	// Held is what a value with a `refresh` reads until it next becomes Total.
	Held *decimal.Decimal `json:"held,omitempty"`
}

// Factor is one factor of a formula, with what it reads.
type Factor struct {
	Mul   decimal.Decimal `json:"mul"`
	Reads []Reading       `json:"reads,omitempty"`
	// Hidden says that it also reads something that is not in view.
	Hidden bool `json:"hidden,omitzero"`
}

// Part is what one entry does to a number. In a rate, each generator is an add, which is negative for what it takes.
type Part struct {
	// From is the entry's id, or empty for those that are not in view.
	From string           `json:"from"`
	Add  *decimal.Decimal `json:"add,omitempty"`
	Mul  *decimal.Decimal `json:"mul,omitempty"`
	Pow  *decimal.Decimal `json:"pow,omitempty"`
	// Reads is what an effect's formulas read.
	Reads []Reading `json:"reads,omitempty"`
	// Full is what a generator would add, if it were not held back. Why is short or full, and Of that quantity, unless it is hidden.
	Full *decimal.Decimal `json:"full,omitempty"`
	Why  string           `json:"why,omitempty"`
	Of   string           `json:"of,omitempty"`
	// Spilled marks what the cap cuts off a rate. From is then the quantity itself.
	Spilled bool `json:"spilled,omitzero"`
}
