package core

import (
	"slices"

	"example.com/tickless/engine/core/internal/dice"
	"example.com/tickless/engine/core/internal/flow"
	"example.com/tickless/engine/core/internal/forecast"
	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/orbit"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

// Seed is the secret from which a player's random outcomes are drawn.
type Seed [32]byte

// Player is one player's state. One goroutine uses it at a time. A panic in a
// method is a broken invariant, after which the Player must be dropped.
type Player struct {
	game  *Game
	rules *rules.Game
	seed  Seed

	// sheet shows the present, which is derived from the anchor by a forecast.
	sheet  *sheet.Sheet
	ledger ledger.Ledger
	clocks
	forecast *forecast.Forecast
	// stepLength is how many ticks a step would have covered in place of the forecast.
	stepLength int64
	// At most one of these is there. They are part of the anchor.
	recording *orbit.Recording
	orbit     *orbit.Orbit
	absence   *absence
	// dormant is what the save holds and this content does not know.
	dormant []record

	// Nothing below is state: it never changes a result.
	heading        Millis // the real time that Advance is on its way to
	winning, sight watcher
	flow           flow.Tick
	arena          *forecast.Arena
	stack          []decimal.Decimal
	results        []readResult
	dice           []*dicePage
	// newOdds is memory in which a die's odds are worked out.
	newOdds dice.Odds
	// lastTagged is the action that was last looked up by its tag.
	lastTagged *rules.Action
	faults     []Fault
	goals      []*rules.Expr
	lookouts   []*Lookout
	milestones *milestones
	// heard holds the draws that TakeDraws has yet to return, once it hearsDraws.
	heard      []Drawn
	hearsDraws bool
	// patchBits is what the next patch adds to its presence.
	patchBits byte
	// hasReset says that the tick under way has had a reset.
	hasReset bool
	// watchedUntil is the clock up to which goals or lookouts need the ticks of an orbit.
	watchedUntil  Millis
	timeIsWatched bool
	dates
	attempt
	reacting
	effort
}

// NewPlayer starts a player, in play, at real time now.
func (g *Game) NewPlayer(seed Seed, now Millis) *Player {
	p := g.player(seed, clocks{now: now}, g.rules.Layout.Zeros())
	p.introduce(g.rules.Entries)
	p.followRealClock()
	p.causes = nil // A new player's start is no cause.
	p.settle()
	return p
}

func (g *Game) player(seed Seed, at clocks, values sheet.Values) *Player {
	s := g.rules.Layout.New(values)
	p := &Player{
		game: g, rules: g.rules, seed: seed, sheet: s, ledger: ledger.On(s), clocks: at, heading: at.now,
		winning: watcher{Watch: &g.rules.Winning}, sight: watcher{Watch: &g.rules.Sight.Watch}, flow: flow.For(g.rules),
	}
	p.showClocks()
	p.findDates()
	return p
}

// introduce gives their starting state to entries that are new to the player.
func (p *Player) introduce(entries []*rules.Entry) {
	for _, e := range entries {
		if e.Choice.Exists() {
			p.sheet.Set(e.Choice, e.Start.Expr.Eval(p.sheet))
		}
	}
	starts := make([]decimal.Decimal, len(entries))
	for i, e := range entries {
		if e.Quantity != nil {
			starts[i] = p.read(e.Quantity.Start)
		}
	}
	for i, e := range entries {
		p.restart(e, starts[i], ledger.Start)
		if e.Switch.Exists() {
			p.sheet.Set(e.Switch, formula.Truth(!e.StartsOff))
		}
	}
	p.nameStreams()
}

// Game returns the content that the player is under.
func (p *Player) Game() *Game { return p.game }

// Clone returns an independent copy, with no listener and no base for patches.
func (p *Player) Clone() *Player {
	at := p.clocks
	at.clock = p.anchor
	twin := p.game.player(p.seed, at, p.anchorValues())
	twin.dormant, twin.orbit, twin.ledger.KeepsBooks = slices.Clone(p.dormant), p.orbit, p.ledger.KeepsBooks
	if p.recording != nil {
		twin.recording = p.recording.Clone()
	}
	if p.absence != nil {
		twin.resumeAbsence(p.absence.absenceClocks, p.absence.left.Values())
	}
	twin.derivePresent(p.clock)
	return twin
}

// Imagine is Clone with another seed, so that its future tells nothing of the player's draws.
func (p *Player) Imagine() *Player {
	twin := p.Clone()
	twin.reseed(Seed{})
	return twin
}

// Entry is one change of a quantity, with its cause.
type Entry = ledger.Entry

// Listen has every later change of a quantity reported, in order. Nil ends that.
func (p *Player) Listen(listener func(Entry)) { p.ledger.Listener = listener }

// Eval evaluates a formula that is linked against the registry. False is a fault.
func (p *Player) Eval(e *formula.Expr) (decimal.Decimal, bool) {
	value := e.Eval(readings{p})
	return value, p.sheet.TakeFault().At == nil
}

// readings is the Source of a formula that names entries instead of cells.
type readings struct{ *Player }

func (r readings) Read(reading *formula.Reading) decimal.Decimal {
	return r.rules.Reading(reading).Eval(r.sheet)
}

func (r readings) Fault(at *formula.Expr) { r.sheet.Fault(at) }

// Assignment sets a balance, a level, or a generator's count and `bought`.
type Assignment struct {
	// Entry is a place in the registry's Entries.
	Entry int
	To    decimal.Decimal
}

// Set is the `set` step of a test. It earns nothing, ignores caps, and settles as a command does.
func (p *Player) Set(assignments []Assignment) {
	p.bookPassage()
	p.assign(assignments)
	p.settle()
}

func (p *Player) assign(assignments []Assignment) {
	for _, a := range assignments {
		e, to := p.rules.Entries[a.Entry], decimal.Max(a.To, decimal.Zero)
		if e.Item != nil {
			to = to.Floor()
		}
		if e.Quantity != nil {
			p.ledger.Put(&e.Quantity.Account, to, ledger.Set)
		}
		if e.Buyable != nil {
			p.sheet.Set(e.Buyable.Count, to)
		}
	}
}
