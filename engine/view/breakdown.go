package view

import (
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/explain"
)

func breakdowns(p *core.Player, explainer *explain.Explainer, entry int) []Breakdown {
	var all []Breakdown
	for _, number := range explainer.Numbers(entry) {
		// What an action may draw is the designer's to tell.
		if why, ok := explainer.Explain(p, number); ok && number.Outcome == 0 {
			all = append(all, breakdown(p, &why))
		}
	}
	return all
}

func breakdown(p *core.Player, why *explain.Breakdown) Breakdown {
	entries := p.Game().Registry().Entries
	nameOf := func(entry int) string {
		if p.Standing(entry).Shown {
			return entries[entry].ID
		}
		return ""
	}
	b := Breakdown{Field: why.Part.String(), Base: why.Base.Value, Total: why.Each}
	if why.Part.Keyed() {
		b.Of = entries[why.Of].ID
	}
	if why.Growth != nil {
		rise, _ := why.Growth.Value.Pow(why.Rises)
		b.Base = b.Base.Mul(rise)
	}
	for i := range why.Effects {
		effect := &why.Effects[i]
		b.Parts = append(b.Parts, Part{nameOf(effect.Owner), optional(effect.Added, effect.Add != nil), optional(effect.Factor, effect.Mul != nil)})
	}
	if why.Part == explain.Rate {
		b.Base, b.Total = decimal.Zero, why.Total
	}
	for i := range why.Sources {
		b.Parts = append(b.Parts, Part{From: nameOf(why.Sources[i].Entry), Add: &why.Sources[i].Total})
	}
	return b
}
