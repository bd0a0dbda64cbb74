package compile

import (
	"cmp"
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/source"
	"example.com/tickless/internal/rules/formula"
)

// This file writes a game's `fight` out as the resources, actions and reactions that it stands for.

const defaultFightGroup = "fight"

func written(text string) *registry.Formula { return &registry.Formula{Text: text} }

func (g *gameReader) readFight(f field) {
	if !f.given() {
		return
	}
	health := f.get("health").ref()
	g.Fight = &registry.Fight{Health: health}
	part := func(e registry.Entry) {
		e.Form, e.Name, e.Visible = registry.FightPart, e.ID, written("false")
		e.NotManual = e.Kind != registry.Resource
		g.declare(e, field{reader: f.reader})
	}
	blow := func(id string, duration *registry.Formula, hit registry.Outcome) {
		part(registry.Entry{Kind: registry.Action, ID: id, Duration: duration, Auto: written("foe()"), Rolls: []registry.Outcome{hit}})
	}
	react := func(id, action string, when *registry.Formula) {
		part(registry.Entry{
			Kind: registry.Automation, ID: id, Act: registry.Ref{ID: action}, When: when, Count: decimal.One,
			After: []registry.Cause{{Text: registry.FoeStrike}},
		})
	}
	part(registry.Entry{ID: registry.FoeWounds})
	part(registry.Entry{ID: registry.FoesBeaten})
	blow(registry.Strike, f.get("attackTime").formula(), readHit(f))
	// Without a resource for health, the one mistake to report is the linker's on `fight.health`.
	hasHealth := slices.ContainsFunc(g.Entries, func(e registry.Entry) bool { return e.ID == health.ID && e.Kind == registry.Resource })
	hit := registry.Outcome{Weight: written("foe(hitChance)")}
	if hasHealth {
		hit.Takes = []registry.Amount{{Of: health, Formula: written("foe(minDamage)"), Max: written("foe(maxDamage)")}}
	}
	blow(registry.FoeStrike, written("foe(attackTime)"), hit)
	g.readDefeat(f.get("defeat"))
	if hasHealth && formula.IsName(health.ID) {
		react(registry.Losing, registry.Defeat, written(health.ID+" <= 0"))
	}
	for _, food := range f.get("eat").keyed() {
		if formula.IsName(food.Key) {
			react(food.Key+registry.EatSuffix, food.Key, food.condition())
		} else {
			food.fail("%q is not a valid id", food.Key)
		}
	}
}

// readHit reads what the player's blow does when it lands.
func readHit(f field) registry.Outcome {
	damage := cmp.Or(readBounds(f.get("damage")), &registry.Bounds{Min: written(standIn), Max: written(standIn)})
	hit := registry.Outcome{Weight: orFormula(f.get("hitChance").formula(), "1"), Gain: readAmounts(f.get("perDamage"))}
	for i := range hit.Gain {
		hit.Gain[i].PerPoint = true
	}
	hit.Gain = append(hit.Gain, registry.Amount{Of: registry.Ref{ID: registry.FoeWounds}, Formula: damage.Min, Max: damage.Max})
	return hit
}

func (g *gameReader) readDefeat(f field) {
	defeat := registry.Entry{Kind: registry.Action, Form: registry.FightPart, ID: registry.Defeat, Name: "Defeat"}
	f = g.readFields(&defeat, f, "#Defeat")
	defeat.NotManual, defeat.Visible = true, written("false")
	for _, e := range g.Entries {
		if e.IsFight() {
			defeat.Cancels = append(defeat.Cancels, registry.Ref{ID: e.ID})
		}
	}
	g.declare(defeat, f)
}

// readBounds reads a range, or one formula that is both of its ends.
func readBounds(f field) *registry.Bounds {
	switch {
	case !f.given():
		return nil
	case f.Kind != source.Struct:
		most := f.formula()
		return &registry.Bounds{Min: copyOf(most), Max: most}
	default:
		f = f.object("#AmountRange")
		return &registry.Bounds{Min: f.get("min").formula(), Max: f.get("max").formula()}
	}
}
