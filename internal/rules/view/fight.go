package view

import (
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// sentFight is all that a Fight is made from. It is zero between fights.
type sentFight struct {
	core.Fight
	underWay, foeShown bool
	health             health
}

// health is the player's. Its numbers are left out while its resource is in view.
type health struct {
	shown        bool
	amount, most decimal.Decimal
}

func healthOf(p *core.Player) health {
	game := p.Game().Registry()
	resource := game.Fight.Health.Index
	if p.Shows(resource) {
		return health{shown: true}
	}
	h := health{amount: p.Own(resource)}
	if game.Entries[resource].Cap != nil {
		h.most, _ = p.Eval(game.Reading(formula.Cap, resource))
	}
	return h
}

func (v *Viewer) tellFight(view *View) {
	p := v.player
	var now sentFight
	now.Fight, now.underWay = p.Fight()
	if now.underWay {
		now.foeShown, now.health = p.Shows(now.Foe), healthOf(p)
	}
	switch {
	case v.fight == nil && !now.underWay, v.fight != nil && *v.fight == now:
		return
	case now.underWay:
		v.fight, view.Fight = new(now), describeFight(view, p.Game().Registry(), &now)
	default:
		v.fight, view.Fight = nil, &Fight{}
	}
	v.news = true
}

func describeFight(view *View, game *registry.Game, f *sentFight) *Fight {
	foe := &game.Entries[f.Foe]
	fight := &Fight{Foe: foe.ID}
	fight.You, fight.Enemy = sidesOf(&f.Fight)
	if f.health.shown {
		fight.You.Resource = game.Fight.Health.ID
	} else {
		fight.You.Health, fight.You.MaxHealth = &f.health.amount, optional(f.health.most, !f.health.most.IsZero())
	}
	if f.Dungeon >= 0 {
		fight.Dungeon, fight.Room = game.Entries[f.Dungeon].ID, f.Room
	}
	if !f.foeShown {
		fight.About = label(foe, f.Foe)
		translateName(view, game, foe.Name)
		if game.Look != nil && game.Look.Shown[f.Foe].Picture != "" {
			fight.About.Look = &EntryLook{Picture: urlOf(game.Look.Shown[f.Foe].Picture)}
		}
	}
	return fight
}

func sidesOf(f *core.Fight) (you, enemy *Fighter) {
	side := func(f core.Fighter) *Fighter {
		return &Fighter{HitChance: f.HitChance, MinDamage: f.MinDamage, MaxDamage: f.MaxDamage, AttackTime: f.AttackTime, StrikesAt: f.StrikesAt}
	}
	you, enemy = side(f.Player), side(f.Enemy)
	enemy.Health, enemy.MaxHealth = new(decimal.Max(f.FoeHealth.Sub(f.FoeWounds), decimal.Zero)), new(f.FoeHealth)
	return you, enemy
}

// supposeFight tells of a foe only once it has been beaten, so that the first meeting is the player's own.
func supposeFight(p *core.Player, foe int) *Fight {
	if p.Completions(foe).IsZero() {
		return nil
	}
	fight := &Fight{Foe: p.Game().Registry().Entries[foe].ID}
	fight.You, fight.Enemy = sidesOf(new(p.SupposeFight(foe)))
	fight.You.StrikesAt, fight.Enemy.StrikesAt = 0, 0
	return fight
}

// tellBlows takes the draws of one side's blows.
func tellBlows(view *View, game *registry.Game, drawn *core.Drawn) {
	if view.Blows == nil {
		view.Blows = &Blows{}
	}
	if drawn.Action == registry.Strike {
		view.Blows.You = &Struck{drawn.Count, AmountsOf(drawn.Gain)[registry.FoeWounds]}
	} else {
		view.Blows.Enemy = &Struck{drawn.Count, AmountsOf(drawn.Taken)[game.Fight.Health.ID]}
	}
}
