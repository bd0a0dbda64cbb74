package explain

import (
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// Blow is how one side of a fight strikes.
type Blow struct {
	AttackTime Breakdown
	HitChance  Chance
	// Damage is always a range.
	Damage Breakdown
}

// PerSecond is the mean damage in a second, misses included.
func (b *Blow) PerSecond() decimal.Decimal {
	perSecond, _ := b.Damage.Mean().Mul(b.HitChance.Share).Div(b.AttackTime.Total)
	return perSecond
}

// Matchup is how a fight against one foe would begin.
type Matchup struct {
	FoeHealth   decimal.Decimal
	Player, Foe Blow
}

// WinTime estimates the seconds that a win takes, were every hit to do the mean damage. It is false if the player does none.
func (m *Matchup) WinTime() (decimal.Decimal, bool) {
	hits, hurts := m.FoeHealth.Div(m.Player.Damage.Mean())
	seconds, lands := decimal.Max(hits.Ceil(), decimal.One).Mul(m.Player.AttackTime.Total).Div(m.Player.HitChance.Share)
	return seconds, hurts && lands
}

// Matchup works out both sides' blows against a foe, whether or not the player is fighting it.
func (x *Explainer) Matchup(state State, foe int) Matchup {
	r := reading{x, x.Facing(state, foe)}
	wounds, _ := x.game.Find(registry.FoeWounds)
	return Matchup{
		FoeHealth: r.term(x.game.Entries[foe].Health).Value,
		Player:    r.blow(registry.Strike, Gain, wounds), Foe: r.blow(registry.FoeStrike, Take, x.game.Fight.Health.Index),
	}
}

func (r reading) blow(id string, part Part, of int) Blow {
	strike, _ := r.game.Find(id)
	return Blow{
		AttackTime: r.number(Number{Entry: strike, Part: Duration}), HitChance: r.Rolls(r.state, strike)[0],
		Damage: r.number(Number{Entry: strike, Part: part, Of: of, Roll: 1}),
	}
}

// Facing returns the player as formulas would read them if that foe were the present one.
func (x *Explainer) Facing(state State, foe int) State {
	return &facing{State: state, explainer: x, foe: &x.game.Entries[foe], values: map[int]decimal.Decimal{}}
}

// facing is a State, and the Source of its own formulas. It works values out anew, since they may read the foe.
type facing struct {
	State
	explainer *Explainer
	foe       *registry.Entry
	values    map[int]decimal.Decimal
	faulted   bool
}

func (f *facing) Eval(e *formula.Expr) (decimal.Decimal, bool) {
	outer := f.faulted
	defer func() { f.faulted = outer }()
	f.faulted = false
	value := e.Eval(f)
	return value, !f.faulted
}

func (f *facing) Fault(*formula.Expr) { f.faulted = true }

func (f *facing) Read(r *formula.Reading) decimal.Decimal {
	switch {
	case r.Measure == formula.Foe && r.Detail == "":
		return decimal.One
	case r.Measure == formula.Foe && f.foe.Stat(r.Detail) == nil:
		return decimal.Zero
	case r.Measure == formula.Foe:
		return f.foe.Stat(r.Detail).Expr.Eval(f)
	case r.Measure == formula.Own && followsItsFormula(&f.explainer.game.Entries[r.Index]):
		if _, known := f.values[r.Index]; !known {
			f.values[r.Index] = reading{f.explainer, f}.number(Number{Entry: r.Index, Part: Value}).Total
		}
		return f.values[r.Index]
	default:
		value, ok := f.State.Eval(&formula.Expr{Op: formula.Read, Reading: *r})
		f.faulted = f.faulted || !ok
		return value
	}
}

func followsItsFormula(e *registry.Entry) bool {
	return e.Kind == registry.Value && e.Form == registry.Plain && e.Refresh == 0
}
