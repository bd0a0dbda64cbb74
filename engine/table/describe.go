package table

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// Describe returns what a client needs to show tables of one kind.
func Describe(game *registry.Game, rules *registry.Table) TableKind {
	k := TableKind{
		ID: rules.ID, Name: rules.Name, Description: rules.Description, Meta: metaOf(rules.Meta), Stake: rules.Stake.ID,
		MinSeats: int(rules.Seats.Min), MaxSeats: int(rules.Seats.Max),
		MinBuyIn: decimal.FromInt(rules.BuyIn.Min), MaxBuyIn: decimal.FromInt(rules.BuyIn.Max),
	}
	var steps []registry.TableStep
	for _, v := range rules.Variables {
		if v.Displayed {
			k.add("number", v.Label)
		}
	}
	for _, v := range rules.Values {
		if v.Displayed {
			k.add("number", v.Label)
		}
	}
	for _, z := range rules.Zones {
		k.add("zone", z.Label)
	}
	for _, r := range rules.Rankings {
		k.add("ranking", r.Label)
	}
	for _, m := range rules.Moves {
		k.add("move", m.Label)
		steps = append(steps, m.Do...)
	}
	for _, p := range rules.Phases {
		k.add("phase", p.Label)
		steps = append(steps, p.Do...)
	}
	k.addPrizes(game, steps)
	return k
}

func (k *TableKind) add(part string, l registry.Label) {
	k.Parts = append(k.Parts, TablePart{Part: part, ID: l.ID, Name: l.Name, Description: l.Description, Meta: metaOf(l.Meta)})
}

func (k *TableKind) addPrizes(game *registry.Game, steps []registry.TableStep) {
	var listed []int
	for _, step := range steps {
		for _, gain := range step.Sets {
			if i, ok := game.Find(gain.Of.ID); ok && step.Verb == registry.GainVerb && !slices.Contains(listed, i) {
				e := &game.Entries[i]
				k.add("prize", registry.Label{ID: e.ID, Name: e.Name, Description: e.Description, Meta: e.Meta})
				listed = append(listed, i)
			}
		}
	}
}

func metaOf(meta string) jsontext.Value {
	if meta == "" {
		return nil
	}
	return jsontext.Value(meta)
}
