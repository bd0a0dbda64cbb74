package core

import (
	"slices"

	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

// winFight completes the present one of a reaction's foes or dungeons. A foe within a dungeon is not running itself.
func (p *Player) winFight(a *rules.Automation) Refusal {
	number, _ := p.read(a.Which).Int64()
	won, causes := a.Wins[number-1], len(p.causes)
	running := p.sheet.Is(won.Running)
	if !p.finish(won) {
		return Faulted
	}
	if f := p.rules.Fight; won.Restarts() && p.read(f.Foe).IsZero() {
		p.ledger.Put(&f.Beaten.Account, decimal.Zero, ledger.Set) // Its own reset has ended the fight, so the next must not count this win.
	}
	if running {
		p.goRound(won, causes, decimal.Zero)
	} else {
		p.react(causes, nil)
	}
	p.faulted = false // A fault in starting again ends the fight, and does not undo the win.
	return Accepted
}

// isNextFoesBlow reports whether an action is the blow of a foe that has only appeared in this tick, none of whose time it has waited.
func (p *Player) isNextFoesBlow(a *rules.Action) bool {
	return p.rules.Fight != nil && a == p.rules.Fight.FoeStrike && slices.Contains(p.disturbed, disturbance{a, false})
}

// endFight stops the blows, and leaves no wounds to the next foe.
func (p *Player) endFight() {
	f := p.rules.Fight
	p.cancel(f.Strike)
	p.cancel(f.FoeStrike)
	p.ledger.Put(&f.Wounds.Account, decimal.Zero, ledger.Set)
	p.ledger.Put(&f.Beaten.Account, decimal.Zero, ledger.Set)
}

// Fight is how a fight stands. Its moments are real time.
type Fight struct {
	// Foe and Dungeon are places in the registry's Entries. Dungeon is -1 outside one.
	Foe, Dungeon int
	// Room is the foe's place in the dungeon, from 1. It is 0 outside one.
	Room                 int
	FoeHealth, FoeWounds decimal.Decimal
	Player, Enemy        Fighter
}

// Fighter is one side of a fight.
type Fighter struct {
	HitChance, MinDamage, MaxDamage decimal.Decimal
	AttackTime, StrikesAt           Millis
}

// Fight returns the fight that is under way, if there is one.
func (p *Player) Fight() (fight Fight, fighting bool) {
	f := p.rules.Fight
	if f == nil || p.peek(f.Foe).IsZero() {
		return Fight{}, false
	}
	foe, _ := p.peek(f.Foe).Int64()
	fight = Fight{
		Foe: f.Foes[foe-1].Entry, Dungeon: -1, FoeWounds: p.sheet.Get(f.Wounds.Balance()),
		FoeHealth: p.peek(p.rules.Reading(&formula.Reading{Measure: formula.Foe, Detail: "health"})),
		Player:    p.fighter(f.Strike), Enemy: p.fighter(f.FoeStrike),
	}
	if dungeon, _ := p.peek(f.Dungeon).Int64(); dungeon > 0 {
		fight.Dungeon = f.Dungeons[dungeon-1].Entry
		beaten, _ := p.sheet.Get(f.Beaten.Balance()).Int64()
		fight.Room = int(min(beaten, int64(len(p.rules.Entries[fight.Dungeon].Foes)-1))) + 1 // New content may have shortened the dungeon.
	}
	return fight, true
}

func (p *Player) fighter(strike *rules.Action) Fighter {
	duration := p.peek(strike.Duration)
	f := Fighter{AttackTime: p.lasting(duration, true), StrikesAt: p.completesAt(strike, duration)}
	for _, hit := range strike.Chances {
		for _, amount := range hit.Results[0].Amounts() {
			if hit.Likelihood != nil && amount.Range != nil {
				f.HitChance = decimal.Max(decimal.Zero, decimal.Min(p.peek(hit.Likelihood), decimal.One))
				f.MaxDamage = decimal.Max(p.peek(amount.Range.Max), decimal.Zero)
				f.MinDamage = decimal.Max(decimal.Min(p.peek(amount.Range.Min), f.MaxDamage), decimal.Zero)
			}
		}
	}
	return f
}

// foeID is that of the present foe, or empty outside a fight.
func (p *Player) foeID() string {
	if fight, fighting := p.Fight(); fighting {
		return p.rules.Entries[fight.Foe].ID
	}
	return ""
}

// mendFight follows a change of content, which may have taken away the foe with an id, or put another in its place.
func (p *Player) mendFight(foe string) {
	f := p.rules.Fight
	if f == nil {
		return
	}
	for _, a := range slices.Concat(f.Foes, f.Dungeons) {
		if p.sheet.Is(a.Running) && p.rivalOf(a) != nil {
			p.halt(a)
		}
	}
	if p.peek(f.Foe).IsZero() {
		p.endFight()
	} else if p.foeID() != foe {
		p.cancel(f.FoeStrike)
		p.ledger.Put(&f.Wounds.Account, decimal.Zero, ledger.Set)
	}
}
