package forecast

import (
	"cmp"
	"slices"

	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/dice"
	"example.com/tickless/engine/core/internal/flow"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// Flow is what generators will do in the next tick.
type Flow = flow.Tick

// Player answers questions about the anchor.
type Player interface {
	Clock() registry.Millis
	Flow() *Flow
	// Die returns one of an action's dice, with the odds that it has now.
	Die(*rules.Action, *rules.Chance) *dice.Die
	// RangeDie returns the die of a range.
	RangeDie(a *rules.Action, r *rules.Range, tallied dice.Range) *dice.Die
	// Rungs returns those of a ladder that its cell has not passed.
	Rungs(ladder int) []rules.Rung
	// Rehearse has an automation act, and takes that back.
	Rehearse(*rules.Automation) Rehearsal
	// Job returns the action that has the first job of the queue, or nil.
	Job() *rules.Action
	// Watched returns further conditions whose change is an event.
	Watched() []*rules.Expr
}

// Rehearsal is what an automation would come to now.
type Rehearsal struct {
	Accepted, Faulted bool
	// Short is the quantity for lack of which it is refused, if any, and ShortBy how much.
	Short   *rules.Quantity
	ShortBy decimal.Decimal
}

// scope is which repeating actions and automations a forecast takes in. Each completion of the others is an event.
type scope uint8

const (
	noRepeats scope = iota
	// sureRepeats leaves out those that draw, and both leave out those that move generators.
	sureRepeats
	repeatsOnResources
	allRepeats
)

// mostDrafts bounds how often a forecast is revised.
const mostDrafts = 12

// These take about as long as so many sums and products.
const (
	draftCost  = 30
	streamCost = 8
	guardCost  = 8
	driveCost  = 150
)

// Make forecasts from the state on the sheet, which is an anchor at the end of a tick.
// That ends the life of the arena's last forecast.
func (r *Arena) Make(game *rules.Game, s *sheet.Sheet, player Player, repeats bool) *Forecast {
	var next *Flow
	if game.HasLimits || game.FlowMayFault { // The player hears of a fault as it works that out.
		next = player.Flow()
	}
	level, cost, outcome := noRepeats, int64(0), NoRepeats
	if repeats {
		level = allRepeats
	}
	r.guess.start(game, next, level)
	for drafts := 1; ; drafts++ {
		p := r.draft(game, s, player)
		p.plan()
		s.TakeFault()
		cost += draftCost + p.cost + p.system.Cost()
		if len(p.drives) > 0 {
			outcome = Followed
		} else if outcome == Followed {
			outcome = GivenUp
		}
		switch {
		case p.revised && drafts < mostDrafts:
		case (p.revised || p.failed) && len(p.drives) > 0:
			r.guess.start(game, next, p.lowerAmbition())
			drafts = 0
		case p.revised || p.failed || p.event == 1:
			cause := p.cause
			p.drives = p.drives[:0]
			r.forecast.clear()
			p.event, p.cause, p.cost, p.repeats = 1, cause, cost, outcome
			return p.Forecast
		default:
			p.cost, p.repeats = cost, outcome
			p.flowsThrough = !game.HasLimits && len(p.drives) == 0 && !p.system.IsCurved()
			return p.Forecast
		}
	}
}

// guess is what a forecast supposes. The next tick suggests it, and drafts revise it.
type guess struct {
	scope
	// next may be nil in a game whose flow meets no limit.
	next *Flow
	// limits holds what holds each converter back.
	limits []flow.Limit
	// atCap and settled are by quantity: it stays at its cap, and no draft may revise it again.
	atCap, settled sheet.Bits
	paces          map[*rules.Deal]pace
}

func (g *guess) start(game *rules.Game, next *Flow, level scope) {
	words := len(game.Quantities)/64 + 1
	*g = guess{
		scope: level, next: next, limits: g.limits[:0],
		atCap: zeroed(g.atCap, words), settled: zeroed(g.settled, words),
	}
	if next == nil {
		return
	}
	g.limits = append(g.limits, next.Limits...)
	for i, q := range game.Flowing {
		if next.Stocks[i].Overflows {
			g.atCap.Add(q.Index)
		}
	}
}

// planner makes one draft of a forecast.
type planner struct {
	*Forecast
	*guess
	game   *rules.Game
	sheet  *sheet.Sheet
	player Player
	arena  *Arena
	// revised says that the guess has changed, and failed that it has no closed form.
	revised, failed bool

	system curve.System
	// streams holds those of the quantities that move or are read, and flowing those of Game.Flowing again, by their place there.
	streams, flowing []*stream
	gaps             []*curve.Curve
	drives           []*drive

	// atEnd reads formulas between ticks, and midTick at any moment while timed actions and automations run.
	atEnd, midTick lens
	// beats is the last lens that onBeats gave.
	beats lens
	// solving counts the quantities being solved for. Guards wait meanwhile,
	// because a threshold on a quantity is no feedback into it.
	solving int
	waiting []waitingGuard
}

func (p *planner) plan() {
	stages := [...]func(*planner){
		(*planner).findDrives, (*planner).solveQuantities, (*planner).guardDrives,
		(*planner).watchActions, (*planner).watchAutomations, (*planner).watchClocks, (*planner).watchAchievements,
		(*planner).guardQuantities, (*planner).solveGuards, (*planner).listMoved,
	}
	for _, stage := range stages {
		stage(p)
		if p.revised || p.failed || p.event == 1 {
			return
		}
	}
}

func (p *planner) lowerAmbition() scope {
	switch {
	case p.scope == allRepeats && slices.ContainsFunc(p.drives, (*drive).movesGenerators):
		return repeatsOnResources
	case p.scope > sureRepeats && slices.ContainsFunc(p.drives, (*drive).draws):
		return sureRepeats
	default:
		return noRepeats
	}
}

// fail says that the guess has no closed form, because of an entry.
func (p *planner) fail(entry int) {
	if !p.failed {
		p.failed, p.cause = true, entry
	}
}

func (p *planner) listMoved() {
	p.moved = slices.Grow(p.moved, 2*len(p.accounts)+len(p.counters))
	for i := range p.accounts {
		a := &p.accounts[i]
		p.cost += a.balance.Weight()
		p.moved = append(p.moved, p.sheet.Moving(a.Balance()), p.sheet.Moving(a.Earned()))
	}
	for _, c := range p.counters {
		p.moved = append(p.moved, p.sheet.Moving(c.Cell()))
	}
	if len(p.counters) == 0 {
		return // Accounts are in order.
	}
	slices.SortFunc(p.moved, func(a, b sheet.Moved) int { return cmp.Compare(a.Cell, b.Cell) })
}

// now evaluates a formula at the anchor.
func (p *planner) now(e *rules.Expr) decimal.Decimal { return p.sheet.Eval(e) }

func (p *planner) holds(e *rules.Expr) bool { return p.sheet.Holds(e) }

// faults reports whether any of the formulas has an own fault at the anchor. Nil ones have none.
func (p *planner) faults(formulas ...*rules.Expr) bool {
	p.sheet.TakeFault()
	for _, e := range formulas {
		if e != nil {
			p.sheet.Eval(e)
		}
	}
	return p.sheet.TakeFault().Own
}

// ticksFor is how many ticks it takes for some seconds to pass.
func (p *planner) ticksFor(seconds decimal.Decimal) int64 {
	ticks, _ := seconds.Neg().FloorDiv(p.game.TickSeconds)
	n, _ := ticks.Neg().Int64()
	return min(max(n, 0), farthest)
}

// beat gives the first tick after the anchor at which the clock is a multiple of every, and the ticks between such.
func (p *planner) beat(every registry.Millis) (first, period int64) {
	tick := p.game.Registry.Tick
	return (every - p.player.Clock()%every) / tick, every / tick
}
