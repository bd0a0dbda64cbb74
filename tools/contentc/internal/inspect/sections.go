package inspect

import (
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/explain"
)

// sectionParagraphs explains the game's `bag`, `queue` or `fight`, or the present `foe`. It returns nil for any other name.
func (p *page) sectionParagraphs(name string) (all []paragraph) {
	size := map[string]*registry.Formula{"bag": p.Game.BagSize, "queue": p.Game.QueueSize}[name]
	switch {
	case size != nil:
		return []paragraph{{name + ".size", func() {
			p.heading("%s.size = %s", name, p.read(size.Expr))
			p.formulaLine("base", size, registry.Path{name, "size"})
		}}}
	case name == "fight" && p.Game.Fight != nil:
		return p.fightParagraphs()
	case name == "foe" && p.Game.Fight != nil:
		for _, stat := range p.Game.FoeStats() {
			all = append(all, paragraph{"foe." + stat, func() { p.foeStat(stat) }})
		}
		return all
	default:
		return nil
	}
}

// fightParagraphs explains the player's side against the present foe.
func (p *page) fightParagraphs() (all []paragraph) {
	fight, fighting := p.player.Fight()
	all = append(all, paragraph{"fight", func() {
		if fighting {
			p.matchup(fight.Foe)
		} else {
			p.heading("No fight is under way, so foe(…) reads 0. Explain a foe to see the numbers against it.")
		}
	}})
	strike, _ := p.Game.Find(registry.Strike)
	all = append(all, paragraph{"fight.hitChance", func() {
		chance := p.Rolls(p.state, strike)[0]
		p.heading("fight.hitChance = %s", percent(chance.Share))
		p.line(" ", chance.Weight.Value, "base", p.working(&chance.Weight), chance.Weight.Path)
	}})
	for _, n := range p.Numbers(strike) {
		switch of := p.Game.Entries[n.Of].ID; {
		case n.Part == explain.Duration:
			all = append(all, p.numberParagraph("fight.attackTime", n))
		case of == registry.FoeWounds:
			all = append(all, p.numberParagraph("fight.damage", n))
		default:
			all = append(all, p.numberParagraph("fight.perDamage."+of, n))
		}
	}
	return all
}

func (p *page) foeStat(stat string) {
	fight, fighting := p.player.Fight()
	if !fighting {
		p.heading("foe(%s) = 0, since no fight is under way", stat)
		return
	}
	foe := &p.Game.Entries[fight.Foe]
	for path, f := range foe.Formulas() {
		if f == foe.Stat(stat) {
			p.heading("foe(%s) = %s", stat, p.read(f.Expr))
			p.formulaLine(foe.ID, f, path)
			return
		}
	}
	p.heading("foe(%s) = 0, since %s has no such stat", stat, foe.ID)
}

// matchup sets the two sides of a fight against a foe beside each other.
func (p *page) matchup(foe int) {
	m, id := p.Matchup(p.player, foe), p.Game.Entries[foe].ID
	health := p.player.Own(p.Game.Fight.Health.Index)
	p.heading("The player against %s", id)
	p.Row("", "health", "blow every", "hits", "damage", "mean damage")
	for i, blow := range []*explain.Blow{&m.Player, &m.Foe} {
		p.Row("  "+[]string{"player", id}[i], []string{Number(health), Number(m.FoeHealth)}[i],
			Number(blow.AttackTime.Total)+"s", percent(blow.HitChance.Share), total(&blow.Damage), Number(blow.PerSecond())+"/s")
	}
	if seconds, wins := m.WinTime(); wins {
		p.Row("  A win takes about " + Number(seconds.RoundDigits(3)) + "s, and costs about " + Number(seconds.Mul(m.Foe.PerSecond()).RoundDigits(3)) + " " + p.Game.Fight.Health.ID + ".")
	} else {
		p.Row("  The player's blows cannot hurt it.")
	}
}
