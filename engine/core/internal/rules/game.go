// Package rules lowers a registry to the few primitives that the core runs:
// cells, formulas over cells, and lists in the order in which they act.
package rules

import (
	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// Expr is a formula whose readings are cells.
type Expr = formula.Expr

// Game is a lowered game. It is immutable, and shared by all players.
type Game struct {
	Registry    *registry.Game
	Layout      *sheet.Layout
	TickSeconds decimal.Decimal

	// These inputs follow the clocks, and are never saved.
	Time, RealTime, Absent, Away sheet.Input
	// Drawn is where the number that a range has drawn is jotted down.
	Drawn       sheet.Input
	Calendar    Calendar
	Credit      *Expr
	ReadsAbsent bool
	// ResetsByItself says that a timed action or an automation can reset a layer.
	ResetsByItself bool

	// Entries is indexed as Registry.Entries is.
	Entries    []*Entry
	ByID       map[string]*Entry
	Quantities []*Quantity
	// Flowing holds the quantities that a generator produces or consumes.
	Flowing    []*Quantity
	Converters []*Converter
	// HasLimits says that there are converters, or that something flows into a store with a cap.
	HasLimits bool
	// FlowMayFault is false where no rate can.
	FlowMayFault bool
	// TickCost is about how many sums and products a tick takes.
	TickCost int64
	// SelfStarting holds the Timed actions that have an `auto` of their own.
	Timed, SelfStarting []*Action
	// Random holds the actions that draw, and Dice counts their dice.
	Random []*Action
	Dice   int
	// Expiring buffs end on the game clock, RealBuffs start or end on the real one.
	Expiring, RealBuffs []*Buff
	// Automations go by a beat, and those that are Reacting by their causes.
	Automations, Reacting []*Automation
	// ReactsToRealTime says that one of those causes is on the real clock.
	ReactsToRealTime bool
	// Beats holds each distinct Automation.Every.
	Beats []registry.Millis
	// Held values come after those that they depend on.
	Held         []*Held
	Achievements []*Achievement
	// Winning has a sleeper for each achievement.
	Winning Watch
	// Intricate holds the achievements, other than milestones, that can be won between events.
	Intricate []*Achievement
	Sight     Sight

	Items []*Item
	Bag   Bag
	Slots []*[]*Item
	// LoadoutBit is that of the present loadout.
	LoadoutBit *Expr
	Fight      *Fight
	Queue      *Queue
	// Said counts how often any of the Lines has been said.
	Said  sheet.Input
	Lines []*Line

	// These wake the Timed actions, the Expiring buffs and the Automations.
	Working, Lasting, Automating Alarms
	// Milestones are places in Entries, and Reaching has an alarm for each.
	Milestones []int
	Reaching   Alarms
	// FollowsTime holds all that reads a clock.
	FollowsTime sheet.Reach
	// Dates are the clocks, in order, at which a comparison of `time` with a constant turns.
	Dates []registry.Millis
	// These read time in another way than that.
	FlowReadsTime    bool
	TimeAchievements []*Achievement

	// Drifting holds what can change between two events.
	Drifting sheet.Reach
	// QuantityAt gives the owner of a balance or earned cell.
	QuantityAt []*Quantity
	// Stored lists the inputs that a save holds, in the order of their cells.
	Stored   []Stored
	storedAt []*Stored
	byKey    map[Key]sheet.Cell
	// Books holds those that count what happens in an absence.
	Books []sheet.Input
	// Origins says where each operation that can fault was written.
	Origins map[*Expr]Origin
}

// Origin is a formula as the designer wrote it.
type Origin struct{ Path, Text string }

// Entry is anything with an id. It has the parts that fit its kind.
type Entry struct {
	*registry.Entry
	// Readings holds what each measure of it reads, or nil.
	Readings [formula.Time]*Expr

	Quantity    *Quantity
	Buyable     *Buyable
	Item        *Item
	Action      *Action
	Buff        *Buff
	Achievement *Achievement
	// Switch belongs to a generator or an automation, Choice to a setting.
	Switch, Choice sheet.Input

	// Kept is `keep`, and Unlocked `requires`. Shown says whether a client is told of it.
	Kept, Unlocked, Shown *Expr
	// Yields is what a generator produces in a second, or an action gains. Needs is what a generator consumes.
	Yields, Needs []Amount
	// Cleared holds the inputs that a reset returns to 0, besides a Deal's.
	Cleared []sheet.Input
	// Deal is that of its Buyable or Action.
	Deal *Deal
}

// Flows reports whether a quantity is among the Flowing.
func (g *Game) Flows(q *Quantity) bool { return q.Stock < len(g.Flowing) && g.Flowing[q.Stock] == q }

// LiesIn reports whether a reset of a layer reaches the entry, unless it is Kept.
func (e *Entry) LiesIn(layer int) bool { return e.Layer.ID != "" && e.Layer.Index <= layer }

// Quantity is a resource or a generator's count.
type Quantity struct {
	ledger.Account
	// These are its places in Game.Entries, Game.Quantities and Game.Flowing.
	Entry, Index, Stock int
	IsResource, IsWhole bool
	// Curved says that its net rate can change between events.
	Curved bool
	// An item's Cap is 0 while the bag has no room for it.
	Start, Cap *Expr
	// Inflow is what the generators that consume nothing deliver in a tick.
	Inflow *Expr
	// Sources holds its terms, each with the count of its generator.
	Sources []Amount
	// Makers holds those generators, if their counts are all that can move in the Inflow between events.
	Makers []Maker
	// Legs holds what converters take and deliver, in the order that they do.
	Legs []*Leg
}

// Maker is a generator that delivers Each in a tick for every unit, while its Switch is on.
type Maker struct {
	Units  *Quantity
	Switch sheet.Input
	Each   *Expr
}

// Converter is a generator that consumes.
type Converter struct {
	Entry, Index    int
	Active          *Expr
	Inputs, Outputs []*Leg
	Pauses          bool
}

// Leg is one input or output of a converter.
type Leg struct {
	Converter *Converter
	Quantity  *Quantity
	IsInput   bool
	// Unit is moved in a tick by one generator at full share, and Full by all.
	Unit, Full *Expr
}

// Counter counts purchases or completions.
type Counter struct {
	// Earlier is the count before the last reset.
	Count, Earlier sheet.Input
}

// Deal is what buying and acting share.
type Deal struct {
	Counter
	// Entry is its place in Game.Entries.
	Entry int
	// Checks are in the order of their refusals.
	Checks []Check
	Cost   []*Price
	Bulk   Bulk
	// Flat says that no price has a growth, and FixedPrices that doing it changes none but by that growth.
	Flat, FixedPrices bool
	// Terms holds the numbers that must stand still for its repeats to be alike: prices, gains, times and weights.
	Terms []*Expr
	// Formulas holds all that it reads, other than the balances that it is paid from.
	Formulas []*Expr
}

// Check is one condition of a Deal.
type Check struct {
	Kind  CheckKind
	Holds *Expr
	// Price is what a Funds check is about.
	Price *Price
}

// CheckKind says what a Check is about.
type CheckKind uint8

// The kinds of check.
const (
	Requires CheckKind = iota
	BelowMax
	Idle
	Rested
	Allowed
	Funds
	// Room is in the bag, and Undone is the action's job in the queue.
	Room
	Undone
)

// Price is one key of a cost.
type Price struct {
	Of *Quantity
	// Next is what the next unit costs.
	Next *Expr
	// Growth is nil for a price without one, and then the rest is not needed.
	Base, Growth, Add, Mul, Pow *Expr
	Every                       decimal.Decimal
	Rounded                     bool
	// AlwaysClosed says that its sum has a closed form, whatever the state.
	AlwaysClosed bool
}

// Buyable is a generator or an upgrade. Its Count is `bought`, or the level.
type Buyable struct {
	Deal
	// Repeatable is false where there is only one to be had.
	Repeatable bool
	// Units is nil for an upgrade.
	Units *Quantity
	// Limit is `max`, and Room how many more may be bought. Both can be nil.
	Limit, Room, Refund *Expr
	Sales               Bulk
}

// Action is an instant or a timed action. Its Count is `times`.
type Action struct {
	Deal
	// Results holds its own Result, and then those of its Chances.
	Result
	Results []*Result
	Chances []*Chance
	// SureGain is its own gain but for ranges.
	SureGain []Amount
	// OnlyGains says that no result does anything else, and AlwaysDraws that it has a roll or a range of its own.
	OnlyGains, AlwaysDraws bool
	Clears                 []*Entry
	Stops                  []*Buff
	Cancels                []*Action
	// Heeded holds the buffs that it may start or stop and that have reactions, in order.
	Heeded         []*Buff
	Completed      Reactions
	Warp, Cooldown *Expr
	// DoneOn is the day of its last completion, if it has `once`.
	DoneOn sheet.Input
	// Resets is a layer's index, or -1.
	Resets    int
	RealClock bool
	// Last is the time of its last completion or reset, on its own clock.
	Last sheet.Input
	// Draws counts its draws, and Stream tells them from other actions'.
	Draws, Stream sheet.Input

	// Allowance is what is left of `perSecond`, or nil. Owed is what is missing
	// from it now, and was Spent at the time SpentAt.
	Allowance, Owed *Expr
	Spent, SpentAt  sheet.Input

	Duration, Auto  *Expr
	Repeat, IsFight bool
	// While it has the first job, Until is the count of all its completions at which that ends. Tag stands for it in the queue.
	Until, Tag        sheet.Input
	Running, Progress sheet.Input
	// Halt books why it did not go round again. Only one that nothing starts anew has it.
	Halt sheet.Input
	// Order is its place in Game.Timed.
	Order int
	// Group holds the timed actions of its group, itself among them.
	Group     []*Action
	GroupIdle *Expr
	// Gate never opens for one without Auto. Turn opens when its job has nothing left to wait for.
	Gate, Turn Gate
	// TimedDuration says that the passing of time can change its Duration.
	TimedDuration bool
	// Seamless says that it can go round again without stopping in between, since none of its formulas could tell.
	Seamless bool

	// MayFaultLate says that a completion reads formulas after it has begun to write, so it may have to be taken back.
	MayFaultLate bool
	// Plain says that it only pays, gains and draws, so that its repeats are no events.
	Plain bool
}

// Restarts reports whether it resets or clears anything.
func (a *Action) Restarts() bool { return a.Resets >= 0 || len(a.Clears) > 0 }

// IsRival reports whether another timed action is of the same group.
func (a *Action) IsRival(other *Action) bool {
	return a != other && len(a.Group) > 1 && a.GroupIdle == other.GroupIdle
}

// Buff is a switch that actions or the calendar turn on.
type Buff struct {
	Entry int
	// Ends is in seconds on its own clock.
	Active, Ends sheet.Input
	// Starts books how often actions have started it.
	Starts             sheet.Input
	Duration           *Expr
	RealClock, Extends bool
	Schedule           *registry.Schedule
	Started, Ended     Reactions
}

// Automation buys a Buyable or does an Action, on a beat or as a reaction.
type Automation struct {
	Switch  sheet.Input
	When    *Expr
	Every   registry.Millis
	Buyable *Buyable
	Action  *Action
	Deal    *Deal
	Gate    Gate
	// Count is 0 for "max".
	Count decimal.Decimal
	// Signs holds, for each cause of a reaction that a tick can bring about, a cell that changes with it.
	Signs []sheet.Cell
	// A reaction that a fight makes has no Switch. It completes the one of its Wins that Which numbers.
	Wins  []*Action
	Which *Expr
}

// Held is a value with a `refresh`.
type Held struct {
	Entry   int
	Value   sheet.Input
	Fresh   *Expr
	Refresh registry.Millis
}

// Achievement latches once its When holds.
type Achievement struct {
	Entry int
	Won   sheet.Input
	When  *Expr
	Gain  []Amount
	Line  *Line
	// IsMilestone says that When is one rung, and holds from there up.
	IsMilestone bool
}

// Reading returns what a reading of a registry's formula stands for.
func (g *Game) Reading(r *formula.Reading) *Expr {
	switch r.Measure {
	case formula.Time:
		return g.Time.Expr()
	case formula.Absent:
		return g.Absent.Expr()
	case formula.Away:
		return g.Away.Expr()
	case formula.Day, formula.Week, formula.Month:
		return g.Calendar.Number[registry.PeriodRead(r.Measure)].Expr()
	case formula.Foe:
		return g.Fight.stats[r.Detail]
	case formula.Price:
		return g.Entries[r.Index].Deal.Cost[g.Entries[r.Index].PriceIn(r.Detail)].Next
	default:
		return g.Entries[r.Index].Readings[r.Measure]
	}
}

// Translate returns a formula of the registry as one that reads cells.
func (g *Game) Translate(e *formula.Expr) *Expr {
	if e.Op == formula.Read {
		return g.Reading(&e.Reading)
	}
	translated := &Expr{Op: e.Op, Value: e.Value}
	for _, arg := range e.Args {
		translated.Args = append(translated.Args, g.Translate(arg))
	}
	return translated
}

// Seconds converts milliseconds.
func Seconds(t registry.Millis) decimal.Decimal { return decimal.New(t, -3) }
